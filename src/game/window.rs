//! The window, or the page's canvas.

use bevy::{prelude::*, window::WindowResizeConstraints};

pub(super) fn plugin(app: &mut App) {
    let window = Window {
        title: "Burrowfield".into(),
        name: Some("burrowfield".into()),
        canvas: Some("#field".into()),
        fit_canvas_to_parent: true,
        resize_constraints: WindowResizeConstraints { min_width: 240.0, min_height: 240.0, ..default() },
        ..default()
    };
    app.add_plugins(WindowPlugin { primary_window: Some(window), ..default() });
    #[cfg(not(target_arch = "wasm32"))]
    app.add_systems(Update, set_icon.run_if(on_message::<bevy::window::WindowCreated>));
    #[cfg(target_arch = "wasm32")]
    app.add_systems(Last, tell_page);
}

#[cfg(not(target_arch = "wasm32"))]
fn set_icon(_: bevy::ecs::system::NonSendMarker) {
    let icon = winit::window::Icon::from_rgba(
        include_bytes!(concat!(env!("OUT_DIR"), "/icon.rgba")).into(),
        128,
        128,
    )
    .ok();
    bevy::winit::WINIT_WINDOWS
        .with_borrow(|winit| winit.windows.values().for_each(|window| window.set_window_icon(icon.clone())));
}

#[cfg(target_arch = "wasm32")]
fn tell_page(frames: Res<bevy::diagnostic::FrameCount>, screen: Res<State<super::Screen>>) {
    // The first frames are blank while the shaders compile.
    if frames.0 == 3 {
        crate::page::ready();
    }
    if screen.is_changed() && frames.0 > 0 {
        crate::page::show_query(if *screen.get() == super::Screen::Farm { "?farm" } else { "" });
    }
}
