//! The screens, and starting each one clean.

use bevy::{ecs::system::SystemParam, prelude::*};

use crate::sim::{Simulation, Subject, farm::Farm, meadow::Meadow, raid::Herding, trial::Trial};

pub(super) fn plugin(app: &mut App) {
    for screen in Screen::ALL {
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
    Trial,
}

impl Screen {
    pub const ALL: [Self; 5] = [Self::Title, Self::Meadow, Self::Farm, Self::Gallery, Self::Trial];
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
    pub trial: Option<Res<'w, Trial>>,
}

impl Watched<'_> {
    pub fn simulation(&self) -> Option<&dyn Simulation> {
        let meadow = self.meadow.as_deref().map(|meadow| meadow as &dyn Simulation);
        meadow.or(self.herding().map(|place| place as &dyn Simulation))
    }

    pub fn herding(&self) -> Option<&dyn Herding> {
        let farm = self.farm.as_deref().map(|farm| farm as &dyn Herding);
        farm.or(self.trial.as_deref().map(|trial| trial as &dyn Herding))
    }

    /// Whether the hand has nothing to do but herd.
    pub fn is_all_herding(&self) -> bool {
        self.trial.is_some() || self.farm.as_ref().is_some_and(|farm| farm.is_being_raided())
    }

    /// Its middle, `lag` of a tick ago.
    pub fn place_of(&self, subject: Subject, lag: f32) -> Option<Vec2> {
        self.simulation()?.place_of(subject, lag)
    }
}
