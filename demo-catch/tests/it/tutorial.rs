//! The doctests prove that the tutorial compiles. This proves that it shows the real game.

const TUTORIAL: &str = include_str!("../../../docs/tutorial.md");
const SOURCES: [&str; 5] = [
    include_str!("../../src/components.rs"),
    include_str!("../../src/resources.rs"),
    include_str!("../../src/schedule.rs"),
    include_str!("../../src/systems.rs"),
    include_str!("../../src/world.rs"),
];

fn without_comments(code: &str) -> String {
    code.lines().map(str::trim).filter(|line| !line.starts_with("//")).collect()
}

#[test]
fn the_tutorial_quotes_the_source_exactly() {
    let source = without_comments(&SOURCES.concat());
    let tutorial = TUTORIAL.replace("\r\n", "\n");
    let snippets = tutorial.split("```").filter_map(|block| block.strip_prefix("rust\n"));
    let paragraphs = snippets.flat_map(|snippet| snippet.split("\n\n")).map(without_comments);
    let quotes: Vec<_> = paragraphs.filter(|code| code.contains("pub ")).collect();
    assert!(quotes.len() >= 10);
    for quote in quotes {
        assert!(source.contains(&quote), "the game no longer has: {quote}");
    }
}

#[test]
fn the_tutorial_shows_the_shipped_tuning_files() {
    for file in [include_str!("../../tuning.json"), include_str!("../../pears.json")] {
        assert!(without_comments(TUTORIAL).contains(&without_comments(file)));
    }
}
