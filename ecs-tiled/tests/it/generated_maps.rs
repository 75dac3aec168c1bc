//! Generated maps that use every way to place a tile, in every orientation.

use fastrand::Rng;

/// A name, and the attributes of a map's grid.
pub const GRIDS: [(&str, &str); 12] = [
    ("orthogonal", r#"orientation="orthogonal""#),
    ("left-up", r#"orientation="orthogonal" renderorder="left-up""#),
    ("isometric", r#"orientation="isometric""#),
    ("staggered-y-odd", r#"orientation="staggered" staggeraxis="y" staggerindex="odd""#),
    ("staggered-x-even", r#"orientation="staggered" staggeraxis="x" staggerindex="even""#),
    (
        "hexagonal-y-odd",
        r#"orientation="hexagonal" hexsidelength="8" staggeraxis="y" staggerindex="odd""#,
    ),
    (
        "hexagonal-y-even",
        r#"orientation="hexagonal" hexsidelength="7" staggeraxis="y" staggerindex="even""#,
    ),
    (
        "hexagonal-x-odd",
        r#"orientation="hexagonal" hexsidelength="13" staggeraxis="x" staggerindex="odd""#,
    ),
    (
        "hexagonal-x-even",
        r#"orientation="hexagonal" hexsidelength="16" staggeraxis="x" staggerindex="even""#,
    ),
    ("oblique-x", r#"orientation="oblique" skewx="8""#),
    ("oblique-y", r#"orientation="oblique" skewy="-8" renderorder="right-up""#),
    ("oblique-both", r#"orientation="oblique" skewx="-8" skewy="4""#),
];

/// A sheet with margins and an animation, a collection with sub-rectangles and an offset, and a
/// sheet that is fitted to the grid. Gids 1 to 6, 7 and 9, and 11 to 14.
const TILESETS: &str = r#"
<tileset firstgid="1" name="sheet" tilewidth="32" tileheight="16" margin="3" spacing="2" tilecount="6" columns="3">
 <image source="sheet.png" width="106" height="40"/>
 <tile id="1"><animation><frame tileid="1" duration="100"/><frame tileid="5" duration="100"/></animation></tile>
</tileset>
<tileset firstgid="7" name="collection" tilewidth="40" tileheight="44" tilecount="2" columns="0">
 <tileoffset x="4" y="-6"/>
 <tile id="0"><image source="tall.png" width="20" height="44"/></tile>
 <tile id="2" x="8" y="4" width="40" height="12"><image source="sheet.png" width="106" height="40"/></tile>
</tileset>
<tileset firstgid="11" name="fitted" tilewidth="8" tileheight="8" tilecount="4" columns="2" tilerendersize="grid" fillmode="preserve-aspect-fit">
 <tileoffset x="1" y="2"/>
 <image source="small.png" width="16" height="16"/>
</tileset>"#;

/// The images of a scene, with their sizes.
pub const IMAGES: [(&str, u32, u32); 3] =
    [("sheet.png", 106, 40), ("tall.png", 20, 44), ("small.png", 16, 16)];

fn data(rng: &mut Rng, empty: f32, is_infinite: bool) -> String {
    let mut csv = |count: usize| {
        let gids = (0..count).map(|_| match rng.f32() < empty {
            true => 0,
            false => [1, 2, 3, 4, 5, 6, 7, 9, 11, 14][rng.usize(..10)] | rng.u32(..16) << 28,
        });
        Vec::from_iter(gids.map(|gid| gid.to_string())).join(",")
    };
    let cells = if is_infinite {
        let mut chunk = |[x, y]: [i32; 2]| {
            format!(r#"<chunk x="{x}" y="{y}" width="16" height="16">{}</chunk>"#, csv(256))
        };
        [[0, 0], [-16, -16], [-16, 0]].map(&mut chunk).concat()
    } else {
        csv(12 * 10)
    };
    format!(r#"<data encoding="csv">{cells}</data>"#)
}

/// `extra` is put above the other layers.
pub fn scene(grid: &str, is_infinite: bool, extra: &str) -> String {
    let rng = &mut Rng::with_seed(7);
    let [ground, over, hidden] = [0.3, 0.85, 0.0].map(|empty| data(rng, empty, is_infinite));
    let infinite = u8::from(is_infinite);
    format!(
        r##"<map version="1.10" {grid} width="12" height="10" tilewidth="32" tileheight="16" infinite="{infinite}">
{TILESETS}
<imagelayer name="sky" offsetx="20" offsety="30"><image source="sheet.png" width="106" height="40"/></imagelayer>
<layer name="ground" width="12" height="10">{ground}</layer>
<group name="outer" offsetx="6" offsety="-2" opacity="0.8" tintcolor="#ffc080">
 <group name="inner" offsetx="-14" offsety="12">
  <layer name="over" width="12" height="10" offsety="4" opacity="0.75" tintcolor="#80ffff">{over}</layer>
  <objectgroup name="things">
   <object id="1" gid="7" x="96" y="96" width="40" height="88"/>
   <object id="2" gid="2147483650" x="88" y="80" width="64" height="16" rotation="90"/>
   <object id="3" gid="1073741835" x="48" y="128" width="48" height="16"/>
  </objectgroup>
 </group>
</group>
<group name="off" visible="0"><layer name="hidden" width="12" height="10">{hidden}</layer></group>
{extra}
</map>"##
    )
}
