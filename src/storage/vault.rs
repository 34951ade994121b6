//! The rules that keep a farm safe, whatever it is stored on.
//!
//! Beside the current save there are three earlier ones, and every farm that was ever replaced or refused.

use std::io;

use super::{
    Claim, Lock, SaveSlot,
    save::{Save, SaveError},
};

const CURRENT: &str = "";
/// The latest first.
const EARLIER: [&str; 3] = [".earlier-1", ".earlier-2", ".earlier-3"];
/// One save in this many is also kept as an earlier one, so those reach back minutes and not seconds.
const KEEP_EVERY: u32 = 6;
const KEPT: &str = ".kept-";

/// The only writer of one farm, for as long as it lives.
pub struct Vault {
    slot: SaveSlot,
    /// `None` where nothing can be written. The farm can still be read.
    lock: Option<Lock>,
    /// The current save is known to be this session's own farm, so it may be written over.
    is_ours: bool,
    saves: u32,
}

pub enum Found {
    Nothing { last_good: Option<Box<Save>> },
    Farm(Box<Save>),
    Refused { why: SaveError, last_good: Option<Box<Save>> },
}

/// A save that was put aside for another.
pub struct Kept {
    pub number: u64,
    pub save: Result<Save, String>,
}

#[derive(Debug, thiserror::Error)]
pub enum VaultError {
    #[error("this farm is open in another window or tab")]
    InUse,
    #[error("it is not yet known whether another tab has this farm")]
    Unanswered,
    #[error("{0}")]
    Storage(#[from] io::Error),
}

impl Vault {
    pub fn open(slot: SaveSlot) -> Result<Self, VaultError> {
        let mut vault = Self { slot, lock: None, is_ours: false, saves: 0 };
        match vault.claim() {
            Ok(()) | Err(VaultError::Storage(_)) => Ok(vault),
            Err(error) => Err(error),
        }
    }

    /// Makes sure that this is the farm's only writer.
    pub fn claim(&mut self) -> Result<(), VaultError> {
        if self.lock.is_none() {
            match self.slot.claim()? {
                Claim::Mine(lock) => self.lock = Some(lock),
                Claim::Taken => return Err(VaultError::InUse),
                Claim::Unanswered => return Err(VaultError::Unanswered),
            }
        }
        Ok(())
    }

    pub fn load(&mut self) -> Result<Found, VaultError> {
        let found = match self.slot.read(CURRENT)?.map(|bytes| Save::decode(&bytes)) {
            None => Found::Nothing { last_good: self.last_good() },
            Some(Ok(save)) => Found::Farm(Box::new(save)),
            Some(Err(why)) => Found::Refused { why, last_good: self.last_good() },
        };
        // Without the lock, somebody else may write before this vault first can.
        self.is_ours = matches!(found, Found::Farm(_)) && self.lock.is_some();
        Ok(found)
    }

    pub fn holds_farm(slot: &SaveSlot) -> bool {
        slot.has(CURRENT)
    }

    /// The latest first.
    pub fn kept(slot: &SaveSlot) -> Vec<Kept> {
        let open = |number| Kept { number, save: read(slot, &kept(number)) };
        kept_numbers(slot).into_iter().rev().map(open).collect()
    }

    pub fn forget(slot: &SaveSlot, number: u64) -> io::Result<()> {
        slot.remove(&kept(number))
    }

    /// Unless the current save was loaded, or written, by this vault, it is put aside first.
    pub fn write(&mut self, save: &Save) -> Result<(), VaultError> {
        self.write_encoded(&save.encode())
    }

    pub fn write_encoded(&mut self, bytes: &[u8]) -> Result<(), VaultError> {
        self.store(bytes, !self.is_ours)
    }

    /// Puts the current save aside, and this one in its place. If either fails, nothing has changed.
    pub fn replace(&mut self, save: &Save) -> Result<(), VaultError> {
        self.store(&save.encode(), true)
    }

    fn store(&mut self, bytes: &[u8], puts_aside: bool) -> Result<(), VaultError> {
        self.claim()?;
        let copies = if puts_aside { self.worth_keeping() } else { Vec::new() };
        let copied = copies.iter().try_for_each(|(from, to)| self.slot.copy(from, to));
        if let Err(error) = copied.and_then(|()| self.slot.write(CURRENT, bytes)) {
            copies.iter().for_each(|(_, copy)| drop(self.slot.remove(copy)));
            return Err(error.into());
        }
        (self.is_ours, self.saves) = (true, if puts_aside { 0 } else { self.saves });
        if self.saves.is_multiple_of(KEEP_EVERY) {
            // The farm is saved by now, so failing to keep a spare is not a failed save.
            for (newer, older) in [(1, 2), (0, 1)] {
                let _ = self.slot.copy(EARLIER[newer], EARLIER[older]);
            }
            let _ = self.slot.write(EARLIER[0], bytes);
        }
        self.saves += 1;
        Ok(())
    }

    /// The current save, and where to keep it. If that is not a good one, the earlier saves are all that
    /// is left of its farm and are about to be written over, so the last of those is kept too.
    fn worth_keeping(&self) -> Vec<(&'static str, String)> {
        let is_good = |suffix: &&str| read(&self.slot, suffix).is_ok();
        let rescued = EARLIER.into_iter().filter(|_| !is_good(&CURRENT)).find(is_good);
        let suffixes = self.slot.has(CURRENT).then_some(CURRENT).into_iter().chain(rescued);
        let latest = kept_numbers(&self.slot).pop().unwrap_or(0);
        let unused = (latest + 1..).map(kept).filter(|suffix| !self.slot.has(suffix));
        suffixes.zip(unused).collect()
    }

    fn last_good(&self) -> Option<Box<Save>> {
        EARLIER.iter().find_map(|suffix| read(&self.slot, suffix).ok()).map(Box::new)
    }
}

fn read(slot: &SaveSlot, suffix: &str) -> Result<Save, String> {
    let bytes = slot.read(suffix).map_err(|error| error.to_string())?;
    Save::decode(&bytes.unwrap_or_default()).map_err(|why| why.to_string())
}

fn kept(number: u64) -> String {
    format!("{KEPT}{number}")
}

/// From the least up. Any of them may have been deleted.
fn kept_numbers(slot: &SaveSlot) -> Vec<u64> {
    let number_in = |suffix: String| suffix.strip_prefix(KEPT)?.parse::<u32>().ok().map(u64::from);
    let mut numbers: Vec<_> = slot.suffixes().into_iter().filter_map(number_in).collect();
    numbers.sort_unstable();
    numbers
}
