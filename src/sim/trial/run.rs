//! A run: every input of one attempt, which is enough to play it again.

use bevy::{math::U16Vec2, prelude::*};

use super::course::LONGEST_SECONDS;
use crate::sim::{TICKS_PER_SECOND, field::Field};

/// The hand is read on every second tick: 30 times a second.
pub const SAMPLE_TICKS: u32 = 2;
/// The circle's place is rounded to this many units.
const GRAIN: f32 = 2.0;
const MOST_INPUTS: usize = (LONGEST_SECONDS as u32 * TICKS_PER_SECOND / SAMPLE_TICKS) as usize;
/// Each input takes one byte in each of these: what the hand did, and the low and high bytes of its move.
const PLANES: usize = 5;
const HASH_BYTES: usize = 8;
pub(super) const MOST_BYTES: usize = HASH_BYTES + PLANES * MOST_INPUTS;

/// What the hand does for one sample. Live play and replay both go through this, so both are rounded alike.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Input {
    circle: Option<U16Vec2>,
    /// A tool is used where the circle is.
    tool: Option<u8>,
}

impl Input {
    /// `tool` is a place in the trial's list of them.
    pub fn new(circle: Option<Vec2>, tool: Option<u8>) -> Self {
        Self { circle: circle.map(|at| (at / GRAIN).round().as_u16vec2()), tool: circle.and(tool) }
    }

    pub fn circle(self, field: Field) -> Option<Vec2> {
        self.circle.map(|at| (at.as_vec2() * GRAIN).min(field.size() - 1.0))
    }

    pub fn tool(self) -> Option<usize> {
        self.tool.map(usize::from)
    }

    pub(super) fn without_tool(self) -> Self {
        Self { tool: None, ..self }
    }
}

#[derive(Clone, Debug, PartialEq)]
pub struct Run {
    pub inputs: Vec<Input>,
    /// What the trial ended on. A replay that ends on another was played by other rules.
    pub hash: u64,
}

impl Run {
    /// The input that is in force in this tick, counted from 0.
    pub fn input_at(&self, tick: u32) -> Option<Input> {
        self.inputs.get((tick / SAMPLE_TICKS) as usize).copied()
    }

    /// Where the circle was, between its samples.
    pub fn circle_at(&self, tick: f32, field: Field) -> Option<Vec2> {
        let [before, after] =
            [0, SAMPLE_TICKS].map(|later| self.input_at(tick as u32 + later)?.circle(field));
        Some(before?.lerp(after.or(before)?, (tick / SAMPLE_TICKS as f32).fract()))
    }

    /// Moves are small, so written like this they compress well.
    pub(super) fn to_bytes(&self) -> Vec<u8> {
        let (mut planes, mut last) = ([const { Vec::new() }; PLANES], U16Vec2::ZERO);
        for input in &self.inputs {
            let at = input.circle.unwrap_or(last);
            let [x, y] = at.wrapping_sub(last).to_array().map(|step| fold(step).to_le_bytes());
            let deed = input.circle.map_or(0, |_| input.tool.map_or(1, |tool| tool.saturating_add(2)));
            planes.iter_mut().zip([deed, x[0], y[0], x[1], y[1]]).for_each(|(plane, byte)| plane.push(byte));
            last = at;
        }
        [self.hash.to_le_bytes().to_vec(), planes.concat()].concat()
    }

    pub(super) fn from_bytes(bytes: &[u8]) -> Option<Self> {
        let (hash, planes) =
            bytes.split_first_chunk::<HASH_BYTES>().filter(|(_, rest)| rest.len() % PLANES == 0)?;
        let (count, mut at) = (planes.len() / PLANES, U16Vec2::ZERO);
        let read = |sample: usize| {
            let [deed, x_low, y_low, x_high, y_high] =
                std::array::from_fn(|plane| planes[plane * count + sample]);
            let step = [[x_low, x_high], [y_low, y_high]].map(|bytes| unfold(u16::from_le_bytes(bytes)));
            at = at.wrapping_add(step.into());
            Input { circle: (deed > 0).then_some(at), tool: deed.checked_sub(2) }
        };
        Some(Self { inputs: (0..count).map(read).collect(), hash: u64::from_le_bytes(*hash) })
    }
}

/// Counts 0, -1, 1, -2, 2 as 0, 1, 2, 3, 4, so that a small step either way has no high byte.
fn fold(step: u16) -> u16 {
    (step << 1) ^ (step >> 15).wrapping_neg()
}

fn unfold(folded: u16) -> u16 {
    (folded >> 1) ^ (folded & 1).wrapping_neg()
}
