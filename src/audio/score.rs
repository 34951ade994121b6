//! Reading `assets/sound/` into lists of notes. `docs/sound.md` describes the files.

use std::{collections::BTreeMap, sync::Arc};

use bevy::prelude::*;
use serde::Deserialize;

use crate::{asset_text::asset_text, sim::toml_text};

#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct Instrument {
    /// Frequency ratios and their gains.
    pub partials: Vec<(f32, f32)>,
    #[serde(default)]
    pub noise: f32,
    pub attack: f32,
    pub decay: f32,
    /// In semitones a second.
    #[serde(default)]
    pub slide: f32,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Score {
    step: f32,
    voices: Vec<Voice>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Voice {
    instrument: String,
    gain: f32,
    notes: String,
}

#[derive(Clone, Debug)]
pub(super) struct Note {
    pub start: f32,
    pub length: f32,
    pub hertz: f32,
    pub gain: f32,
    pub instrument: Arc<Instrument>,
}

#[derive(Asset, TypePath, Clone, Debug)]
pub struct Piece {
    /// In order of starting.
    pub(super) notes: Arc<[Note]>,
    pub(super) seconds: f32,
    pub loops: bool,
}

pub fn pieces() -> Result<BTreeMap<String, Piece>> {
    let instruments: BTreeMap<String, Instrument> = toml_text::parse(asset_text!("sound/instruments.toml"))?;
    let instruments =
        instruments.into_iter().map(|(name, instrument)| (name, Arc::new(instrument))).collect();
    let mut pieces = BTreeMap::new();
    for (text, loops) in [(asset_text!("sound/cues.toml"), false), (asset_text!("sound/tunes.toml"), true)] {
        for (name, score) in toml_text::parse::<BTreeMap<String, Score>>(text)? {
            let piece =
                score.arrange(&instruments, loops).map_err(|cause| format!("sound `{name}`: {cause}"))?;
            pieces.insert(name, piece);
        }
    }
    Ok(pieces)
}

impl Score {
    fn arrange(&self, instruments: &BTreeMap<String, Arc<Instrument>>, loops: bool) -> Result<Piece, String> {
        let (mut notes, mut seconds) = (Vec::<Note>::new(), 0.0_f32);
        for Voice { instrument, gain, notes: text } in &self.voices {
            let instrument =
                instruments.get(instrument).ok_or(format!("there is no instrument called `{instrument}`"))?;
            for (step, word) in text.split_whitespace().filter(|&word| word != "|").enumerate() {
                let start = step as f32 * self.step;
                seconds = seconds.max(start + self.step);
                match (word, notes.last_mut()) {
                    (".", _) => {}
                    ("-", Some(held)) => held.length += self.step,
                    _ => {
                        let hertz = hertz_of(word).ok_or(format!("`{word}` is not a note"))?;
                        notes.push(Note {
                            start,
                            length: self.step,
                            hertz,
                            gain: *gain,
                            instrument: instrument.clone(),
                        });
                    }
                }
            }
        }
        notes.sort_by(|a, b| a.start.total_cmp(&b.start));
        Ok(Piece { notes: notes.into(), seconds, loops })
    }
}

fn hertz_of(word: &str) -> Option<f32> {
    const NAMES: [&str; 12] = ["C", "C#", "D", "D#", "E", "F", "F#", "G", "G#", "A", "A#", "B"];
    let (name, octave) = word.split_at(word.find(|letter: char| letter.is_ascii_digit())?);
    let from_a4 = NAMES.iter().position(|&known| known == name)? as f32 - 9.0
        + 12.0 * (octave.parse::<f32>().ok()? - 4.0);
    Some(440.0 * (from_a4 / 12.0).exp2())
}
