//! The game's colours, as sRGB bytes with alpha.

pub type Rgba = [u8; 4];

pub const INK: Rgba = [0x4a, 0x32, 0x22, 255];
pub const CREAM: Rgba = [0xff, 0xf6, 0xe0, 255];
pub const WHITE: Rgba = [255; 4];
pub const GRASS: Rgba = [0x8c, 0xcb, 0x52, 255];
pub const LEAF: Rgba = [0x4f, 0xa3, 0x36, 255];
pub const SOIL: Rgba = [0x8a, 0x5a, 0x36, 255];
pub const CARROT: Rgba = [0xf5, 0x8a, 0x24, 255];
pub const GOLD: Rgba = [0xf2, 0xc5, 0x44, 255];
pub const BARN: Rgba = [0xd2, 0x50, 0x3f, 255];
pub const WATER: Rgba = [0x58, 0xb7, 0xdd, 255];
/// For the circle, and nothing else.
pub const DOOM: Rgba = [0x2f, 0x74, 0xf0, 255];

pub fn faded([red, green, blue, _]: Rgba, alpha: f32) -> Rgba {
    [red, green, blue, (alpha * 255.0) as u8]
}
