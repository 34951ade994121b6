//! The save format, which is the same on every platform. `docs/saves.md` describes it.

use serde::{Deserialize, Serialize};
use serde_json::Value;
use xxhash_rust::xxh3::xxh3_64;

use super::migrate;
use crate::sim::{TICKS_PER_SECOND, farm::Snapshot};

pub const FORMAT: u64 = 2;
pub const MOST_BYTES: usize = 16_000_000;

#[derive(Clone, Debug)]
pub struct Save {
    /// Milliseconds since 1970.
    pub saved_at: u64,
    pub farm: Snapshot,
}

#[derive(Deserialize)]
struct Envelope {
    saved_at: u64,
    checksum: String,
    farm: Value,
}

#[derive(Debug, thiserror::Error)]
pub enum SaveError {
    #[error("it is over the limit of 16 MB for a save")]
    TooLarge,
    #[error("it is empty or cut off")]
    CutOff,
    #[error("it is damaged, or is not a Burrowfield save ({0:.200})")]
    Damaged(String),
    #[error("it was saved by a newer Burrowfield (format {0}; this one reads format {FORMAT})")]
    Newer(u64),
    #[error("it cannot be a real farm: {0}")]
    Impossible(String),
}

impl From<serde_json::Error> for SaveError {
    fn from(error: serde_json::Error) -> Self {
        if error.is_eof() { Self::CutOff } else { Self::Damaged(error.to_string()) }
    }
}

impl Save {
    pub fn encode(&self) -> Vec<u8> {
        Draft::from(self.clone()).encode()
    }

    pub fn decode(bytes: &[u8]) -> Result<Self, SaveError> {
        if bytes.len() > MOST_BYTES {
            return Err(SaveError::TooLarge);
        }
        let bytes = super::without_byte_order_mark(bytes);
        let format = format_of(bytes)?;
        match format {
            1..=FORMAT => {}
            0 => return Err(SaveError::Damaged("there is no format 0".into())),
            newer => return Err(SaveError::Newer(newer)),
        }
        let mut envelope: Envelope = serde_json::from_slice(bytes)?;
        if envelope.checksum != checksum(&plain_text(&mut envelope.farm)) {
            return Err(SaveError::Damaged("the farm does not match its checksum".into()));
        }
        if format == 1 {
            migrate::from_format_1(&mut envelope.farm)
                .ok_or(SaveError::Damaged("it is not a whole farm of format 1".into()))?;
        }
        let farm: Snapshot = serde_json::from_value(envelope.farm)?;
        farm.check().map_err(SaveError::Impossible)?;
        Ok(Self { saved_at: envelope.saved_at, farm })
    }
}

/// A save on its way to being a file. A raid's rabbits are most of it, and can be printed a few at a time.
pub struct Draft {
    save: Save,
    printed: Vec<String>,
}

impl From<Save> for Draft {
    fn from(save: Save) -> Self {
        Self { save, printed: Vec::new() }
    }
}

impl Draft {
    /// Says whether there are more to print.
    pub fn print_rabbits(&mut self, most: usize) -> bool {
        let rabbits = &self.save.farm.rabbits;
        let next = rabbits.iter().skip(self.printed.len()).take(most);
        self.printed.extend(next.map(|rabbit| plain_text(&mut to_value(rabbit))));
        self.printed.len() < rabbits.len()
    }

    pub fn encode(&mut self) -> Vec<u8> {
        self.print_rabbits(usize::MAX);
        self.save.farm.rabbits.clear();
        let Value::Object(fields) = to_value(&self.save.farm) else { unreachable!("a snapshot is a struct") };
        let print = |(name, mut value): (String, Value)| match name.as_str() {
            "rabbits" => format!(r#""{name}":[{}]"#, self.printed.join(",")),
            _ => format!(r#""{name}":{}"#, plain_text(&mut value)),
        };
        let fields: Vec<_> = fields.into_iter().map(print).collect();
        envelope(self.save.saved_at, &format!("{{{}}}", fields.join(",")))
    }
}

fn to_value(part: &impl Serialize) -> Value {
    serde_json::to_value(part).expect("plain data")
}

/// It is read alone, because a newer format may have changed everything else.
pub fn format_of(bytes: &[u8]) -> Result<u64, SaveError> {
    #[derive(Deserialize)]
    struct Version {
        format: u64,
    }
    Ok(serde_json::from_slice::<Version>(super::without_byte_order_mark(bytes))?.format)
}

/// Wraps a farm, as JSON, in the envelope of a save file.
pub fn seal(saved_at: u64, mut farm: Value) -> Vec<u8> {
    envelope(saved_at, &plain_text(&mut farm))
}

/// Put together by hand, so that the farm is printed only once: a browser saves in the middle of play.
fn envelope(saved_at: u64, farm: &str) -> Vec<u8> {
    format!(r#"{{"format":{FORMAT},"saved_at":{saved_at},"checksum":"{}","farm":{farm}}}"#, checksum(farm))
        .into()
}

fn checksum(text: &str) -> String {
    format!("{:016x}", xxh3_64(text.as_bytes()))
}

/// A `Value` prints with sorted keys and no spaces, so reformatting a file does not change this.
fn plain_text(farm: &mut Value) -> String {
    drop_decimal_zeros(farm);
    serde_json::to_string(farm).expect("plain data")
}

/// Many tools rewrite `1.0` as `1`.
fn drop_decimal_zeros(value: &mut Value) {
    match value {
        Value::Array(items) => items.iter_mut().for_each(drop_decimal_zeros),
        Value::Object(fields) => fields.values_mut().for_each(drop_decimal_zeros),
        Value::Number(number) if number.is_f64() => {
            if let Some(whole) = number.as_f64().filter(|&decimal| decimal as i64 as f64 == decimal) {
                *value = (whole as i64).into();
            }
        }
        _ => {}
    }
}

/// The ticks between two readings of the wall clock. A clock that was set back gives none.
pub fn ticks_between(then: u64, now: u64) -> u64 {
    now.saturating_sub(then).saturating_mul(TICKS_PER_SECOND.into()) / 1000
}
