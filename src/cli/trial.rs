//! `burrowfield trials` and `burrowfield trial`: the campaign, and one trial without a window.

use std::{
    io::Write,
    path::{Path, PathBuf},
};

use bevy::math::Vec2;
use serde::Serialize;

use super::{Failure, print_json};
use crate::{
    bots::{Hand, Triallist},
    sim::{
        rabbit::RabbitState,
        raid::{Herding, Raider},
        trial::{self, Link, Replay, campaign, course::Times, link},
    },
    storage::{SaveSlot, read_at_most, today},
};

/// How often `--trace` prints.
const TRACE_TICKS: u32 = 10;

/// List the campaign's trials, one JSON object a line
#[derive(clap::Args)]
pub struct Trials;

/// Let a bot play a trial, or replay a run of it, and print how it ended
#[derive(clap::Args)]
#[command(group(clap::ArgGroup::new("player").required(true).args(["hand", "replay"])))]
pub struct Trial {
    /// A name from `trials`, `today`, or a trial file
    #[arg(value_name = "NAME|FILE")]
    trial: PathBuf,
    /// How the bot herds
    #[arg(long)]
    hand: Option<Hand>,
    /// Varies the hand, and nothing else
    #[arg(long, value_name = "S", default_value = "0", conflicts_with = "replay")]
    seed: u64,
    /// Write the run to this file
    #[arg(long, value_name = "FILE", conflicts_with = "replay")]
    record: Option<PathBuf>,
    /// Play the run in this file: one from --record, or a challenge link
    #[arg(long, value_name = "FILE")]
    replay: Option<PathBuf>,
    /// First print where the circle and the rabbits are, six times a second
    #[arg(long)]
    trace: bool,
}

#[derive(Serialize)]
struct Listing<'a> {
    name: &'a str,
    chapter: &'a str,
    title: &'a str,
    idea: &'a str,
    rabbits: u32,
    #[serde(flatten)]
    times: Times,
}

#[derive(Serialize)]
struct TraceLine {
    tick: u32,
    circle: Option<Vec2>,
    rabbits: Vec<(u32, Vec2)>,
}

impl Trials {
    pub(super) fn execute(self, out: &mut impl Write) -> Result<(), Failure> {
        for chapter in &campaign::CHAPTERS {
            for entry in chapter.trials {
                let (name, course) = (entry.name, entry.course());
                let (title, idea, rabbits, times) =
                    (&course.title, &course.idea, course.rabbits(), course.medals);
                print_json(out, &Listing { name, chapter: chapter.title, title, idea, rabbits, times })?;
            }
        }
        Ok(())
    }
}

/// The campaign's names come before files, and `./NAME` is always a file.
pub(super) fn find(wanted: &Path) -> Result<Link, Failure> {
    let name = wanted.to_string_lossy();
    match campaign::named(&name) {
        Some(entry) => Ok(entry.course().into()),
        None if name == "today" => Ok(campaign::of_day(today())),
        None if name.contains("?trial") => {
            Link::parse(&name).map_err(|why| Failure::Input(format!("the link: {why}")))
        }
        None if !wanted.exists() => Err(Failure::Input(format!(
            "there is no trial or file called `{name}`; `burrowfield trials` lists them"
        ))),
        None => Link::open(&read(wanted)?).map_err(Failure::in_file(wanted)),
    }
}

fn read(path: &Path) -> Result<Vec<u8>, Failure> {
    read_at_most(path, link::MOST_BYTES).map_err(Failure::in_file(path))
}

impl Trial {
    pub(super) fn execute(self, out: &mut impl Write) -> Result<(), Failure> {
        let link = find(&self.trial)?;
        let trial = match &self.replay {
            Some(path) => replay(&link, path)?,
            None => Triallist::new(link.course.clone(), self.hand.unwrap_or_default(), self.seed).play(),
        };
        if let Some(path) = &self.record {
            record(&Link { claim: Some(trial.claim()), ..link }, path)?;
        }
        if self.trace {
            trace(&trial, out)?;
        }
        print_json(out, &trial.outcome())
    }
}

fn replay(link: &Link, path: &Path) -> Result<trial::Trial, Failure> {
    let refuse = |why: &str| Failure::in_file(path)(why.to_owned());
    let recorded = Link::parse(&String::from_utf8_lossy(&read(path)?));
    let recorded = recorded.map_err(|why| refuse(&format!("this is not a whole run: {why}")))?;
    if recorded.course.title != link.course.title {
        return Err(refuse(&format!("this is a run of another trial, {}", recorded.course.title)));
    }
    let replay = recorded.claim.and_then(|claim| Replay::of(&claim, link.course.clone()));
    let mut replay = replay.ok_or_else(|| refuse("it is cut off, or holds no run"))?;
    if !replay.finish() {
        return Err(refuse(
            "the run does not end as it says: it is cut off, or is from another map or other rules",
        ));
    }
    Ok(replay.trial)
}

/// It writes over an earlier run, and nothing else.
fn record(link: &Link, path: &Path) -> Result<(), Failure> {
    let holds_more = |bytes: Vec<u8>| !bytes.is_empty() && !bytes.starts_with(b"?trial");
    if path.is_file() && holds_more(read(path)?) {
        return Err(Failure::in_file(path)("this file is not a run, so it was left as it is"));
    }
    let line = link.query() + "\n";
    SaveSlot::at(path.into()).write("", line.as_bytes()).map_err(|why| Failure::Input(why.to_string()))
}

fn trace(played: &trial::Trial, out: &mut impl Write) -> Result<(), Failure> {
    let (mut trial, run) = (trial::Trial::new(played.course().clone()), played.claim().run);
    while run.as_ref().is_some_and(|run| trial.follow(run)) {
        if trial.ticks().is_multiple_of(TRACE_TICKS) {
            let rabbits = (&trial as &dyn Herding).all::<Raider, RabbitState>();
            let rabbits = rabbits.into_iter().map(|(_, rabbit, _)| (rabbit.id, rabbit.at.round())).collect();
            print_json(out, &TraceLine { tick: trial.ticks(), circle: trial.stage().circle(), rabbits })?;
        }
    }
    Ok(())
}
