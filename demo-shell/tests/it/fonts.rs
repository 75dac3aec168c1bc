//! The cut-down fonts that a page gets.

use ab_glyph::{Font, FontRef};
use std::collections::BTreeSet;
use std::path::Path;

#[test]
fn the_cut_fonts_have_every_character_in_use() {
    let shell = Path::new(env!("CARGO_MANIFEST_DIR"));
    let folders =
        ["demo-shell/src", "demo-pinball/src", "demo-pinball/tables", "ecs-inspector/src"];
    let files = folders.iter().flat_map(|it| walkdir::WalkDir::new(shell.join("..").join(it)));
    let texts = files.filter_map(|file| std::fs::read_to_string(file.unwrap().path()).ok());
    let used: BTreeSet<char> = texts.collect::<String>().chars().collect();
    assert!(used.contains(&'←'));

    for (name, whole) in [
        ("DejaVuSans.ttf", dejavu::sans::regular()),
        ("DejaVuSans-Bold.ttf", dejavu::sans::bold()),
        ("DejaVuSansMono.ttf", dejavu::sans_mono::regular()),
    ] {
        let cut = std::fs::read(shell.join("fonts").join(name)).unwrap();
        let [cut, whole] = [&cut[..], whole].map(|file| FontRef::try_from_slice(file).unwrap());
        let is_lost = |&&it: &&char| cut.glyph_id(it).0 == 0 && whole.glyph_id(it).0 != 0;
        let lost: Vec<_> = used.iter().filter(is_lost).collect();
        assert!(lost.is_empty(), "add {lost:?} to fonts/cut.sh and run it");
    }
}
