use demo_shell::{Align, Canvas, Font, Text};

const FONTS: [Font; 4] = [Font::Pixel, Font::Sans, Font::Bold, Font::Mono];

/// The leftmost and rightmost columns that have any ink.
fn inked_columns(canvas: &Canvas) -> Option<(usize, usize)> {
    let width = canvas.pixmap().width() as usize;
    let pixels = canvas.pixmap().pixels().iter().enumerate();
    let columns = pixels.filter(|(_, pixel)| pixel.alpha() > 0).map(|(index, _)| index % width);
    columns.clone().min().zip(columns.max())
}

#[test]
fn text_lands_where_its_width_and_alignment_say_at_any_scale() {
    for (font, scale) in FONTS.into_iter().flat_map(|font| [(font, 1.0), (font, 2.5)]) {
        for (align, share) in [(Align::Left, 0.0), (Align::Center, 0.5), (Align::Right, 1.0)] {
            let mut canvas = Canvas::new((200, 20), scale);
            let text = Text::new(font, 16.0).align(align);
            canvas.text("HH HH", 100.0, 0.0, text);
            let width = canvas.text_width("HH HH", text);
            let start = 100.0 - share * width;
            let (left, right) = inked_columns(&canvas).unwrap();
            assert!((left as f32 / scale - start).abs() < 2.0, "{font:?} {align:?}");
            assert!((right as f32 / scale - start - width).abs() < 5.5, "{font:?} {align:?}");
        }
    }
}

#[test]
fn only_outline_fonts_have_soft_edges() {
    for font in FONTS {
        let mut canvas = Canvas::new((40, 20), 1.0);
        canvas.text("Sé", 0.0, 0.0, Text::new(font, 16.0));
        let soft = canvas.pixmap().pixels().iter().any(|pixel| (1..255).contains(&pixel.alpha()));
        assert_eq!(soft, font != Font::Pixel);
    }
}

#[test]
fn text_off_the_edge_is_clipped_and_does_not_wrap() {
    for font in FONTS {
        let mut canvas = Canvas::new((40, 20), 1.0);
        let text = Text::new(font, 16.0);
        for (x, y) in [(1e30, 0.0), (-1e30, 0.0), (0.0, 20.0), (0.0, -1e30), (30.0, -5.0)] {
            canvas.text("HH \u{10ffff}\n", x, y, text);
        }
        assert!(inked_columns(&canvas).unwrap().0 >= 30);
    }
}
