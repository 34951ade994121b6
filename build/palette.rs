//! Giving each picture a small palette of its own. The download is then a quarter of a PNG's size.

use exoquant::{Color, convert_to_indexed, ditherer, optimizer};
use resvg::tiny_skia::Pixmap;

pub const COLOURS: usize = 32;

/// The palette as RGBA, and then one byte for each pixel. Colour 0 is clear.
pub fn encode(picture: &Pixmap) -> Vec<u8> {
    let inked = picture.pixels().iter().filter(|pixel| pixel.alpha() > 0).map(|pixel| pixel.demultiply());
    let inked: Vec<_> =
        inked.map(|pixel| Color::new(pixel.red(), pixel.green(), pixel.blue(), pixel.alpha())).collect();
    let (palette, indices) =
        convert_to_indexed(&inked, inked.len(), COLOURS - 1, &optimizer::KMeans, &ditherer::None);

    let mut bytes: Vec<u8> =
        [[0; 4]].into_iter().chain(palette.into_iter().map(premultiplied)).flatten().collect();
    bytes.resize(COLOURS * 4, 0);
    let mut indices = indices.into_iter().map(|index| index + 1);
    bytes.extend(
        picture.pixels().iter().map(|pixel| if pixel.alpha() > 0 { indices.next().unwrap_or(0) } else { 0 }),
    );
    bytes
}

/// The GPU blends in linear light, so colours are multiplied by alpha there and not in sRGB.
fn premultiplied(Color { r, g, b, a }: Color) -> [u8; 4] {
    // Averaging in a few edge pixels must not make a solid colour see-through.
    let alpha = if a > 245 { 255 } else { a };
    let [red, green, blue] =
        [r, g, b].map(|channel| (f32::from(channel) * (f32::from(alpha) / 255.0).powf(1.0 / 2.2)) as u8);
    [red, green, blue, alpha]
}
