//! A small synthesiser, which plays a piece one sample at a time as the sound card requests.

use std::{f32::consts::TAU, time::Duration};

use bevy::audio::{ChannelCount, Decodable, SampleRate, Source};
use rand::{RngExt, SeedableRng, rngs::Xoshiro128PlusPlus};

use super::score::{Note, Piece};

const RATE: f32 = 22_050.0;
/// Bevy's mixer takes the first 512 samples of any sound to be at 48 kHz, so those are silent.
const LEAD_IN: u32 = 512;
const RELEASE_SECONDS: f32 = 0.05;

pub struct Performance {
    piece: Piece,
    lead_in: u32,
    sample: u32,
    notes_started: usize,
    sounding: Vec<Sounding>,
    hiss: Xoshiro128PlusPlus,
}

struct Sounding {
    note: Note,
    age: f32,
    /// In turns of the fundamental.
    phase: f32,
    loudness: f32,
    filtered_hiss: f32,
}

impl Decodable for Piece {
    type Decoder = Performance;

    fn decoder(&self) -> Performance {
        Performance {
            piece: self.clone(),
            lead_in: LEAD_IN,
            sample: 0,
            notes_started: 0,
            sounding: Vec::new(),
            hiss: SeedableRng::seed_from_u64(0),
        }
    }
}

impl Iterator for Performance {
    type Item = f32;

    fn next(&mut self) -> Option<f32> {
        if self.lead_in > 0 {
            self.lead_in -= 1;
            return Some(0.0);
        }
        if self.sample as f32 >= self.piece.seconds * RATE {
            if self.piece.loops {
                (self.sample, self.notes_started) = (0, 0);
            } else if self.sounding.is_empty() {
                return None;
            }
        }
        while let Some(note) =
            self.piece.notes.get(self.notes_started).filter(|note| note.start * RATE <= self.sample as f32)
        {
            self.sounding.push(Sounding {
                note: note.clone(),
                age: 0.0,
                phase: 0.0,
                loudness: note.gain,
                filtered_hiss: 0.0,
            });
            self.notes_started += 1;
        }
        self.sample += 1;
        self.sounding.retain(|sounding| sounding.age < sounding.note.length + RELEASE_SECONDS);
        let hiss = self.hiss.random_range(-1.0..1.0);
        Some(self.sounding.iter_mut().map(|sounding| sounding.next_sample(hiss)).sum())
    }
}

impl Sounding {
    fn next_sample(&mut self, hiss: f32) -> f32 {
        let Note { hertz, length, instrument, .. } = &mut self.note;
        // Steps this small make a good enough exponential without calling one.
        *hertz *= 1.0 + instrument.slide / 12.0 * std::f32::consts::LN_2 / RATE;
        self.loudness *= 1.0 - 1.0 / (instrument.decay * RATE);
        self.phase += *hertz / RATE;
        self.age += 1.0 / RATE;
        let cutoff = TAU * *hertz / RATE;
        self.filtered_hiss += (hiss - self.filtered_hiss) * cutoff / (1.0 + cutoff);

        let tone: f32 = instrument
            .partials
            .iter()
            .map(|&(ratio, gain)| ((self.phase * ratio).fract() * TAU).sin() * gain)
            .sum();
        let envelope =
            (self.age / instrument.attack).min(1.0 - (self.age - *length) / RELEASE_SECONDS).clamp(0.0, 1.0);
        (tone + self.filtered_hiss * instrument.noise) * envelope * self.loudness
    }
}

impl Source for Performance {
    fn current_span_len(&self) -> Option<usize> {
        None
    }

    fn channels(&self) -> ChannelCount {
        ChannelCount::MIN
    }

    fn sample_rate(&self) -> SampleRate {
        SampleRate::new(RATE as u32).expect("it is not zero")
    }

    fn total_duration(&self) -> Option<Duration> {
        None
    }
}
