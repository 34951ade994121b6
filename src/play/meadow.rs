//! The Meadow screen, and the live meadow behind the title.

use bevy::prelude::*;

use super::{HistoryBroke, Screen, Selection};
use crate::sim::{
    field::Field,
    meadow::{
        Meadow, MeadowCommand, Scenario,
        scenario::{LONGEST_SIDE, Scatter},
    },
    rules::Rules,
};

const USUAL_CROWD: u32 = 30;
/// The field grows once a rabbit would have less ground than this.
const GROUND_EACH: f32 = 8000.0;

pub(super) fn plugin(app: &mut App) {
    app.add_message::<MeadowRequest>().init_resource::<MeadowSetup>();
    for screen in [Screen::Title, Screen::Meadow] {
        app.add_systems(OnEnter(screen), open_meadow).add_systems(OnExit(screen), close_meadow);
    }
}

#[derive(Message, Clone, Debug)]
pub enum MeadowRequest {
    Do(MeadowCommand),
    Crowd(u32),
    Open(Box<MeadowSetup>),
}

#[derive(Resource, Clone, Debug, PartialEq)]
pub struct MeadowSetup {
    pub scenario: Scenario,
    /// The field takes the window's shape, and a size that suits this many rabbits.
    pub fitted_for: Option<u32>,
}

impl Default for MeadowSetup {
    fn default() -> Self {
        Self::crowd(USUAL_CROWD)
    }
}

impl MeadowSetup {
    /// `rabbits` and `seed` win over the scenario's own.
    pub fn new(scenario: Option<Scenario>, rabbits: Option<u32>, seed: Option<u64>) -> Result<Self, String> {
        let mut setup = match scenario {
            Some(scenario) => Self { scenario, fitted_for: None },
            None => Self::crowd(rabbits.unwrap_or(USUAL_CROWD)),
        };
        let scenario = &mut setup.scenario;
        scenario.scatter.rabbits = rabbits.map_or(scenario.scatter.rabbits, u64::from);
        scenario.seed = seed.unwrap_or(scenario.seed);
        scenario.check().map_err(|flaw| flaw.cause)?;
        Ok(setup)
    }

    fn crowd(rabbits: u32) -> Self {
        let scatter = Scatter { rabbits: rabbits.into(), carrots: carrots_for(rabbits).into(), regrow: true };
        Self { scenario: Scenario { scatter, ..default() }, fitted_for: Some(rabbits) }
    }

    fn field_in(&self, window: &Window) -> Field {
        let size = window.size();
        let Some(rabbits) = self.fitted_for.filter(|_| size.min_element() >= 1.0) else {
            return self.scenario.field;
        };
        let for_crowd = (rabbits as f32 * GROUND_EACH / size.element_product()).sqrt();
        let for_fleeing = Rules::default().safe_distance * 2.2 / size.min_element();
        (size * for_crowd.max(for_fleeing).max(1.0)).round().min(Vec2::splat(LONGEST_SIDE)).into()
    }

    fn build(&self, window: &Window) -> Meadow {
        let field = self.field_in(window);
        Meadow::new(&Scenario { field, rules: self.scenario.rules.fitted(field), ..self.scenario.clone() })
    }
}

fn carrots_for(rabbits: u32) -> u32 {
    (rabbits / 10).max((rabbits / 3).clamp(3, 12))
}

fn open_meadow(setup: Res<MeadowSetup>, window: Single<&Window>, mut commands: Commands) {
    commands.insert_resource(setup.build(&window));
}

fn close_meadow(mut setup: ResMut<MeadowSetup>, mut commands: Commands) {
    *setup = default();
    commands.remove_resource::<Meadow>();
}

pub(super) fn obey(
    mut requests: MessageReader<MeadowRequest>,
    mut meadow: ResMut<Meadow>,
    mut setup: ResMut<MeadowSetup>,
    mut selection: ResMut<Selection>,
    window: Single<&Window>,
    mut commands: Commands,
) {
    for ask in requests.read() {
        match ask {
            MeadowRequest::Do(command) => meadow.command(*command),
            &MeadowRequest::Crowd(rabbits) => {
                setup.fitted_for = Some(rabbits);
                // The field changes while it holds the smaller crowd, which is cheaper to move.
                let shrinks = (rabbits as usize) < meadow.population();
                let mut steps = [
                    MeadowCommand::Resize(setup.field_in(&window)),
                    MeadowCommand::Crowd { rabbits, carrots: carrots_for(rabbits) },
                ];
                steps.rotate_left(shrinks.into());
                steps.into_iter().for_each(|command| meadow.command(command));
            }
            MeadowRequest::Open(opened) => {
                (*meadow, *setup, selection.0) = (opened.build(&window), (**opened).clone(), None);
                commands.trigger(HistoryBroke);
            }
        }
    }
}

pub(super) fn follow_window(mut meadow: ResMut<Meadow>, setup: Res<MeadowSetup>, window: Single<&Window>) {
    let field = setup.field_in(&window);
    if field != meadow.pasture().field && window.size().min_element() >= 1.0 {
        meadow.command(MeadowCommand::Resize(field));
    }
}
