//! XML that is ill formed, or merely unusual.

use crate::support::awkward;
use ecs_tiled::{Map, Shape, Source};

#[test]
fn ill_formed_xml_names_its_line_and_its_cause() {
    for (name, expected) in [
        ("conflict.tmx", "line 5: this is the marker of a merge conflict; resolve the conflict"),
        ("unclosed.tmx", "line 4: <object> is still open at </objectgroup>"),
        ("cut.tmx", "line 3: the file ends too early"),
        ("ampersand.tmx", "line 3: this `&` starts no valid escape; write a bare `&` as `&amp;`"),
    ] {
        assert_eq!(
            Map::read(&awkward(name)).unwrap_err().to_string(),
            format!("{name}: {expected}")
        );
    }
    let flaws =
        ["<a b='1' b='2'/>", "<a b=1/>", "<a b='<'/>", "&nbsp;", "<!-- -- -->", "<1/>", "\u{1}"];
    let inside = flaws.map(|flaw| format!("<ROOT>\n{flaw}</ROOT>"));
    let outside = ["<ROOT/>\ntext", "<ROOT/>\n<ROOT/>", "\n<!DOCTYPE a [<!ENTITY b 'c'>]><ROOT/>"];
    for text in inside.iter().map(String::as_str).chain(outside) {
        let part = r#"<map><tileset firstgid="1" source="part"/><objectgroup><object USE/></objectgroup></map>"#;
        for (root, source) in [
            ("map", Source::file("part")),
            ("template", Source::embedded("a", part.replace("USE", r#"template="part""#))),
            ("tileset", Source::embedded("a", part.replace("USE", r#"gid="1""#))),
        ] {
            let error =
                Map::read(&source.with_file("part", text.replace("ROOT", root))).unwrap_err();
            assert!(error.to_string().contains("part: line 2: "), "{text}: {error}");
        }
    }
}

#[test]
fn well_formed_xml_may_be_unusual() {
    let map = r#"
<?xml version="1.0"?><!DOCTYPE map SYSTEM "map.dtd"><?editor it's?><map><!-- <group> it's -->
<objectgroup><object id="3.0" name="a > [b]"><text>1<![CDATA[<2>]]><!---->3</text></object></objectgroup></map>"#;
    let object = &Map::read(&Source::embedded("a", map)).unwrap().objects[0];
    let Shape::Text { text, .. } = &object.shape else { panic!("{object:?}") };
    assert_eq!((object.id, &*object.name, &*text.content), (3, "a > [b]", "1<2>3"));
    let attributes: String = (0..257).map(|n| format!(" a{n}=''")).collect();
    let error = Map::read(&Source::embedded("a", format!("<map{attributes}/>"))).unwrap_err();
    assert!(error.to_string().ends_with("limit of 256 attributes"), "{error}");
}
