//! The medals and best runs of the trials.
//!
//! Putting two sets together keeps the better of each, in any order. So every write first takes in what is
//! stored, and neither a second window nor an import can take a medal away.

use std::{collections::BTreeMap, io};

use serde::{Deserialize, Serialize};
use serde_json::Value;

use super::{SaveSlot, save::MOST_BYTES, without_byte_order_mark};
use crate::sim::trial::{Medal, Run};

/// It is written twice, so that one damaged copy loses nothing.
const COPIES: [&str; 2] = ["", ".spare"];
const MOST_MEDALS: usize = 10_000;
const DAILY: &str = "day-";

/// By the trial's name, or by [`Medals::key_for_day`].
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Medals(BTreeMap<String, Best>);

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Best {
    /// Kept apart from `ticks`, so that retuning a trial never takes one away.
    pub medal: Medal,
    pub ticks: u32,
    /// As a link has it.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    run: Option<String>,
}

impl Best {
    pub fn new(medal: Medal, ticks: u32, run: Option<&Run>) -> Self {
        Self { medal, ticks, run: run.map(Run::to_code) }
    }

    pub fn run(&self) -> Option<Run> {
        Run::from_code(self.run.as_ref()?).ok()
    }
}

impl Medals {
    pub fn key_for_day(day: u64) -> String {
        format!("{DAILY}{day}")
    }

    pub fn of(key: &str, best: Best) -> Self {
        Self(BTreeMap::from([(key.into(), best)]))
    }

    pub fn get(&self, key: &str) -> Option<&Best> {
        self.0.get(key)
    }

    pub fn count(&self) -> usize {
        self.0.len()
    }

    pub fn take_in(&mut self, others: Self) {
        for (key, other) in others.0 {
            let best = self.0.entry(key).or_insert_with(|| other.clone());
            let medal = best.medal.max(other.medal);
            *best = Best { medal, ..if other.ticks < best.ticks { other } else { best.clone() } };
        }
    }

    /// Reads the medals of a medals file or of an exported farm. `None` if it has none.
    pub fn decode(bytes: &[u8]) -> Result<Option<Self>, String> {
        #[derive(Deserialize)]
        struct Holder {
            medals: Option<Medals>,
        }
        if bytes.len() > MOST_BYTES {
            return Err("it is over the limit of 16 MB".into());
        }
        let holder: Holder = serde_json::from_slice(without_byte_order_mark(bytes))
            .map_err(|error| format!("its medals cannot be read ({error:.200})"))?;
        match holder.medals {
            Some(medals) if medals.count() > MOST_MEDALS => {
                Err("it is over the limit of 10,000 medals".into())
            }
            medals => Ok(medals),
        }
    }

    /// A file of its own, or the file of a saved farm with these added.
    pub fn encode(&self, beside: Option<&[u8]>) -> Vec<u8> {
        let mut file: Value =
            beside.map_or(Value::Null, |save| serde_json::from_slice(save).expect("a save is JSON"));
        file["medals"] = serde_json::to_value(self).expect("plain data");
        serde_json::to_vec(&file).expect("plain data")
    }

    /// Takes in what is stored. It returns each copy that cannot be read, and why.
    pub fn load(&mut self, slot: &SaveSlot) -> io::Result<Vec<(&'static str, String)>> {
        let mut refused = Vec::new();
        for copy in COPIES {
            match slot.read(copy)?.map(|bytes| Self::decode(&bytes)) {
                None => {}
                Some(Ok(Some(stored))) => self.take_in(stored),
                Some(Ok(None)) => refused.push((copy, "it holds no medals".into())),
                Some(Err(why)) => refused.push((copy, why)),
            }
        }
        Ok(refused)
    }

    /// A copy that cannot be read is put aside first. A day's trial keeps its ghost only for that day.
    pub fn store(&mut self, slot: &SaveSlot, today: u64) -> io::Result<()> {
        for (copy, _) in self.load(slot)? {
            let aside =
                (1..).map(|number: u32| format!(".refused-{number}")).find(|suffix| !slot.has(suffix));
            slot.copy(copy, &aside.expect("there is no end of numbers"))?;
        }
        let is_past = |key: &str| key.starts_with(DAILY) && key != Self::key_for_day(today);
        self.0.iter_mut().filter(|(key, _)| is_past(key)).for_each(|(_, best)| best.run = None);
        let bytes = self.encode(None);
        COPIES.into_iter().try_for_each(|copy| slot.write(copy, &bytes))
    }
}
