//! The parts of Bevy that the game uses.
//!
//! `DefaultPlugins` would also bring depth buffers, tone mapping and all of 3D. Disabling a plugin leaves
//! its code in the download, so the ones that are wanted are listed instead. Pipelined rendering is left
//! out too: with two draw calls there is little to overlap, and it shows every click a frame late.

use bevy::{
    a11y::AccessibilityPlugin,
    app::{TaskPoolOptions, TaskPoolPlugin},
    audio::AudioPlugin,
    camera::CameraPlugin,
    diagnostic::FrameCountPlugin,
    gilrs::GilrsPlugin,
    input::InputPlugin,
    prelude::*,
    render::RenderPlugin,
    state::app::StatesPlugin,
    time::{TimePlugin, TimeReceiver},
    winit::WinitPlugin,
};

pub(super) fn plugin(app: &mut App) {
    #[cfg(feature = "dev")]
    app.add_plugins(bevy::log::LogPlugin::default());
    // Bevy would leave the compute pool what is left after a thread each for files and for slow tasks.
    let mut task_pool_options = TaskPoolOptions::default();
    task_pool_options.compute.min_threads = bevy::tasks::available_parallelism().saturating_sub(1).max(1);
    app.add_plugins((TaskPoolPlugin { task_pool_options }, FrameCountPlugin, TimePlugin, StatesPlugin));
    app.add_plugins((InputPlugin, super::window::plugin, AccessibilityPlugin, WinitPlugin::default()));
    app.add_plugins((AssetPlugin::default(), AudioPlugin::default(), GilrsPlugin));
    app.add_plugins((RenderPlugin::default(), ImagePlugin::default(), CameraPlugin));
    // There are no meshes, but the renderer and the camera look for them.
    app.init_asset::<Mesh>().init_asset::<bevy::mesh::skinning::SkinnedMeshInverseBindposes>();
    // Bevy would give each frame the time at which the last one was drawn. In a paused game that is
    // seconds ago, and a tap would seem to have been held for that long.
    app.world_mut().remove_resource::<TimeReceiver>();
}
