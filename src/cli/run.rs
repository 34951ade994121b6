//! `burrowfield run`: a scenario without a window.

use std::{io::Write, path::PathBuf};

use bevy::{
    math::Vec2,
    platform::collections::{HashMap, HashSet},
};
use serde::Serialize;

use super::{Failure, Threads, print_json, read_scenario, with_progress};
use crate::{
    fsm::{Edge, StateEnum, Transition},
    sim::{Simulation, meadow::Meadow, rabbit::Rabbit},
};

/// Run a scenario file, and print how it ended
#[derive(clap::Args)]
pub struct Run {
    /// The scenario, in TOML
    file: PathBuf,
    /// Run this many ticks, whatever the file says
    #[arg(long, value_name = "N")]
    ticks: Option<u64>,
    /// First print a line for each transition
    #[arg(long)]
    trace: bool,
    /// Add every rabbit's state and place to the summary
    #[arg(long)]
    positions: bool,
    #[command(flatten)]
    threads: Threads,
}

#[derive(Serialize)]
struct TraceLine {
    tick: u64,
    rabbit: u32,
    from: &'static str,
    to: &'static str,
    reason: &'static str,
    at: Vec2,
}

#[derive(Serialize)]
struct Summary {
    tick: u64,
    states: Census,
    carrots: usize,
    carrots_eaten: u64,
    hash: String,
    #[serde(skip_serializing_if = "Option::is_none")]
    rabbits: Option<Vec<Position>>,
}

#[derive(Serialize)]
#[serde(rename_all = "PascalCase")]
struct Census {
    wander: usize,
    seek: usize,
    eat: usize,
    flee: usize,
}

#[derive(Serialize)]
struct Position {
    state: &'static str,
    at: Vec2,
}

impl Run {
    pub(super) fn execute(self, out: &mut impl Write) -> Result<(), Failure> {
        let scenario = read_scenario(&self.file)?;
        self.threads.start();
        let mut meadow = Meadow::new(&scenario);
        for _ in with_progress(self.ticks.unwrap_or(scenario.ticks)) {
            if self.trace { trace_tick(&mut meadow, out)? } else { meadow.tick() }
        }
        let ([wander, seek, eat, flee], pasture) = (meadow.census(), meadow.pasture());
        let positions = || {
            meadow
                .rabbits()
                .into_iter()
                .map(|(_, rabbit, state)| Position { state: state.name(), at: rabbit.at })
        };
        let summary = Summary {
            tick: pasture.tick,
            states: Census { wander, seek, eat, flee },
            carrots: pasture.carrots.count(),
            carrots_eaten: pasture.carrots_eaten,
            hash: meadow.hash(),
            rabbits: self.positions.then(|| positions().collect()),
        };
        print_json(out, &summary)
    }
}

/// A rabbit moves on in the tick that it changes state, so the places are noted first.
fn trace_tick(meadow: &mut Meadow, out: &mut impl Write) -> Result<(), Failure> {
    let rabbits = <dyn Simulation>::each::<Rabbit>(meadow);
    let before: Vec<_> = rabbits.map(|(_, rabbit)| (rabbit.id, rabbit.at)).collect();
    meadow.tick();
    let changed: HashSet<_> = meadow.transitions().iter().map(|transition| transition.id).collect();
    let places: HashMap<_, _> = before.into_iter().filter(|(id, _)| changed.contains(id)).collect();
    let tick = meadow.pasture().tick;
    let mut transitions = meadow.transitions().to_vec();
    transitions.sort_by_key(|transition| transition.id);
    transitions.iter().try_for_each(|&Transition { id, edge: &Edge { from, to, reason, .. }, .. }| {
        print_json(out, &TraceLine { tick, rabbit: id, from, to, reason, at: places[&id] })
    })
}
