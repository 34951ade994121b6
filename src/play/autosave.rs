//! Autosave. The latest snapshot is always at hand, so a closing window or a hidden page can save it
//! without running another frame.

use std::{
    sync::{Arc, Mutex, MutexGuard, PoisonError},
    time::Duration,
};

use bevy::{
    prelude::*, tasks::IoTaskPool, time::common_conditions::on_real_timer, window::WindowCloseRequested,
};

use super::{Absence, Pace, Panel, SavedFarms, Screen, Trouble, saved_farms};
use crate::{
    sim::farm::Farm,
    storage::{
        Vault, VaultError,
        save::{Draft, Save},
    },
};

const SAVE_EVERY: Duration = Duration::from_secs(10);
/// While rabbits are being herded there is most to copy and least to lose, so a snapshot may be this old.
const NOTE_A_RAID_EVERY: Duration = Duration::from_millis(250);
/// A browser saves on the thread that draws, so a raid is printed over several frames.
const RABBITS_PRINTED_A_FRAME: usize = 120;

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<Autosave>().init_resource::<SaveIsDue>().add_message::<Leave>();
    let needs_note = on_real_timer(NOTE_A_RAID_EVERY)
        .and_then(resource_equals(SaveIsDue(false)))
        .or_else(not(is_herding))
        .or_else(on_message::<Leave>)
        .or_else(on_message::<WindowCloseRequested>);
    let keep_saving = (
        note_farm.run_if(needs_note),
        (|mut due: ResMut<SaveIsDue>| due.0 = true).run_if(on_real_timer(SAVE_EVERY)),
        is_herding.pipe(save_in_background).run_if(resource_equals(SaveIsDue(true))),
    )
        .chain()
        .run_if(in_state(Screen::Farm));
    app.add_systems(Last, (keep_saving, leave, saved_farms::open).chain());
}

#[derive(Resource, Default, PartialEq)]
struct SaveIsDue(bool);

/// Asks to leave the screen. If the farm on it cannot be saved, the player is asked first.
#[derive(Message, Clone, Copy, Debug, PartialEq)]
pub enum Leave {
    ToTitle,
    ToTitleUnsaved,
    Quit,
    QuitUnsaved,
}

#[derive(Resource, Clone, Default)]
pub struct Autosave(Arc<Shared>);

/// Three locks, so that a frame never waits for a slow disk.
#[derive(Default)]
struct Shared {
    vault: Mutex<Option<Vault>>,
    unsaved: Mutex<Option<Draft>>,
    failure: Mutex<Option<String>>,
}

fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

impl Autosave {
    /// Why the farm is not being saved, if it is not.
    pub fn failure(&self) -> Option<String> {
        lock(&self.0.failure).clone()
    }

    /// Saves, and lets other windows have the farm. If saving fails, the farm stays in its care.
    pub fn close(&self) -> Result<(), String> {
        self.save();
        self.failure().map_or(Ok(()), Err)?;
        self.abandon();
        Ok(())
    }

    /// Gives up on whatever could not be saved.
    pub fn abandon(&self) {
        (*lock(&self.0.vault), *lock(&self.0.unsaved), *lock(&self.0.failure)) = (None, None, None);
    }

    pub(super) fn keep_in(&self, vault: Vault) {
        *lock(&self.0.vault) = Some(vault);
    }

    pub(super) fn note(&self, farm: &Farm, at: u64) {
        *lock(&self.0.unsaved) = Some(Save { saved_at: at, farm: farm.snapshot() }.into());
    }

    /// Puts this farm in the place of the one that is being played. `None` if none is in its care.
    pub(super) fn replace(&self, save: &Save) -> Option<Result<(), VaultError>> {
        Some(lock(&self.0.vault).as_mut()?.replace(save))
    }

    pub fn save(&self) {
        let mut vault = lock(&self.0.vault);
        let Some(mut draft) = lock(&self.0.unsaved).take() else { return };
        let failure = match vault.as_mut() {
            Some(vault) => vault.write_encoded(&draft.encode()).err().map(|error| error.to_string()),
            None => Some("you chose to play without storage".into()),
        };
        if failure.is_some() {
            lock(&self.0.unsaved).get_or_insert(draft);
        }
        *lock(&self.0.failure) = failure;
    }

    /// For a panic, which may have struck in the middle of a save.
    pub fn close_if_idle(&self) {
        if self.0.vault.try_lock().is_ok() && self.0.unsaved.try_lock().is_ok() {
            let _ = self.close();
        }
    }
}

fn is_herding(farm: Option<Res<Farm>>, pace: Res<Pace>) -> bool {
    !pace.is_still() && farm.is_some_and(|farm| farm.is_being_raided() && !farm.clock().held)
}

fn note_farm(farm: Res<Farm>, autosave: Res<Autosave>, absence: Res<Absence>) {
    autosave.note(&farm, absence.last_seen);
}

fn save_in_background(In(is_herding): In<bool>, autosave: Res<Autosave>, mut due: ResMut<SaveIsDue>) {
    let print_some = |draft: &mut Draft| draft.print_rabbits(RABBITS_PRINTED_A_FRAME);
    if is_herding && lock(&autosave.0.unsaved).as_mut().is_some_and(print_some) {
        return;
    }
    due.0 = false;
    let autosave = autosave.clone();
    IoTaskPool::get().spawn(async move { autosave.save() }).detach();
}

fn leave(
    (mut requests, mut closings): (MessageReader<Leave>, MessageReader<WindowCloseRequested>),
    autosave: Res<Autosave>,
    (mut farms, mut panel, mut screen): (ResMut<SavedFarms>, ResMut<Panel>, ResMut<NextState<Screen>>),
    mut exits: MessageWriter<AppExit>,
) {
    let Some(leave) = requests.read().copied().chain(closings.read().map(|_| Leave::Quit)).last() else {
        return;
    };
    autosave.save();
    match (leave, autosave.failure()) {
        (Leave::ToTitle, Some(_)) => {
            farms.complain(Trouble::Unsaved(Some(Leave::ToTitleUnsaved)), &mut panel)
        }
        (Leave::Quit, Some(_)) => farms.complain(Trouble::Unsaved(Some(Leave::QuitUnsaved)), &mut panel),
        (Leave::ToTitle | Leave::ToTitleUnsaved, _) => {
            autosave.abandon();
            screen.set(Screen::Title);
        }
        (Leave::Quit | Leave::QuitUnsaved, _) => drop(exits.write(AppExit::Success)),
    }
}
