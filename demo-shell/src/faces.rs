//! The files of the built-in typefaces. A desktop has them whole, and a page has them as
//! `fonts/cut.sh` cuts them down, for a quicker download.

use std::sync::LazyLock;

pub struct Faces {
    pub sans: &'static [u8],
    pub bold: &'static [u8],
    pub mono: &'static [u8],
}

// Each call of dejavu's functions, once inlined, would put another copy of a font in the program.
pub static FACES: LazyLock<Faces> = LazyLock::new(|| {
    #[cfg(not(target_family = "wasm"))]
    return Faces {
        sans: dejavu::sans::regular(),
        bold: dejavu::sans::bold(),
        mono: dejavu::sans_mono::regular(),
    };
    #[cfg(target_family = "wasm")]
    return Faces {
        sans: include_bytes!("../fonts/DejaVuSans.ttf"),
        bold: include_bytes!("../fonts/DejaVuSans-Bold.ttf"),
        mono: include_bytes!("../fonts/DejaVuSansMono.ttf"),
    };
});
