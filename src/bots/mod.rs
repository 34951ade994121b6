//! Bots that play the farm through the player's own commands, at a person's pace.
//!
//! A bot keeps nothing between ticks: it looks at the farm and acts. That is why a run can be split
//! across saves and still end on the same hash.

mod ambition;
mod chaos;
mod chores;
mod herding;
mod herds;
mod plan;
mod session;
mod shopping;
mod tool_use;
mod trials;

use bevy::math::Vec2;
pub use herding::Hand;
pub use session::{Outcome, Session};
pub use trials::Triallist;

use crate::sim::{
    Simulation,
    farm::{Farm, FarmCommand},
    tick::SECONDS_PER_TICK,
};

/// A bot looks and moves its hand every this many ticks, and acts three times a second.
const GLANCE_TICKS: u64 = 5;
const ACTION_TICKS: u64 = 20;
/// In a raid it does nothing else, and looks more often.
const RAID_GLANCE_TICKS: u64 = 2;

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

#[derive(Clone, Copy, Debug)]
pub struct Bot {
    pub style: Style,
    /// Only a herder uses it.
    pub hand: Hand,
    /// The projects that it builds first, by name.
    pub wishes: &'static [&'static str],
}

impl From<Style> for Bot {
    fn from(style: Style) -> Self {
        Self { style, hand: Hand::default(), wishes: &[] }
    }
}

impl Bot {
    pub fn herder(hand: Hand) -> Self {
        Self { hand, ..Style::Herder.into() }
    }

    /// The commands for this tick.
    pub fn play(self, farm: &Farm) -> Vec<FarmCommand> {
        let Self { style, hand, .. } = self;
        let tick = farm.clock().tick;
        let is_herding = style == Style::Herder && farm.is_being_raided();
        let glance = if is_herding { RAID_GLANCE_TICKS } else { GLANCE_TICKS };
        if !tick.is_multiple_of(glance) {
            return Vec::new();
        }
        let intent = match style {
            Style::Chaos => chaos::intent(farm),
            Style::Farmer => herding::guard(farm).unwrap_or_else(|| chores::next(farm, self)),
            Style::Herder if is_herding => hand.intent(farm),
            Style::Herder => herding::herd_a_stray(farm).unwrap_or_else(|| chores::next(farm, self)),
        };
        let speed = if is_herding { hand } else { Hand::default() }.speed();
        let from = farm.raid_state().circle.unwrap_or(farm.field().size() / 2.0);
        let goal = intent.at.unwrap_or(from).clamp(Vec2::ZERO, farm.field().size() - 1.0);
        let to = from.move_towards(goal, speed * SECONDS_PER_TICK * glance as f32);
        // The other hand is on the tools' keys.
        let action =
            intent.command.filter(|_| to == goal && (is_herding || tick.is_multiple_of(ACTION_TICKS)));
        let circle = FarmCommand::Circle((!is_herding || intent.at.is_some()).then_some(to));
        let let_go = farm.clock().held.then_some(FarmCommand::Hold(false));
        [Some(circle), let_go, action].into_iter().flatten().collect()
    }
}
