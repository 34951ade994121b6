//! The front door in a browser: the page's address says what to open.

use std::{error::Error, num::NonZeroU16};

use serde::Deserialize;

use crate::{
    app,
    bench::time_crowd,
    bots::{Hand, Session, Style},
    host,
    play::{self, Launch, SaveSlots},
    sim::{
        farm::Farm,
        trial::{Link, Replay},
    },
};

/// The page's twins of `burrowfield bench`, `autoplay` and `trial --replay`, for comparing platforms.
#[derive(Deserialize)]
struct Headless {
    bench: Option<String>,
    autoplay: Option<String>,
    rabbits: Option<String>,
    ticks: Option<NonZeroU16>,
    /// With `trial`.
    replay: Option<String>,
    style: Option<Style>,
    hand: Option<Hand>,
    seed: Option<u64>,
    minutes: Option<u8>,
}

pub fn main() {
    if let Err(cause) = open(&host::parameters()) {
        host::refuse_link(&cause.to_string());
    }
}

fn open(parameters: &str) -> Result<(), Box<dyn Error>> {
    crate::sim::farm::check_data()?;
    let launch = Launch::from_link(parameters)?;
    match (serde_urlencoded::from_str(parameters), &launch) {
        (Ok(Headless { replay: Some(_), .. }), Launch::Trial(Link { course, claim, .. })) => {
            let replay = claim.as_ref().and_then(|claim| Replay::of(claim, course.clone()));
            let mut replay = replay.ok_or("`replay` needs a run")?;
            replay.finish();
            host::print(&serde_json::to_string(&replay.trial.outcome())?);
        }
        (Ok(Headless { bench: Some(_), rabbits: Some(rabbits), ticks: Some(ticks), .. }), _) => {
            let timing = time_crowd(play::parse_rabbits(&rabbits)?, ticks.get().into(), |ticks| 0..ticks);
            host::print(&serde_json::to_string(&timing)?);
        }
        (
            Ok(Headless {
                autoplay: Some(_), style: Some(style), hand, seed, minutes: Some(minutes), ..
            }),
            _,
        ) => {
            let mut session =
                Session::new(Farm::new(seed.unwrap_or(0)), style).with_hand(hand.unwrap_or_default());
            session.play(u32::from(minutes) * 60);
            host::print(&serde_json::to_string(&session.outcome())?);
        }
        (Ok(Headless { bench: Some(_), .. }), _) => return Err("`bench` needs `rabbits` and `ticks`".into()),
        (Ok(Headless { autoplay: Some(_), .. }), _) => {
            return Err("`autoplay` needs `style` and `minutes`".into());
        }
        _ => drop(app::run(launch, SaveSlots::default())),
    }
    Ok(())
}
