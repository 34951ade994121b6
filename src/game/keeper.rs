//! Autosave. The latest snapshot is always at hand, so a closing window or a hidden page can save it
//! without running another frame.

use std::{
    sync::{Arc, Mutex, MutexGuard, PoisonError},
    time::Duration,
};

use bevy::{prelude::*, tasks::IoTaskPool, time::common_conditions::on_real_timer};

use super::{Absence, Screen};
use crate::{
    sim::farm::Farm,
    storage::{Vault, save::Save},
};

const SAVE_EVERY: Duration = Duration::from_secs(10);

pub(super) fn plugin(app: &mut App) {
    app.add_systems(
        Last,
        (note_farm, save_in_background.run_if(on_real_timer(SAVE_EVERY)))
            .chain()
            .run_if(in_state(Screen::Farm))
            .run_if(|next: Res<NextState<Screen>>| matches!(*next, NextState::Unchanged)),
    );
    #[cfg(target_arch = "wasm32")]
    {
        let keeper = app.world().resource::<Keeper>().clone();
        crate::page::when_hidden(move || keeper.save());
    }
}

#[derive(Resource, Clone, Default)]
pub struct Keeper(Arc<Shared>);

/// Three locks, so that a frame never waits for a slow disk.
#[derive(Default)]
struct Shared {
    vault: Mutex<Option<Vault>>,
    unsaved: Mutex<Option<Save>>,
    failure: Mutex<Option<String>>,
}

fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

impl Keeper {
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
        *lock(&self.0.unsaved) = Some(Save { saved_at: at, farm: farm.snapshot() });
    }

    pub(super) fn save(&self) {
        let mut vault = lock(&self.0.vault);
        let Some(save) = lock(&self.0.unsaved).take() else { return };
        let failure = match vault.as_mut() {
            Some(vault) => vault.write(&save).err().map(|error| error.to_string()),
            None => Some("you chose to play without storage".into()),
        };
        if failure.is_some() {
            lock(&self.0.unsaved).get_or_insert(save);
        }
        *lock(&self.0.failure) = failure;
    }

    /// For a panic, which may have struck in the middle of a save.
    pub(super) fn save_if_idle(&self) {
        if self.0.vault.try_lock().is_ok() && self.0.unsaved.try_lock().is_ok() {
            self.save();
        }
    }

    pub(super) fn save_last_time(&self) {
        self.save();
        if let Some(failure) = self.failure() {
            eprintln!("Burrowfield could not save the farm: {failure}");
        }
    }
}

fn note_farm(farm: Res<Farm>, keeper: Res<Keeper>, absence: Res<Absence>) {
    keeper.note(&farm, absence.last_seen);
}

fn save_in_background(keeper: Res<Keeper>) {
    let keeper = keeper.clone();
    IoTaskPool::get().spawn(async move { keeper.save() }).detach();
}
