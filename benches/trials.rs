//! How the bots do at each trial, and a search for the solutions that ship with the game.
//!
//! `cargo bench --bench trials` prints the table. With `-- solve [NAME…]` it writes new solutions first.

use std::{env, fs, sync::Arc};

use bevy::math::Vec2;
use burrowfield::{
    bots::{Hand, Triallist},
    sim::{
        TICKS_PER_SECOND,
        chance::{Purpose, any_heading, dice},
        trial::{Course, Link, Medal, Outcome, Replay, Trial, campaign},
    },
};
use rand::RngExt;

const SEEDS: u64 = 20;
/// The search plays this many rabbit-ticks for each trial, or this many runs if that is fewer.
const EFFORT: u64 = 10_000_000;
const MOST_TRIES: u64 = 120;
/// Each nudge to the sharp hand's aim lasts this many ticks, and goes this far at most.
const NUDGE_TICKS: u32 = 40;
const NUDGE: f32 = 50.0;

fn main() {
    let arguments: Vec<_> = env::args().skip(1).filter(|argument| argument != "--bench").collect();
    let (solves, names) = match arguments.split_first() {
        Some((first, names)) if first == "solve" => (true, names),
        _ => (false, &arguments[..]),
    };
    println!(
        "| Trial | Rabbits | Gold | Silver | Bronze | Solution | Sharp | Clumsy: wins, median, golds | Blind | None |"
    );
    println!("|---|---|---|---|---|---|---|---|---|---|");
    for entry in
        campaign::all().filter(|entry| names.is_empty() || names.iter().any(|name| name == entry.name))
    {
        let course = entry.course();
        let solution = if solves { write_solution(entry.name, &course) } else { replay(entry, &course) };
        print_row(&course, solution);
    }
}

fn replay(entry: &campaign::Entry, course: &Arc<Course>) -> Option<Outcome> {
    let mut replay = Replay::of(&entry.solution()?, course.clone())?;
    replay.finish().then(|| replay.trial.outcome())
}

fn seconds(ticks: u32) -> String {
    format!("{:.1}", ticks as f32 / TICKS_PER_SECOND as f32)
}

fn print_row(course: &Arc<Course>, solution: Option<Outcome>) {
    let play = |hand, seed| Triallist::new(course.clone(), hand, seed).play().outcome();
    let wins =
        |hand| (0..SEEDS).map(|seed| play(hand, seed)).filter(|outcome| outcome.won).collect::<Vec<_>>();
    let time = |outcome: Option<&Outcome>| {
        outcome.filter(|outcome| outcome.won).map_or("lost".into(), |won| seconds(won.ticks))
    };
    let (mut clumsy, times) = (wins(Hand::Clumsy), course.medals);
    clumsy.sort_by_key(|outcome| outcome.ticks);
    let golds = clumsy.iter().filter(|outcome| outcome.medal == Some(Medal::Gold)).count();
    println!(
        "| {} | {} | {} | {} | {} | {} | {} | {}, {}, {golds} | {} | {} |",
        course.title,
        course.rabbits(),
        times.gold,
        times.silver,
        times.bronze,
        time(solution.as_ref()),
        time(Some(&play(Hand::Sharp, 0))),
        clumsy.len(),
        time(clumsy.get(clumsy.len() / 2)),
        time(Some(&play(Hand::Blind, 0))),
        time(Some(&play(Hand::None, 0))),
    );
}

/// Keeps the start of the best run so far, and tries other nudges from some moment on.
fn write_solution(name: &str, course: &Arc<Course>) -> Option<Outcome> {
    let rank = |trial: &Trial| {
        (!trial.outcome().won, trial.score().needed.saturating_sub(trial.score().penned), trial.ticks())
    };
    let mut nudges = vec![Vec2::ZERO; (course.limit() / NUDGE_TICKS + 2) as usize];
    let mut best = play_nudged(course, &nudges, course.limit());
    let tries = (EFFORT / u64::from(best.ticks() * (course.rabbits() + 10))).clamp(6, MOST_TRIES);
    for attempt in 0..tries {
        let (mut dice, mut varied) = (dice(0, Purpose::Bot, 0, attempt), nudges.clone());
        let from = dice.random_range(0..=best.ticks() / NUDGE_TICKS * attempt as u32 / tries as u32) as usize;
        let most = dice.random_range(0.1..1.0) * NUDGE;
        varied[from..].fill_with(|| any_heading(&mut dice) * dice.random_range(0.0..most));
        let trial =
            play_nudged(course, &varied, if best.outcome().won { best.ticks() } else { course.limit() });
        if rank(&trial) < rank(&best) {
            (best, nudges) = (trial, varied);
        }
    }
    // The clumsy hand is sometimes lucky.
    let lucky = (0..SEEDS).map(|seed| Triallist::new(course.clone(), Hand::Clumsy, seed).play());
    let best = [best].into_iter().chain(lucky).min_by_key(rank).expect("there is at least one");
    let link = Link { claim: Some(best.claim()), ..course.clone().into() };
    fs::write(format!("assets/trials/solutions/{name}.run"), link.query() + "\n")
        .expect("it is run in the repository");
    Some(best.outcome())
}

fn play_nudged(course: &Arc<Course>, nudges: &[Vec2], give_up_at: u32) -> Trial {
    let mut bot = Triallist::new(course.clone(), Hand::Sharp, 0);
    while !bot.trial.is_over() && bot.trial.ticks() < give_up_at {
        let (spell, into_it) = ((bot.trial.ticks() / NUDGE_TICKS) as usize, bot.trial.ticks() % NUDGE_TICKS);
        bot.play_a_sample(nudges[spell].lerp(nudges[spell + 1], into_it as f32 / NUDGE_TICKS as f32));
    }
    bot.trial
}
