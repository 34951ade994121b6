//! The window, or the page's canvas.

use bevy::{prelude::*, window::WindowResizeConstraints};

use crate::play::Settings;

pub(super) fn plugin(app: &mut App) {
    let window = Window {
        title: "Burrowfield".into(),
        name: Some("burrowfield".into()),
        canvas: Some("#field".into()),
        fit_canvas_to_parent: true,
        resize_constraints: WindowResizeConstraints { min_width: 240.0, min_height: 240.0, ..default() },
        ..default()
    };
    app.add_plugins(WindowPlugin { primary_window: Some(window), close_when_requested: false, ..default() });
    #[cfg(not(target_arch = "wasm32"))]
    app.add_systems(
        Last,
        (
            set_icon.run_if(on_message::<bevy::window::WindowCreated>),
            fill_screen.run_if(resource_changed::<Settings>),
        ),
    );
    #[cfg(target_arch = "wasm32")]
    app.add_systems(Last, (tell_page, fill_screen));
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

#[cfg(not(target_arch = "wasm32"))]
fn fill_screen(settings: Res<Settings>, mut window: Single<&mut Window>) {
    use bevy::window::WindowMode;
    window.mode = if settings.full_screen {
        WindowMode::BorderlessFullscreen(MonitorSelection::Current)
    } else {
        WindowMode::Windowed
    };
}

/// A browser may refuse, or leave by itself, so the setting only asks and then shows what is so.
#[cfg(target_arch = "wasm32")]
fn fill_screen(mut settings: ResMut<Settings>, mut shown: Local<bool>) {
    if settings.full_screen != *shown {
        crate::host::fill_screen(settings.full_screen);
    }
    *shown = crate::host::fills_screen();
    settings.bypass_change_detection().full_screen = *shown;
}

#[cfg(target_arch = "wasm32")]
fn tell_page(
    frames: Res<bevy::diagnostic::FrameCount>,
    (screen, attempt): (Res<State<crate::play::Screen>>, Option<Res<crate::play::Attempt>>),
    (filling, mut was_ready): (Res<crate::view::Filling>, Local<bool>),
) {
    crate::host::heartbeat();
    // The first frames are blank while the shaders compile.
    let is_ready = frames.0 >= 3 && !filling.is_waited_for;
    match (std::mem::replace(&mut *was_ready, is_ready), is_ready) {
        (false, true) => crate::host::ready(),
        (true, false) => crate::host::wait(),
        _ => {}
    }
    if (screen.is_changed() || attempt.as_ref().is_some_and(|attempt| attempt.is_added())) && frames.0 > 0 {
        let farm = if *screen.get() == crate::play::Screen::Farm { "?farm" } else { "" };
        crate::host::show_query(&attempt.map_or(farm.into(), |attempt| attempt.query()));
    }
}
