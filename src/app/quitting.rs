//! Every way in which the game can be ended, and the save that each one gets.

use bevy::prelude::*;

use crate::play::Autosave;

#[cfg(not(target_arch = "wasm32"))]
pub(super) fn plugin(app: &mut App) {
    use bevy::app::TerminalCtrlCHandlerPlugin as Signals;

    /// On macOS, Quit drops the world and ends the process, and `App::run` never returns.
    #[derive(Resource)]
    struct SaveWhenDropped(Autosave);

    impl Drop for SaveWhenDropped {
        fn drop(&mut self) {
            self.0.save();
        }
    }

    let autosave = app.world().resource::<Autosave>().clone();
    app.insert_resource(SaveWhenDropped(autosave.clone())).add_systems(First, Signals::exit_on_flag);
    // It saves at once, because a second signal, or a display that has gone, allows no further frame.
    let on_signal = move || {
        autosave.save();
        Signals::gracefully_exit();
    };
    ctrlc::set_handler(on_signal).expect("nothing else handles signals");
}

/// A page that is hidden or closing runs no systems, so it saves through a plain callback.
#[cfg(target_arch = "wasm32")]
pub(super) fn plugin(app: &mut App) {
    let autosave = app.world().resource::<Autosave>().clone();
    let save = move || {
        autosave.save();
        autosave.failure().is_none()
    };
    crate::host::on_leaving(wasm_bindgen::closure::Closure::<dyn Fn() -> bool>::new(save).into_js_value());
}

pub(super) fn finish(autosave: &Autosave, exit: AppExit) -> AppExit {
    let Err(failure) = autosave.close() else { return exit };
    autosave.abandon();
    super::say(&format!("Burrowfield could not save the farm: {failure}"));
    AppExit::error()
}
