//! Filling the atlas on the GPU, a strip at a time, so that pictures which come late cost no slow frame.

use std::borrow::Cow;

use bevy::{
    prelude::*,
    render::{
        MainWorld, Render, RenderApp, RenderSystems,
        extract_resource::ExtractResourcePlugin,
        render_asset::RenderAssets,
        render_resource::{Extent3d, Origin3d, TexelCopyBufferLayout, TexelCopyTextureInfo},
        renderer::{RenderDevice, RenderQueue},
        texture::GpuImage,
    },
    window::RequestRedraw,
};

use crate::{
    art::{self, ATLAS_SIZE, Atlas, FIRST_PICTURES, FIRST_ROWS, MIP_LEVELS, STRIP},
    play::{Panel, Screen},
};

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<Atlas>()
        .init_resource::<Filling>()
        .add_plugins(ExtractResourcePlugin::<Atlas>::default());
    app.add_systems(Startup, make_texture).add_systems(PostUpdate, decode_strips);
    app.sub_app_mut(RenderApp)
        .init_resource::<Strips>()
        .add_systems(ExtractSchedule, |mut main_world: ResMut<MainWorld>, mut strips: ResMut<Strips>| {
            strips.0.append(&mut main_world.resource_mut::<Filling>().decoded.0);
        })
        .add_systems(Render, upload_strips.in_set(RenderSystems::PrepareBindGroups));
}

/// Each with its top row.
#[derive(Resource, Default)]
struct Strips(Vec<(u32, Vec<u8>)>);

#[derive(Resource, Default)]
pub struct Filling {
    rows_done: u32,
    later_pictures: Option<Cow<'static, [u8]>>,
    decoded: Strips,
    /// What is on screen needs pictures that have not come.
    pub is_waited_for: bool,
}

fn make_texture(atlas: Res<Atlas>, device: Res<RenderDevice>, mut images: ResMut<Assets<Image>>) -> Result {
    Ok(images.insert(&atlas.0, Atlas::image(device.limits().max_texture_dimension_2d))?)
}

fn later_pictures() -> Option<Cow<'static, [u8]>> {
    #[cfg(target_arch = "wasm32")]
    return crate::host::take_pictures().map(Cow::Owned);
    #[cfg(not(target_arch = "wasm32"))]
    Some(Cow::Borrowed(include_bytes!(concat!(env!("OUT_DIR"), "/later-pictures.bin"))))
}

fn decode_strips(
    filling: ResMut<Filling>,
    (screen, panel): (Res<State<Screen>>, Res<Panel>),
    mut redraws: MessageWriter<RequestRedraw>,
) {
    let Filling { rows_done, later_pictures: later, decoded, is_waited_for } = filling.into_inner();
    if *rows_done == ATLAS_SIZE[1] {
        *later = None;
        return;
    }
    *later = later.take().or_else(later_pictures);
    let needs_all = !matches!(screen.get(), Screen::Title | Screen::Meadow) || *panel == Panel::Trials;
    let goal = if needs_all { ATLAS_SIZE[1] } else { FIRST_ROWS.max(*rows_done + STRIP) };
    while *rows_done < goal
        && let Some(file) = if *rows_done < FIRST_ROWS { Some(FIRST_PICTURES) } else { later.as_deref() }
    {
        decoded.0.push((*rows_done, art::strip(*rows_done, file)));
        *rows_done += STRIP;
    }
    *is_waited_for = *rows_done < goal && needs_all;
    redraws.write(RequestRedraw);
}

fn upload_strips(
    mut strips: ResMut<Strips>,
    atlas: Res<Atlas>,
    images: Res<RenderAssets<GpuImage>>,
    queue: Res<RenderQueue>,
) {
    let Some(GpuImage { texture, .. }) = images.get(&atlas.0) else { return };
    let skipped = MIP_LEVELS - texture.mip_level_count();
    for (top, pixels) in strips.0.drain(..) {
        let mut rest = &pixels[..];
        for level in 0..MIP_LEVELS {
            let size =
                Extent3d { width: ATLAS_SIZE[0] >> level, height: STRIP >> level, depth_or_array_layers: 1 };
            let pixels =
                rest.split_off(..(size.width * size.height * 4) as usize).expect("a strip has every level");
            let Some(mip_level) = level.checked_sub(skipped) else { continue };
            let place = TexelCopyTextureInfo {
                mip_level,
                origin: Origin3d { y: top >> level, ..Origin3d::ZERO },
                ..texture.as_image_copy()
            };
            queue.write_texture(
                place,
                pixels,
                TexelCopyBufferLayout { bytes_per_row: Some(size.width * 4), ..default() },
                size,
            );
        }
    }
}
