//! The atlas that the build script drew, as a texture.

use bevy::{
    asset::RenderAssetUsages,
    image::ImageSampler,
    prelude::*,
    render::{
        extract_resource::ExtractResource,
        render_resource::{Extent3d, TextureDimension, TextureFormat},
    },
};

use super::{ATLAS_SIZE, COLOURS, CUTOUTS, Cutout, STRIP};

pub const MIP_LEVELS: u32 = 4;
/// Those of the atlas's first rows.
pub const FIRST_PICTURES: &[u8] = include_bytes!(concat!(env!("OUT_DIR"), "/first-pictures.bin"));

#[derive(Resource, Clone, ExtractResource)]
pub struct Atlas(pub Handle<Image>);

impl FromWorld for Atlas {
    fn from_world(world: &mut World) -> Self {
        Self(world.resource::<Assets<Image>>().reserve_handle())
    }
}

impl Atlas {
    /// An empty texture. Where the GPU cannot take the whole of it, it starts from a smaller mip level.
    pub fn image(longest_side: u32) -> Image {
        let skipped = (0..MIP_LEVELS - 1)
            .take_while(|level| ATLAS_SIZE.iter().any(|side| side >> level > longest_side))
            .count() as u32;
        let [width, height] = ATLAS_SIZE.map(|pixels| pixels >> skipped);
        let size = Extent3d { width, height, depth_or_array_layers: 1 };
        let mut image = Image::new_uninit(
            size,
            TextureDimension::D2,
            TextureFormat::Rgba8UnormSrgb,
            RenderAssetUsages::RENDER_WORLD,
        );
        image.texture_descriptor.mip_level_count = MIP_LEVELS - skipped;
        image.sampler = ImageSampler::linear();
        image
    }
}

/// The pixels of [`STRIP`] rows from `top` down, at each mip level in turn.
///
/// In `file` the build wrote each picture as its own palette, and then one byte for each pixel.
pub fn strip(top: u32, file: &[u8]) -> Vec<u8> {
    let width = ATLAS_SIZE[0] as usize;
    let mut pixels = vec![0; width * STRIP as usize * 4];
    for &Cutout { corner: [left, first_row], size, start, .. } in CUTOUTS {
        for row in first_row.max(top)..(first_row + size[1]).min(top + STRIP) {
            let (palette, colours) = file[start..].split_at(COLOURS * 4);
            let (palette, colours): (&[[u8; 4]], _) =
                (palette.as_chunks().0, &colours[((row - first_row) * size[0]) as usize..]);
            let line = &mut pixels.as_chunks_mut().0[(row - top) as usize * width + left as usize..]
                [..size[0] as usize];
            line.iter_mut().zip(colours).for_each(|(pixel, &colour)| *pixel = palette[usize::from(colour)]);
        }
    }
    with_mip_levels(pixels)
}

/// Appends each half-size level. They are made here to keep them out of the download.
fn with_mip_levels(mut pixels: Vec<u8>) -> Vec<u8> {
    // The mean of each byte of two pixels at once.
    let mean = |a: u32, b: u32| (a & b) + (((a ^ b) & 0xfefe_fefe) >> 1);
    // Along an edge, the mean has to be taken in linear light, or the picture gains a dark fringe.
    let edge_mean = |block: [u32; 4]| {
        let squares =
            |byte: usize| block.iter().map(|pixel| f32::from(pixel.to_le_bytes()[byte]).powi(2)).sum::<f32>();
        let alpha = block.iter().map(|pixel| pixel >> 24).sum::<u32>() / 4;
        let channel = |byte| (squares(byte) / 4.0).sqrt() as u8;
        u32::from_le_bytes([channel(0), channel(1), channel(2), alpha as u8])
    };
    let across = |pair: &[u8]| bytemuck::pod_read_unaligned::<[u32; 2]>(pair);
    let mut start = 0;
    for level in 0..MIP_LEVELS - 1 {
        let row = (ATLAS_SIZE[0] >> level) as usize * 4;
        let mut smaller = Vec::with_capacity((pixels.len() - start) / 16);
        for (upper, lower) in pixels[start..].chunks_exact(row * 2).map(|rows| rows.split_at(row)) {
            let blocks = upper.chunks_exact(8).map(across).zip(lower.chunks_exact(8).map(across));
            smaller.extend(blocks.map(|([a, b], [c, d])| {
                let is_even = ((a ^ b) | (a ^ c) | (a ^ d)) >> 24 == 0;
                if is_even { mean(mean(a, b), mean(c, d)) } else { edge_mean([a, b, c, d]) }
            }));
        }
        start = pixels.len();
        pixels.extend_from_slice(bytemuck::cast_slice(&smaller));
    }
    pixels
}
