//! The player's medals, and keeping them stored.

use bevy::prelude::*;

use super::{Notice, SaveSlots};
use crate::storage::{Medals, SaveSlot, today};

pub(super) fn plugin(app: &mut App) {
    let (slot, mut medals) = (app.world().resource::<SaveSlots>().medals.clone(), Medals::default());
    // Storage that cannot be reached is reported when there is a medal to keep.
    if let Some((_, why)) = medals.load(&slot).unwrap_or_default().first() {
        let fate = if medals.count() > 0 { "The other copy was used" } else { "It will be kept aside" };
        app.world_mut()
            .write_message(Notice::warning(format!("A copy of medals.json is damaged: {why}. {fate}.")));
    }
    app.insert_resource(Cabinet { slot, medals });
}

#[derive(Resource, Deref)]
pub struct Cabinet {
    slot: SaveSlot,
    #[deref]
    medals: Medals,
}

impl Cabinet {
    /// Stores them at once. If that fails they still count for this visit, and it returns a warning.
    pub(super) fn add(&mut self, won: Medals) -> Option<Notice> {
        self.medals.take_in(won);
        // Firefox asks the player, so this waits until there is something to lose.
        #[cfg(target_arch = "wasm32")]
        if self.medals.count() >= 6 {
            crate::host::keep_storage();
        }
        let failure = self.medals.store(&self.slot, today()).err()?;
        Some(Notice::warning(format!(
            "Your medals are not saved: {failure}. Export them from the list of trials."
        )))
    }
}
