//! Earning, carrying and using tools. What each does is with what it acts on: walls, meals, threats or the dog.

use std::collections::BTreeMap;

use bevy::prelude::*;
use serde::{Deserialize, Serialize};

use super::RaidState;
use crate::sim::{
    base::{Clock, Estate, Refusal, Report, Reports, TILE, Tile, map::tile_at},
    content::{Design, Effect, HerdingTool, Id, Perk, Role},
    field::Field,
    tick::after,
    units::{Land, Unit, kinds::Plant},
};

fn hands(estate: &Estate) -> usize {
    (2.0 + estate.perk(Perk::ThirdHand) - estate.perk_cost(Perk::LoneLantern)) as usize
}

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Toolbelt {
    pub owned: Vec<Id<HerdingTool>>,
    /// The latest choice first.
    pub chosen: Vec<Id<HerdingTool>>,
    /// For each that has ever been used: when it last was, and when it is ready again.
    pub used: BTreeMap<Id<HerdingTool>, (u64, u64)>,
    pub at_work: Vec<AtWork>,
}

#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub struct AtWork {
    pub tool: Id<HerdingTool>,
    pub at: Vec2,
    /// A gate runs up and down the field, or else across it.
    pub upright: bool,
    pub since: u64,
    pub until: u64,
}

impl AtWork {
    pub fn reach(&self, estate: &Estate) -> f32 {
        let wider = if self.tool.effect == Effect::Circle { estate.perk(Perk::TwinMoons) } else { 0.0 };
        self.tool.reach * (1.0 + wider)
    }

    /// The tiles that a gate here shuts, from its post.
    pub fn gate_tiles(&self) -> impl Iterator<Item = Tile> + use<> {
        let (middle, half) = (tile_at(self.at), (self.tool.reach / TILE) as i32);
        let along = if self.upright { IVec2::Y } else { IVec2::X };
        (-half..=half).map(move |step| middle + along * step)
    }
}

impl Toolbelt {
    /// In the order in which they were earned, so that a tool keeps its key.
    pub fn carried(&self, estate: &Estate) -> Vec<Id<HerdingTool>> {
        let hands = hands(estate);
        let is_carried = |tool: &Id<HerdingTool>| self.chosen.iter().take(hands).any(|chosen| chosen == tool);
        self.owned.iter().copied().filter(is_carried).collect()
    }

    /// From 0 just after it was used, to 1.
    pub fn readiness(&self, tool: Id<HerdingTool>, now: u64) -> f32 {
        let waiting = self.used.get(&tool).filter(|&&(_, ready_at)| now < ready_at);
        waiting.map_or(1.0, |&(since, ready_at)| now.saturating_sub(since) as f32 / (ready_at - since) as f32)
    }

    pub fn working(&self, effect: Effect) -> impl Iterator<Item = &AtWork> {
        self.at_work.iter().filter(move |work| work.tool.effect == effect)
    }

    /// A gate lies across the way to the `crops`.
    pub(in crate::sim) fn set_to_work(
        &mut self,
        tool: Id<HerdingTool>,
        at: Vec2,
        crops: impl Iterator<Item = Tile>,
        now: u64,
        (lasts, cooldown): (f32, f32),
    ) -> Report {
        let to_crops: IVec2 = crops.map(|tile| tile - tile_at(at)).sum();
        let upright = to_crops.x.abs() >= to_crops.y.abs();
        self.at_work.push(AtWork { tool, at, upright, since: now, until: after(now, lasts) });
        self.used.insert(tool, (now, after(now, cooldown.max(1.0))));
        Report::ToolUsed { at, tool }
    }

    fn choose(&mut self, tool: Id<HerdingTool>) {
        self.chosen.retain(|&chosen| chosen != tool);
        self.chosen.insert(0, tool);
    }

    /// Hands over all that are due by this day. The newest is carried, so that it gets tried.
    pub(super) fn earn(&mut self, day: u32) -> Vec<Id<HerdingTool>> {
        let due: Vec<_> =
            Id::<HerdingTool>::all().filter(|tool| tool.day <= day && !self.owned.contains(tool)).collect();
        self.owned.extend(&due);
        due.iter().for_each(|&tool| self.choose(tool));
        due
    }

    pub(super) fn is_possible(&self, latest: u64, field: Field) -> bool {
        self.at_work.len().max(self.owned.len()).max(self.chosen.len()) <= 100
            && self
                .at_work
                .iter()
                .all(|work| field.contains(work.at) && work.since < work.until && work.until <= latest)
            && self.used.values().all(|&(since, ready_at)| since < ready_at && ready_at <= latest)
    }
}

pub fn carry(In(tool): In<Id<HerdingTool>>, mut state: ResMut<RaidState>) -> Result<(), Refusal> {
    if !state.tools.owned.contains(&tool) {
        return Err(Refusal::NoTool);
    }
    state.tools.choose(tool);
    Ok(())
}

pub fn use_tool(
    In((tool, at)): In<(Id<HerdingTool>, Vec2)>,
    plots: Query<&Unit, With<Plant>>,
    (clock, estate, land): (Res<Clock>, Res<Estate>, Res<Land>),
    (mut state, mut reports): (ResMut<RaidState>, ResMut<Reports>),
) -> Result<(), Refusal> {
    let now = clock.daylight;
    match () {
        () if !state.tools.carried(&estate).contains(&tool) => return Err(Refusal::NoTool),
        () if state.raid.is_none() => return Err(Refusal::OnlyInARaid),
        () if state.tools.readiness(tool, now) < 1.0 => return Err(Refusal::NotReady),
        () if !land.map().field().contains(at) || !at.is_finite() => return Err(Refusal::OffTheLand),
        () if tool.effect == Effect::Whistle && land.owned(Design::with_role(Role::Kennel)) == 0 => {
            return Err(Refusal::NoDog);
        }
        () => {}
    }
    let longer = match tool.effect {
        Effect::Carrot => estate.perk(Perk::CarrotCake),
        Effect::Tunnel => estate.perk(Perk::WideTunnel),
        _ => 0.0,
    };
    let lasts = tool.seconds * (1.0 + longer - estate.perk_cost(Perk::ShortFuse));
    let cooldown =
        tool.cooldown * (1.0 - estate.perk(Perk::ShortFuse)) * (1.0 - estate.perk(Perk::LoneLantern));
    let crops = plots.iter().filter_map(Unit::tile);
    reports.push(state.tools.set_to_work(tool, at, crops, now, (lasts, cooldown)));
    Ok(())
}

pub(super) fn clear_away(mut state: ResMut<RaidState>, clock: Res<Clock>) {
    let is_raid = state.raid.is_some();
    state.tools.at_work.retain(|work| is_raid && work.until > clock.daylight);
}
