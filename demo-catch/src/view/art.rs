//! The sprites. `paint.rs` gives each letter its colour.

use super::paint::Picture;

pub const APPLE: &Picture = &[
    ".......#.###..",
    "......#k#llg#.",
    "...####k#gg#..",
    "..#rrr#k###...",
    ".#rrrrrdrrr##.",
    "#rrwwrrrrrrrd#",
    "#rwwrrrrrrrrd#",
    "#rwrrrrrrrrrd#",
    "#rrrrrrrrrrrd#",
    "#rrrrrrrrrrdd#",
    "#drrrrrrrrrdd#",
    ".#drrrrrrrdd#.",
    ".#dddrrddddd#.",
    "..#dddddddd#..",
    "...###..###...",
];

pub const PEAR: &Picture = &[
    ".......#k#....",
    "......#k#.....",
    ".....#ll#.....",
    "....#lyll#....",
    "....#lyll#....",
    "....#lllg#....",
    "...#llllgg#...",
    "..#lyyllllg#..",
    ".#lyyllllllg#.",
    ".#lylllllllg#.",
    ".#lllllllllg#.",
    ".#llllllllgg#.",
    "..#gllllggg#..",
    "...#gggggg#...",
    "....######....",
];

pub const BOMB: &Picture = &[
    "........tt....",
    ".......t......",
    ".....vvvv.....",
    "...vv#ss#vv...",
    "..v########v..",
    ".v##sss#####v.",
    ".v#swws#####v.",
    "v##sws#######v",
    "v##ss########v",
    "v##########n#v",
    "v##########n#v",
    ".v########n#v.",
    ".v######nn##v.",
    "..v########v..",
    "...vv####vv...",
    ".....vvvv.....",
];

pub const SPARKS: [&Picture; 2] = [
    &["..o..", "..y..", "oywyo", "..y..", "..o.."],
    &["r...r", ".oyo.", ".ywy.", ".oyo.", "r...r"],
];

pub const SPLAT: &Picture = &[
    ".......##.gl......",
    ".r...##rr#k##...r.",
    "...##rrwfrrrd##...",
    ".##rrfwwwfrfrrd##.",
    "#drrrrrffrrrrrddd#",
    ".################.",
];

pub const BASKET: &Picture = &[
    ".########################.",
    "#tttttttttttttttttttttttt#",
    "#cccccccccccccccccccccccc#",
    ".#kttkcckttkcckttkccktt##.",
    ".#kcckttkcckttkcckttkcck#.",
    "..#ttkcckttkcckttkccktt#..",
    "..#cckttkcckttkcckttkcc#..",
    "...#kkkkkkkkkkkkkkkkkk#...",
    "....##################....",
];

pub const FARMER: &Picture = &[
    "#ff#..######..#ff#",
    "#ff#.#oooooo#.#ff#",
    "#ww##oooooooo##ww#",
    "#ww##ooffffoo##ww#",
    "#ww##of#ff#fo##ww#",
    "#ww##ffffffff##ww#",
    ".#ww#ffdffdff#ww#.",
    ".#www#ffddff#www#.",
    "..#www######www#..",
    "...#wwbwwwwbww#...",
    "....#wbbbbbbw#....",
    "....#bybbbbyb#....",
    "....#bbbbbbbb#....",
    "....#bbbbbbbb#....",
    "....#bbbbbbbb#....",
];

pub const STANDING: &Picture =
    &["..#bbb##bbb#..", "..#bbb##bbb#..", "..#bbb##bbb#..", ".#kkkk##kkkk#.", ".############."];

pub const RUNNING: &Picture =
    &[".#bbbb##bbbb#.", "#bbbb#..#bbbb#", "#kkk#....#kkk#", "#kkk#....#kkk#", ".###......###."];

pub const FLOWERS: [&Picture; 2] =
    [&[".w.", "wyw", ".w.", ".g.", ".g."], &[".y.", "yoy", ".y.", ".g.", "lg."]];
