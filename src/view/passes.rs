//! A frame on the GPU: the canvas, then the panels, then a copy to the window.
//!
//! This stands in for Bevy's `CorePipelinePlugin`, of which a flat picture needs almost nothing.

use bevy::{
    core_pipeline::{Core2d, schedule::camera_driver},
    prelude::*,
    render::{
        RenderApp,
        camera::CameraRenderGraph,
        renderer::{
            PendingCommandBuffers, RenderContext, RenderDevice, RenderGraph, RenderGraphSystems, RenderQueue,
            ViewQuery,
        },
        view::ViewTarget,
    },
};
use wgpu::util::TextureBlitter;

pub(super) fn plugin(app: &mut App) {
    // The pictures are smoothed already, and multisampling more than doubles a frame without a GPU.
    app.world_mut().spawn((Camera2d, CameraRenderGraph::new(Core2d), Msaa::Off));
    app.sub_app_mut(RenderApp)
        .add_schedule(Core2d::base_schedule())
        .add_systems(Core2d, copy_to_window.after(bevy_egui::render::egui_pass))
        .add_systems(
            RenderGraph,
            (camera_driver.in_set(RenderGraphSystems::Render), submit.in_set(RenderGraphSystems::Submit)),
        );
}

fn copy_to_window(
    view: ViewQuery<&ViewTarget>,
    device: Res<RenderDevice>,
    mut context: RenderContext,
    mut blitter: Local<Option<TextureBlitter>>,
) {
    let (target, device) = (view.into_inner(), device.wgpu_device());
    let Some((window, format)) =
        target.out_texture_color_attachment(None).zip(target.out_texture_view_format())
    else {
        return;
    };
    let blitter = blitter.get_or_insert_with(|| TextureBlitter::new(device, format));
    blitter.copy(device, context.command_encoder(), target.main_texture_view(), window.view);
}

fn submit(mut pending: ResMut<PendingCommandBuffers>, queue: Res<RenderQueue>) {
    queue.submit(pending.take());
}
