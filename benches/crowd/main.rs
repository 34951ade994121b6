//! `burrowfield bench` against plain arrays, thread for thread: `cargo bench --bench crowd [-- RABBITS…]`.

mod arrays;

use std::{env, process::Command};

use serde_json::Value;

#[global_allocator]
static ALLOCATOR: mimalloc::MiMalloc = mimalloc::MiMalloc;

const ROUNDS: usize = 5;

fn main() {
    let asked: Vec<u32> = env::args().filter_map(|argument| argument.parse().ok()).collect();
    println!("| Rabbits | Threads | Burrowfield | Arrays | Times as fast | Carrots eaten, against arrays |");
    println!("|---|---|---|---|---|---|");
    for rabbits in if asked.is_empty() { vec![50_000, 100_000, 300_000, 1_000_000] } else { asked } {
        let ticks = if rabbits > 500_000 { 300 } else { 600 };
        for threads in [1, 2] {
            // In turn, so that whatever else the machine is doing falls on both alike.
            let mut rounds =
                [(); ROUNDS].map(|()| (game(rabbits, ticks, threads), arrays::time(rabbits, ticks, threads)));
            rounds.sort_by(|a, b| (a.1.0 / a.0.0).total_cmp(&(b.1.0 / b.0.0)));
            let ((ours, eaten), (plain, usual)) = rounds[ROUNDS / 2];
            println!(
                "| {rabbits} | {threads} | {ours:.2} | {plain:.2} | {:.1} | {:.3} |",
                plain / ours,
                eaten / usual
            );
        }
    }
}

/// Milliseconds a tick, and carrots eaten.
fn game(rabbits: u32, ticks: u32, threads: usize) -> (f64, f64) {
    let line = format!("bench --rabbits {rabbits} --ticks {ticks} --threads {threads}");
    let printed =
        Command::new(env!("CARGO_BIN_EXE_burrowfield")).args(line.split(' ')).output().unwrap().stdout;
    let timing: Value = serde_json::from_slice(&printed).unwrap();
    (timing["ms_per_tick"].as_f64().unwrap(), timing["carrots_eaten"].as_f64().unwrap())
}
