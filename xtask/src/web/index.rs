//! The site's front page, which takes its words and figures from the README.

use anyhow::{Result, ensure};
use pulldown_cmark::{CodeBlockKind, Event, Options, Parser, Tag, TagEnd};

/// Puts the README's introduction, first example and section on speed in their places in `page`.
pub fn fill(page: &str, readme: &str) -> Result<String> {
    let blocks = blocks(readme);
    let blocks = || blocks.iter().map(Vec::as_slice);
    let is_heading = |block: &[Event]| matches!(block[0], Event::Start(Tag::Heading { .. }));
    let is_prose = |block: &[Event]| {
        matches!(block[0], Event::Start(Tag::Paragraph | Tag::List(_)))
            && !matches!(block[1], Event::InlineHtml(_) | Event::Start(Tag::Image { .. }))
    };
    let rust = Event::Start(Tag::CodeBlock(CodeBlockKind::Fenced("rust".into())));
    let is_speed = |block: &[Event]| is_heading(block) && block[1] == Event::Text("Speed".into());
    let from_speed = blocks().skip_while(|it| !is_speed(it)).skip(1);

    let mut page = page.to_owned();
    for (name, part) in [
        ("introduction", html(blocks().skip(1).take_while(|it| is_prose(it)))),
        ("example", html(blocks().filter(|it| it[0] == rust).take(1))),
        ("speed", html(from_speed.take_while(|it| !is_heading(it)))),
    ] {
        ensure!(!part.is_empty(), "README.md has nothing for the site's {name}");
        page = page.replace(&format!("{{{name}}}"), &part);
    }
    Ok(page)
}

/// The events of each paragraph, heading, table and so on.
fn blocks(markdown: &str) -> Vec<Vec<Event<'_>>> {
    let (mut blocks, mut block, mut depth) = (Vec::new(), Vec::new(), 0);
    for event in Parser::new_ext(markdown, Options::ENABLE_TABLES) {
        depth += i32::from(matches!(event, Event::Start(_)));
        depth -= i32::from(matches!(event, Event::End(_)));
        block.push(event);
        if depth == 0 {
            blocks.push(std::mem::take(&mut block));
        }
    }
    blocks
}

/// Links and pictures lead to files that the site lacks, and its policy forbids a table's styles.
fn html<'a>(blocks: impl Iterator<Item = &'a [Event<'a>]>) -> String {
    let events = blocks.flatten().cloned().filter_map(|event| match event {
        Event::Html(_) | Event::InlineHtml(_) => None,
        Event::Start(Tag::Link { .. } | Tag::Image { .. }) => None,
        Event::End(TagEnd::Link | TagEnd::Image) => None,
        Event::Start(Tag::Table(_)) => Some(Event::Start(Tag::Table(Vec::new()))),
        other => Some(other),
    });
    let mut html = String::new();
    pulldown_cmark::html::push_html(&mut html, events);
    html
}

#[cfg(test)]
mod tests {
    use super::*;

    const PAGE: &str = "{introduction}|{example}|{speed}";

    #[test]
    fn each_part_is_found_and_code_stays_text() {
        let readme = "# Name\n\nIt is [this](a.md).\n\n<img src=a> <img src=b>\n\n```sh\nrun\n```\n\n\
            ```rust\nVec<T>\n```\n\n## Speed\n\n<!-- table -->\nFast.\n\n## Other\n\nLeft out.";
        let expected = "<p>It is this.</p>\n|\
            <pre><code class=\"language-rust\">Vec&lt;T&gt;\n</code></pre>\n|<p>Fast.</p>\n";
        assert_eq!(fill(PAGE, readme).unwrap(), expected);
    }

    #[test]
    fn the_readme_has_all_that_the_site_takes() {
        let page = fill(PAGE, include_str!("../../../README.md")).unwrap();
        assert!(page.contains("define_world!") && page.contains("<table>"), "{page}");
    }
}
