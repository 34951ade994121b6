//! `burrowfield bench`: the crowd workload, timed.

use std::io::Write;

use super::{Failure, Threads, print_json, with_progress};
use crate::bench::time_crowd;

/// Time the crowd workload
#[derive(clap::Args)]
pub struct Bench {
    /// How many rabbits
    #[arg(long, value_name = "N", default_value = "100000", value_parser = crate::play::parse_rabbits)]
    rabbits: u32,
    /// Ticks to time, after 300 that are not
    #[arg(long, value_name = "T", default_value = "600", value_parser = clap::value_parser!(u64).range(1..))]
    ticks: u64,
    #[command(flatten)]
    threads: Threads,
}

impl Bench {
    pub(super) fn execute(self, out: &mut impl Write) -> Result<(), Failure> {
        self.threads.start();
        print_json(out, &time_crowd(self.rabbits, self.ticks, with_progress))
    }
}
