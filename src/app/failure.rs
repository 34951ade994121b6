//! When the engine cannot go on, the farm is saved and the player gets a sentence.

use bevy::{
    prelude::*,
    render::error_handler::{RenderErrorHandler, RenderErrorPolicy},
};

use crate::play::Autosave;

pub(super) fn plugin(app: &mut App) {
    app.insert_resource(RenderErrorHandler(|error, main_world, _| {
        if main_world.resource::<Messages<AppExit>>().is_empty() {
            say(&format!("Burrowfield stopped because the graphics driver failed: {}", error.description));
            main_world.write_message(AppExit::error());
        }
        RenderErrorPolicy::StopRendering
    }));
}

/// Bevy reports a missing display or GPU by panicking, so those panics are recognised by their words.
pub(super) fn explain_panics(autosave: Autosave) {
    std::panic::set_hook(Box::new(move |panic| {
        let words = panic.payload_as_str().unwrap_or_default();
        if words.contains("event loop") {
            say(
                "Burrowfield cannot open a window, because there is no display. The subcommands in --help need none.",
            );
        } else if words.contains("find a GPU") || words.contains("create wgpu surface") {
            say(
                "Burrowfield found no graphics driver that it can use. It needs Vulkan, Metal, DirectX 12 or WebGL2.",
            );
        } else {
            autosave.close_if_idle();
            say(&format!("Burrowfield stopped because of a fault: {panic}"));
            #[cfg(feature = "dev")]
            eprintln!("{}", std::backtrace::Backtrace::force_capture());
        }
        #[cfg(not(target_arch = "wasm32"))]
        std::process::exit(1);
    }));
}

pub fn say(sentence: &str) {
    #[cfg(not(target_arch = "wasm32"))]
    eprintln!("{sentence}");
    // There is no console to read it in, unless the game was started from one.
    #[cfg(windows)]
    rfd::MessageDialog::new()
        .set_level(rfd::MessageLevel::Error)
        .set_title("Burrowfield")
        .set_description(sentence)
        .show();
    #[cfg(target_arch = "wasm32")]
    crate::host::fail(sentence);
}
