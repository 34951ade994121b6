//! The rules that keep a farm safe, whatever it is stored on.
//!
//! Beside the current save there are three earlier ones, and every farm that was ever replaced or refused.

use std::io;

use super::{
    Shelf,
    save::{Save, SaveError},
};

const CURRENT: &str = "";
/// The latest first.
const EARLIER: [&str; 3] = [".earlier-1", ".earlier-2", ".earlier-3"];
/// One save in this many is also kept as an earlier one, so those reach back minutes and not seconds.
const KEEP_EVERY: u32 = 6;

/// The only writer of one farm, for as long as it lives.
pub struct Vault {
    shelf: Shelf,
    /// The current save is known to be this session's own farm, so it may be written over.
    is_ours: bool,
    saves: u32,
}

pub enum Found {
    Nothing { last_good: Option<Box<Save>> },
    Farm(Box<Save>),
    Refused { why: SaveError, last_good: Option<Box<Save>> },
}

#[derive(Debug, thiserror::Error)]
pub enum VaultError {
    #[error("this farm is open in another window or tab")]
    InUse,
    #[error("{0}")]
    Storage(#[from] io::Error),
}

impl Vault {
    pub fn open(mut shelf: Shelf) -> Result<Self, VaultError> {
        if shelf.lock()? { Ok(Self { shelf, is_ours: false, saves: 0 }) } else { Err(VaultError::InUse) }
    }

    pub fn load(&mut self) -> Result<Found, VaultError> {
        let found = match self.shelf.read(CURRENT)?.map(|bytes| Save::decode(&bytes)) {
            None => Found::Nothing { last_good: self.last_good() },
            Some(Ok(save)) => Found::Farm(Box::new(save)),
            Some(Err(why)) => Found::Refused { why, last_good: self.last_good() },
        };
        self.is_ours = matches!(found, Found::Farm(_));
        Ok(found)
    }

    pub fn holds_farm(shelf: &Shelf) -> bool {
        shelf.has(CURRENT)
    }

    /// The farms that were put aside for others, the latest first.
    pub fn replaced(shelf: &Shelf) -> Vec<Save> {
        let used = (1..).map(kept).take_while(|slot| shelf.has(slot));
        let mut farms: Vec<_> = used.filter_map(|slot| read_good(shelf, &slot)).map(|save| *save).collect();
        farms.reverse();
        farms
    }

    /// Unless the current save was loaded, or written, by this vault, it is put aside first.
    pub fn write(&mut self, save: &Save) -> Result<(), VaultError> {
        if !self.shelf.lock()? {
            return Err(VaultError::InUse);
        }
        if !self.is_ours {
            self.put_aside()?;
        }
        let bytes = save.encode();
        self.shelf.write(CURRENT, &bytes)?;
        self.is_ours = true;
        if self.saves.is_multiple_of(KEEP_EVERY) {
            // The farm is saved by now, so failing to keep a spare is not a failed save.
            for (newer, older) in [(1, 2), (0, 1)] {
                let _ = self.shelf.copy(EARLIER[newer], EARLIER[older]);
            }
            let _ = self.shelf.write(EARLIER[0], &bytes);
        }
        self.saves += 1;
        Ok(())
    }

    /// Keeps the current save. If that is not a good one, the earlier saves are all that is left of its
    /// farm and are about to be written over, so the last of those is kept too.
    fn put_aside(&self) -> io::Result<()> {
        let is_good = |slot: &&str| read_good(&self.shelf, slot).is_some();
        let rescued = EARLIER.into_iter().filter(|_| !is_good(&CURRENT)).find(is_good);
        let slots = self.shelf.has(CURRENT).then_some(CURRENT).into_iter().chain(rescued);
        let free = (1..).map(kept).filter(|slot| !self.shelf.has(slot));
        slots.zip(free).try_for_each(|(slot, free)| self.shelf.copy(slot, &free))
    }

    fn last_good(&self) -> Option<Box<Save>> {
        EARLIER.iter().find_map(|slot| read_good(&self.shelf, slot))
    }
}

fn read_good(shelf: &Shelf, slot: &str) -> Option<Box<Save>> {
    Save::decode(&shelf.read(slot).ok()??).ok().map(Box::new)
}

fn kept(number: u32) -> String {
    format!(".kept-{number}")
}
