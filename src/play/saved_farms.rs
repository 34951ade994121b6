//! Getting onto the farm: continuing it, starting afresh, or bringing one in.

use bevy::prelude::*;

use super::{Absence, Autosave, Leave, Panel, Screen};
use crate::{
    sim::farm::Farm,
    storage::{
        Found, Kept, SaveSlot, Vault, VaultError,
        save::{Save, ticks_between},
        wall_clock,
    },
};

pub(super) fn plugin(app: &mut App) {
    let slot = app.world().resource::<SaveSlots>().farm.clone();
    let (has_farm, previous, trouble, unconfirmed, waiting, arriving) = default();
    app.insert_resource(SavedFarms { slot, has_farm, previous, trouble, unconfirmed, waiting, arriving });
    app.add_message::<OpenFarm>().add_systems(OnEnter(Screen::Title), look_for_farms);
    app.add_systems(OnEnter(Screen::Farm), (let_in, look_for_farms).chain());
    #[cfg(target_arch = "wasm32")]
    app.add_systems(Last, ask_browser_to_keep_farm);
}

/// Where things are kept.
#[derive(Resource, Clone)]
pub struct SaveSlots {
    pub farm: SaveSlot,
    pub settings: SaveSlot,
    pub medals: SaveSlot,
}

impl Default for SaveSlots {
    fn default() -> Self {
        let [farm, settings, medals] = ["farm.json", "settings.json", "medals.json"].map(SaveSlot::named);
        Self { farm, settings, medals }
    }
}

#[derive(Message, Clone, Debug)]
pub enum OpenFarm {
    Continue,
    /// A new farm. The current one is kept aside.
    StartAfresh,
    /// This farm, which is the previous farm of this number if it has one. The current one is kept aside.
    Adopt(Box<Save>, Option<u64>),
    PlayUnsaved,
}

#[derive(Clone, Debug)]
pub enum Trouble {
    InUse,
    /// The farm could not be read.
    Storage(String),
    Refused {
        why: String,
        last_good: Option<Box<Save>>,
    },
    /// The current farm could not be put aside, or the other one written, so nothing was changed.
    NotReplaced(String),
    /// The farm that is being played cannot be saved. It holds the way out that the player may still take.
    Unsaved(Option<Leave>),
}

#[derive(Resource)]
pub struct SavedFarms {
    slot: SaveSlot,
    pub has_farm: bool,
    /// The latest first.
    pub previous: Vec<Kept>,
    /// What [`Panel::Trouble`] is about.
    pub trouble: Option<Trouble>,
    /// What [`Panel::ReplaceFarm`] asks about.
    pub unconfirmed: Option<OpenFarm>,
    /// Tried again on each frame, until the browser says whose the farm is.
    waiting: Option<OpenFarm>,
    arriving: Option<Save>,
}

impl SavedFarms {
    pub fn place(&self) -> String {
        self.slot.place()
    }

    pub fn complain(&mut self, trouble: Trouble, panel: &mut Panel) {
        (self.trouble, *panel) = (Some(trouble), Panel::Trouble);
    }

    /// Asks first, if there is a farm to replace.
    pub fn propose(&mut self, opening: OpenFarm, panel: &mut Panel) {
        if self.has_farm {
            (self.unconfirmed, *panel) = (Some(opening), Panel::ReplaceFarm);
        } else {
            self.waiting = Some(opening);
        }
    }

    pub fn delete(&mut self, number: u64) -> std::io::Result<()> {
        Vault::forget(&self.slot, number)?;
        self.previous.retain(|kept| kept.number != number);
        Ok(())
    }

    /// `None` while the browser has not said whose the farm is.
    fn open(&self, opening: &OpenFarm, autosave: &Autosave) -> Result<Option<Save>, Trouble> {
        // Whatever is being played is saved before anything takes its place.
        autosave.save();
        autosave.failure().map_or(Ok(()), |_| Err(Trouble::Unsaved(Some(Leave::ToTitleUnsaved))))?;
        let replacement = match opening {
            OpenFarm::PlayUnsaved => return Ok(Some(new_farm())),
            OpenFarm::Continue => None,
            OpenFarm::StartAfresh => Some(new_farm()),
            OpenFarm::Adopt(save, _) => Some((**save).clone()),
        };
        let not_replaced = |error: VaultError| Trouble::NotReplaced(error.to_string());
        if let Some(replaced) = replacement.as_ref().and_then(|save| autosave.replace(save)) {
            return replaced.map(|()| replacement).map_err(not_replaced);
        }
        let mut vault = match Vault::open(self.slot.clone()) {
            Ok(vault) => vault,
            Err(VaultError::Unanswered) => return Ok(None),
            Err(_) => return Err(Trouble::InUse),
        };
        let save = match replacement {
            // With no farm to lose, one that cannot be written can still be played, under a warning.
            Some(save) if !Vault::holds_farm(&self.slot) => save,
            Some(save) => vault.replace(&save).map(|()| save).map_err(not_replaced)?,
            None => load(&mut vault)?,
        };
        autosave.keep_in(vault);
        Ok(Some(save))
    }
}

fn new_farm() -> Save {
    Save { saved_at: wall_clock(), farm: Farm::new(wall_clock()).snapshot() }
}

fn load(vault: &mut Vault) -> Result<Save, Trouble> {
    match vault.load().map_err(|error| Trouble::Storage(error.to_string()))? {
        Found::Farm(save) => Ok(*save),
        Found::Nothing { last_good: None } => Ok(new_farm()),
        Found::Nothing { last_good } => Err(Trouble::Refused { why: "it is missing".into(), last_good }),
        Found::Refused { why, last_good } => Err(Trouble::Refused { why: why.to_string(), last_good }),
    }
}

fn look_for_farms(mut farms: ResMut<SavedFarms>) {
    (farms.has_farm, farms.previous) = (Vault::holds_farm(&farms.slot), Vault::kept(&farms.slot));
}

pub(super) fn open(
    mut openings: MessageReader<OpenFarm>,
    autosave: Res<Autosave>,
    (mut farms, mut panel, mut screen): (ResMut<SavedFarms>, ResMut<Panel>, ResMut<NextState<Screen>>),
) {
    let Some(opening) = openings.read().last().cloned().or(farms.waiting.take()) else { return };
    #[cfg(target_arch = "wasm32")]
    if crate::host::forgets_storage() && !farms.has_farm {
        return crate::host::offer_own_tab();
    }
    match farms.open(&opening, &autosave) {
        Ok(Some(save)) => {
            // It has been written as the current farm. If it cannot be struck off, it is only listed twice.
            if let (OpenFarm::Adopt(_, Some(number)), true) = (opening, farms.has_farm) {
                let _ = farms.delete(number);
            }
            farms.arriving = Some(save);
            screen.set(Screen::Farm);
        }
        Ok(None) => farms.waiting = Some(opening),
        Err(trouble) => farms.complain(trouble, &mut panel),
    }
}

fn let_in(mut farms: ResMut<SavedFarms>, autosave: Res<Autosave>, mut commands: Commands) {
    let Some(save) = farms.arriving.take() else { return };
    let mut farm = Farm::restore(save.farm);
    commands.insert_resource(Absence::catch_up(&mut farm, ticks_between(save.saved_at, wall_clock())));
    autosave.note(&farm, wall_clock());
    autosave.save();
    commands.insert_resource(farm);
}

/// Firefox asks the player, so this waits for a dawn: a day's work is worth keeping, and the rabbits are held.
#[cfg(target_arch = "wasm32")]
fn ask_browser_to_keep_farm(
    mut reports: MessageReader<crate::sim::base::Report>,
    screen: Res<State<Screen>>,
) {
    let has_dawned = reports.read().filter(|&report| *report == crate::sim::base::Report::Dawn).count() > 0;
    if has_dawned && *screen.get() == Screen::Farm {
        crate::host::keep_storage();
    }
}
