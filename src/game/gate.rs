//! Getting onto the farm: continuing it, starting afresh, or bringing one in.

use bevy::prelude::*;

use super::{Absence, Frame, Keeper, Screen};
use crate::{
    sim::farm::Farm,
    storage::{
        Found, Shelf, Vault, VaultError,
        save::{Save, ticks_between},
        wall_clock,
    },
};

pub(super) fn plugin(app: &mut App) {
    app.add_message::<Knock>();
    app.add_systems(Update, answer.after(Frame::Paint)).add_systems(OnEnter(Screen::Title), look_for_farms);
    app.add_systems(OnEnter(Screen::Farm), (let_in, look_for_farms).chain());
}

#[derive(Message, Clone, Debug)]
pub enum Knock {
    Continue,
    /// A new farm. The current one is kept aside.
    StartAfresh,
    /// This farm. The current one is kept aside.
    Adopt(Box<Save>),
    PlayUnsaved,
}

/// Why the farm did not open.
#[derive(Clone, Debug)]
pub enum Trouble {
    InUse,
    Storage(String),
    Refused { why: String, last_good: Option<Box<Save>> },
}

#[derive(Resource)]
pub struct Gate {
    shelf: Box<dyn Fn() -> Shelf + Send + Sync>,
    pub has_farm: bool,
    /// The farms that have been replaced, the latest first.
    pub previous: Vec<Save>,
    pub trouble: Option<Trouble>,
    arriving: Option<Save>,
}

impl Gate {
    pub(super) fn new(shelf: impl Fn() -> Shelf + Send + Sync + 'static) -> Self {
        Self { shelf: Box::new(shelf), has_farm: false, previous: Vec::new(), trouble: None, arriving: None }
    }

    fn open(&self, knock: &Knock, keeper: &Keeper) -> Result<Save, Trouble> {
        let new_farm = || Save { saved_at: wall_clock(), farm: Farm::new(wall_clock()).snapshot() };
        // Whatever is being played is saved, and its lock given up, before anything takes its place.
        keeper.close().map_err(Trouble::Storage)?;
        if let Knock::PlayUnsaved = knock {
            return Ok(new_farm());
        }
        let mut vault = Vault::open((self.shelf)())?;
        let save = match knock {
            Knock::Adopt(save) => (**save).clone(),
            Knock::Continue => match vault.load()? {
                Found::Nothing { last_good: None } => new_farm(),
                Found::Nothing { last_good } => {
                    return Err(Trouble::Refused { why: "it is missing".into(), last_good });
                }
                Found::Farm(save) => *save,
                Found::Refused { why, last_good } => {
                    return Err(Trouble::Refused { why: why.to_string(), last_good });
                }
            },
            _ => new_farm(),
        };
        keeper.keep_in(vault);
        Ok(save)
    }
}

impl From<VaultError> for Trouble {
    fn from(error: VaultError) -> Self {
        match error {
            VaultError::InUse => Self::InUse,
            VaultError::Storage(cause) => Self::Storage(cause.to_string()),
        }
    }
}

fn look_for_farms(mut gate: ResMut<Gate>) {
    let shelf = (gate.shelf)();
    (gate.has_farm, gate.previous) = (Vault::holds_farm(&shelf), Vault::replaced(&shelf));
}

fn answer(
    mut knocks: MessageReader<Knock>,
    mut gate: ResMut<Gate>,
    keeper: Res<Keeper>,
    mut screen: ResMut<NextState<Screen>>,
) {
    let Some(knock) = knocks.read().last() else { return };
    match gate.open(knock, &keeper) {
        Ok(save) => {
            (gate.arriving, gate.trouble) = (Some(save), None);
            screen.set(Screen::Farm);
        }
        Err(trouble) => gate.trouble = Some(trouble),
    }
}

fn let_in(mut gate: ResMut<Gate>, keeper: Res<Keeper>, mut commands: Commands) {
    let Some(save) = gate.arriving.take() else { return };
    let mut farm = Farm::restore(save.farm);
    commands.insert_resource(Absence::catch_up(&mut farm, ticks_between(save.saved_at, wall_clock())));
    keeper.note(&farm, wall_clock());
    keeper.save();
    commands.insert_resource(farm);
}
