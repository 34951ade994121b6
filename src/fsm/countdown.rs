//! A timer as a whole-number deadline, so that skipping time costs nothing and drifts nowhere.

use serde::{Deserialize, Serialize};

#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Countdown {
    pub ends_at: u64,
    pub length: u32,
}

impl Countdown {
    pub fn new(now: u64, length: u32) -> Self {
        Self { ends_at: now + u64::from(length), length }
    }

    pub fn is_over(self, now: u64) -> bool {
        now >= self.ends_at
    }

    pub fn left(self, now: u64) -> u64 {
        self.ends_at.saturating_sub(now)
    }

    /// From 0 at the start to 1 at the end.
    pub fn progress(self, now: u64) -> f32 {
        (1.0 - self.left(now) as f32 / self.length.max(1) as f32).max(0.0)
    }
}
