//! The four screens, and starting each one clean.

use bevy::{ecs::system::SystemParam, prelude::*};

use crate::sim::{Simulation, Subject, farm::Farm, meadow::Meadow};

pub(super) fn plugin(app: &mut App) {
    for screen in [Screen::Title, Screen::Meadow, Screen::Farm, Screen::Gallery] {
        app.add_systems(OnEnter(screen), start_clean);
    }
}

pub(super) fn start_clean(mut commands: Commands) {
    commands.trigger(ScreenOpened);
    commands.trigger(HistoryBroke);
}

#[derive(States, Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub enum Screen {
    #[default]
    Title,
    Meadow,
    Farm,
    Gallery,
}

/// One farm taking another's place counts too, though the screen stays the same.
#[derive(Event)]
struct ScreenOpened;

/// Machines have changed state with no tick to report it.
#[derive(Event)]
pub struct HistoryBroke;

/// A plugin for a resource that goes back to its default whenever a screen opens.
pub fn for_each_screen<R: Resource + Default>(app: &mut App) {
    app.init_resource::<R>()
        .add_observer(|_: On<ScreenOpened>, mut commands: Commands| commands.insert_resource(R::default()));
}

/// Whichever simulation is on screen.
#[derive(SystemParam)]
pub struct Watched<'w> {
    pub meadow: Option<Res<'w, Meadow>>,
    pub farm: Option<Res<'w, Farm>>,
}

impl Watched<'_> {
    pub fn simulation(&self) -> Option<&dyn Simulation> {
        let meadow = self.meadow.as_deref().map(|meadow| meadow as &dyn Simulation);
        meadow.or(self.farm.as_deref().map(|farm| farm as &dyn Simulation))
    }

    /// Its middle, `lag` of a tick ago.
    pub fn place_of(&self, subject: Subject, lag: f32) -> Option<Vec2> {
        self.simulation()?.place_of(subject, lag)
    }
}
