//! Bots that play the farm through the player's own commands, at a person's pace.
//!
//! A bot keeps nothing between ticks: it looks at the farm and acts. That is why a run can be split
//! across saves and still end on the same hash.

mod chaos;
mod chores;
mod herding;
mod plan;
mod session;
mod shopping;

use bevy::math::Vec2;
pub use session::{Outcome, Session};

use crate::sim::{
    Simulation,
    farm::{Farm, FarmCommand},
    tick::SECONDS_PER_TICK,
};

/// A bot looks and moves its hand every this many ticks, and acts three times a second.
const GLANCE_TICKS: u64 = 5;
const ACTION_TICKS: u64 = 20;
const HAND_SPEED: f32 = 1500.0;

#[derive(Clone, Copy, Debug, PartialEq, serde::Deserialize)]
#[serde(rename_all = "snake_case")]
#[cfg_attr(not(target_arch = "wasm32"), derive(clap::ValueEnum))]
pub enum Style {
    /// Farms well; through a raid, parks the circle on the crops.
    Farmer,
    /// Farms the same way; also herds and builds defences.
    Herder,
    /// Sends random commands, valid or not.
    Chaos,
}

/// What a bot does next.
#[derive(Clone, Copy, Debug, Default)]
pub struct Intent {
    /// Where the hand has to be first. `None` for what is done on a panel.
    pub at: Option<Vec2>,
    pub command: Option<FarmCommand>,
}

impl Style {
    /// The commands for this tick.
    pub fn play(self, farm: &Farm) -> Vec<FarmCommand> {
        let tick = farm.clock().tick;
        if !tick.is_multiple_of(GLANCE_TICKS) {
            return Vec::new();
        }
        let intent = match self {
            Self::Chaos => chaos::intent(farm),
            Self::Farmer => herding::guard(farm).unwrap_or_else(|| chores::next(farm, self)),
            Self::Herder => herding::herd(farm).unwrap_or_else(|| chores::next(farm, self)),
        };
        let hand = farm.raid_state().circle.unwrap_or(farm.field().size() / 2.0);
        let goal = intent.at.unwrap_or(hand).clamp(Vec2::ZERO, farm.field().size() - 1.0);
        let hand = hand.move_towards(goal, HAND_SPEED * SECONDS_PER_TICK * GLANCE_TICKS as f32);
        let action = intent.command.filter(|_| hand == goal && tick.is_multiple_of(ACTION_TICKS));
        let let_go = farm.clock().held.then_some(FarmCommand::Hold(false));
        [Some(FarmCommand::Circle(Some(hand))), let_go, action].into_iter().flatten().collect()
    }
}
