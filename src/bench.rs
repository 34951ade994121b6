//! Timing the crowd workload, for the command line and for the page.

use serde::Serialize;
use web_time::Instant;

use crate::sim::meadow::{Meadow, Workload};

#[derive(Debug, Serialize)]
pub struct Timing {
    pub rabbits: u32,
    pub ticks: u64,
    pub ms_per_tick: f64,
    pub carrots_eaten: u64,
    pub hash: String,
}

/// `count_to` counts the ticks out, and may show progress as it does.
pub fn time_crowd<I: Iterator>(rabbits: u32, ticks: u64, count_to: impl Fn(u64) -> I) -> Timing {
    let mut workload = Workload(Meadow::new(&Workload::scenario(rabbits)));
    count_to(Workload::WARM_UP_TICKS).for_each(|_| workload.tick());

    let (eaten_before, start) = (workload.0.pasture().carrots_eaten, Instant::now());
    count_to(ticks).for_each(|_| workload.tick());
    let ms_per_tick = (start.elapsed().as_secs_f64() * 1e7 / ticks as f64).round() / 1e4;
    let carrots_eaten = workload.0.pasture().carrots_eaten - eaten_before;
    Timing { rabbits, ticks, ms_per_tick, carrots_eaten, hash: workload.0.hash() }
}
