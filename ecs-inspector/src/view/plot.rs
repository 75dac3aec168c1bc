//! A number's history, as a graph that can be clicked.

use super::Scene;
use crate::Inspect;
use crate::action::Action;
use crate::egui::{Align2, Button, FontId, Rangef, Sense, Shape, Stroke, Ui, pos2, vec2};
use crate::time::Series;
use crate::value::{Home, number, summary};
use crate::version::Role;
use crate::widget::{describe, small_button};

const HEIGHT: f32 = 64.0;

/// Says whether to keep the plot.
pub fn show<W: Inspect>(ui: &mut Ui, series: &mut Series, scene: &mut Scene<W>) -> bool {
    let is_whole = series.update(scene.timeline);
    if !is_whole {
        ui.ctx().request_repaint();
    }
    let now = scene.timeline.now();
    let header = ui.horizontal_wrapped(|ui| {
        let is_closed = small_button(ui, "×", || "Close the plot".into());
        // From a tick that changed the number, the jump goes on to the change before.
        let last = series.change_before(now + 1);
        let earlier = if last == Some(now) { series.change_before(now) } else { last };
        let face = if last == Some(now) { "Change before" } else { "Last change" };
        if ui.add_enabled(is_whole && earlier.is_some(), Button::new(face)).clicked() {
            scene.actions.extend(earlier.map(Action::Seek));
        }
        if let Home::Component(entity, _) = series.address.home {
            scene.link(ui, entity);
        }
        let sample = series.samples.iter().find(|sample| sample.tick == now);
        let value = sample.and_then(|sample| sample.value.as_ref()).map(summary);
        let blank = if is_whole { "nothing" } else { "…" };
        ui.label(format!("{} = {}", series.address, value.as_deref().unwrap_or(blank)));
        is_closed
    });
    match scene.timeline.ticks() {
        Some(ticks) => {
            let chosen = graph(ui, series, *ticks.start(), *ticks.end(), now);
            scene.actions.extend(chosen.filter(|&tick| tick != now).map(Action::Seek));
        }
        None => drop(ui.label("No ticks have been recorded.")),
    }
    !header.inner
}

/// Gives the tick that the user points at.
fn graph(ui: &mut Ui, series: &Series, first: u64, last: u64, now: u64) -> Option<u64> {
    let size = vec2(ui.available_width(), HEIGHT);
    let (response, painter) = ui.allocate_painter(size, Sense::click_and_drag());
    describe(&response, Role::Image, || "Plot".into());
    painter.rect_filled(response.rect, 2.0, ui.visuals().extreme_bg_color);
    let (area, span) = (response.rect.shrink(4.0), (last - first).max(1) as f32);
    let x_of = |tick: u64| area.left() + area.width() * (tick - first) as f32 / span;

    let levels = series.samples.iter().map(|sample| {
        (sample.tick, sample.value.as_ref().and_then(number).filter(|level| level.is_finite()))
    });
    let known = levels.clone().filter_map(|(_, level)| level);
    if let Some((low, high)) = known.clone().reduce(f64::min).zip(known.reduce(f64::max)) {
        let share = |level| if high > low { ((level - low) / (high - low)) as f32 } else { 0.5 };
        let y_of = |level| area.bottom() - area.height() * share(level);
        let points: Vec<_> = levels.map(|(tick, it)| Some(pos2(x_of(tick), y_of(it?)))).collect();
        let stroke = Stroke::new(1.0, ui.visuals().hyperlink_color);
        for run in points.split(Option::is_none) {
            painter.add(Shape::line(run.iter().flatten().copied().collect(), stroke));
        }
        for (level, corner) in [(high, Align2::LEFT_TOP), (low, Align2::LEFT_BOTTOM)] {
            let (font, color) = (FontId::proportional(10.0), ui.visuals().text_color());
            painter.text(corner.pos_in_rect(&area), corner, level as f32, font, color);
        }
    }
    let cursor = Stroke::new(1.0, ui.visuals().warn_fg_color);
    painter.vline(x_of(now), Rangef::new(response.rect.top(), response.rect.bottom()), cursor);

    let pointer = response.interact_pointer_pos()?;
    let share = ((pointer.x - area.left()) / area.width()).clamp(0.0, 1.0);
    Some((first + (share * span).round() as u64).min(last))
}
