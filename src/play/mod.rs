//! What a player has going: the screen, the pace, the tool in hand, the open panel, and the saving of it all.
//!
//! Input, panels, the view and the sound each read this and ask it for things. Only this changes a simulation.

mod actions;
mod attempt;
mod attention;
mod autosave;
mod away;
mod bubbles;
mod ceremony;
mod device;
mod farm;
mod files;
mod framing;
mod gallery;
mod hand;
mod launch;
mod meadow;
mod medals;
mod orientation;
mod pace;
mod saved_farms;
mod screen;
mod settings;
mod signals;
mod tour;
mod tour_steps;
mod trial;
mod viewport;

pub use actions::{Action, Bindings, Control, Rebinding};
pub use attempt::{Attempt, Check, Heat};
pub use attention::{Attention, Lens, LensTab, News, Panel};
pub use autosave::{Autosave, Leave};
pub use away::Absence;
use bevy::prelude::*;
pub use bubbles::{Bubble, unit_under, wish_of};
pub use ceremony::{Act, Ceremony, FAIRGROUND_DEPTH};
pub use device::{Device, PadMake, key_with, name_of_key, sign_on};
pub use files::Files;
pub use framing::Framing;
pub use gallery::GalleryRequest;
pub use hand::{Brush, Invited, Pointer, Seed, Selection, Tool, tile_under};
pub use launch::{Launch, link_to, parse_rabbits};
pub use meadow::{MeadowRequest, MeadowSetup};
pub use medals::Cabinet;
pub use orientation::Orientation;
pub use pace::{GameTick, Listen, Pace};
pub use saved_farms::{OpenFarm, SaveSlots, SavedFarms, Trouble};
pub use screen::{HistoryBroke, Screen, Watched, for_each_screen};
pub use settings::Settings;
pub use signals::{Cue, Notice};
pub use tour::{Progress, Tour, TourRequest};
pub use tour_steps::{STEPS, Step, Task};
pub use trial::TrialRequest;
pub use viewport::Viewport;

use crate::sim::{farm::Farm, meadow::Meadow, trial::Trial};

pub(crate) fn plugin(app: &mut App) {
    app.configure_sets(Update, (Frame::Control, Frame::Obey, Frame::React, Frame::Paint).chain());
    app.add_plugins((screen::plugin, signals::plugin, settings::plugin, hand::plugin, viewport::plugin));
    app.add_plugins((pace::plugin, attention::plugin, autosave::plugin, saved_farms::plugin, files::plugin));
    app.add_plugins((ceremony::plugin, farm::plugin, meadow::plugin, gallery::plugin, tour::plugin));
    app.add_plugins((medals::plugin, trial::plugin, for_each_screen::<Framing>));
    app.add_systems(
        Update,
        (
            (away::notice_hiding, away::notice_absence.run_if(in_state(Screen::Farm))).chain(),
            attention::hold_while_away_from_the_field.run_if(in_state(Screen::Farm)),
            (tour::obey, meadow::obey, meadow::follow_window).chain().run_if(resource_exists::<Meadow>),
            gallery::obey.run_if(in_state(Screen::Gallery)),
            (farm::follow_difficulty.run_if(in_state(Screen::Farm)), farm::obey)
                .chain()
                .run_if(resource_exists::<Farm>),
            trial::open,
            (trial::obey, trial::keep_score, attempt::check_the_claim)
                .chain()
                .run_if(resource_exists::<Trial>),
            (pace::take_single_step.ambiguous_with_all(), pace::keep_pace).chain(),
            (hand::forget_what_is_gone, viewport::fit_field, files::finish_errands).chain(),
            (ceremony::conduct, ceremony::point_the_camera, framing::frame_the_farm)
                .chain()
                .run_if(in_state(Screen::Farm)),
        )
            .chain()
            .in_set(Frame::Obey),
    );
}

/// The order of a frame's work in `Update`. Ticks come before it, and panels after.
#[derive(SystemSet, Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Frame {
    /// Strokes and keys become commands.
    Control,
    /// The simulation carries them out, and reports.
    Obey,
    /// Effects and notices start.
    React,
    Paint,
}
