//! The command line. The subcommands need no display, and run the same simulation as the window.

mod autoplay;
mod bench;
mod diagram;
mod inspect;
mod run;
mod trial;

use std::{
    io::{self, Write},
    path::{Path, PathBuf},
    process::ExitCode,
};

use bevy::tasks::{ComputeTaskPool, TaskPoolBuilder, available_parallelism};
use clap::{ArgGroup, Parser, Subcommand};
use indicatif::ProgressBar;

use crate::{
    app,
    play::{self, Launch, MeadowSetup, SaveSlots},
    sim::meadow::{Scenario, scenario},
    storage::{SaveSlot, read_at_most},
};

/// A cartoon farm that rabbits raid. With no arguments, opens the title screen.
#[derive(Parser)]
#[command(version, args_conflicts_with_subcommands = true, group(ArgGroup::new("screen").args(["meadow", "tour", "farm", "trial"])))]
struct Arguments {
    /// Open the Meadow
    #[arg(long)]
    meadow: bool,
    /// How many rabbits the Meadow starts with
    #[arg(long, value_name = "N", requires = "meadow", conflicts_with = "farm", value_parser = play::parse_rabbits)]
    rabbits: Option<u32>,
    /// The Meadow's random seed
    #[arg(long, value_name = "S", requires = "meadow", conflicts_with = "farm")]
    seed: Option<u64>,
    /// Set the Meadow up from a scenario file
    #[arg(long, value_name = "FILE", requires = "meadow", conflicts_with = "farm")]
    scenario: Option<PathBuf>,
    /// Take the tour of state machines, in the Meadow
    #[arg(long, conflicts_with_all = ["rabbits", "seed", "scenario", "save"])]
    tour: bool,
    /// Open a trial: a name from `trials`, `today`, a trial file, a recorded run or a challenge link
    #[arg(long, value_name = "NAME|FILE", conflicts_with_all = ["rabbits", "seed", "scenario", "save"])]
    trial: Option<PathBuf>,
    /// Open the farm
    #[arg(long)]
    farm: bool,
    /// Keep the farm in this file, and not in your data folder
    #[arg(long, value_name = "FILE", requires = "farm", conflicts_with = "meadow")]
    save: Option<PathBuf>,
    #[command(subcommand)]
    command: Option<Job>,
}

#[derive(Subcommand)]
enum Job {
    Run(run::Run),
    Bench(bench::Bench),
    Diagram(diagram::Diagram),
    Autoplay(autoplay::Autoplay),
    Inspect(inspect::Inspect),
    Trials(trial::Trials),
    Trial(trial::Trial),
}

#[derive(Debug, thiserror::Error)]
enum Failure {
    #[error("{0}")]
    Input(String),
    #[error("cannot write the result: {0}")]
    Output(#[from] io::Error),
}

impl Failure {
    fn in_file<E: std::fmt::Display>(path: &Path) -> impl Fn(E) -> Self {
        move |cause| Self::Input(format!("{}: {cause}", path.display()))
    }
}

pub fn main() -> ExitCode {
    let arguments = Arguments::parse();
    let opens_a_window = arguments.command.is_none();
    match dispatch(arguments) {
        Ok(code) => code,
        // The reader has what it wanted, as with `| head`.
        Err(Failure::Output(error)) if error.kind() == io::ErrorKind::BrokenPipe => ExitCode::SUCCESS,
        Err(failure) => {
            let sentence = format!("burrowfield: {failure}");
            if opens_a_window {
                app::say(&sentence)
            } else {
                eprintln!("{sentence}")
            }
            ExitCode::FAILURE
        }
    }
}

fn dispatch(arguments: Arguments) -> Result<ExitCode, Failure> {
    crate::sim::farm::check_data().map_err(|error| Failure::Input(error.to_string()))?;
    let Some(command) = arguments.command else { return open_window(arguments) };
    let mut out = io::BufWriter::new(io::stdout().lock());
    match command {
        Job::Run(run) => run.execute(&mut out),
        Job::Bench(bench) => bench.execute(&mut out),
        Job::Diagram(diagram) => diagram.execute(&mut out),
        Job::Autoplay(autoplay) => autoplay.execute(&mut out),
        Job::Inspect(inspect) => inspect.execute(&mut out),
        Job::Trials(trials) => trials.execute(&mut out),
        Job::Trial(trial) => trial.execute(&mut out),
    }?;
    out.flush()?;
    Ok(ExitCode::SUCCESS)
}

fn open_window(arguments: Arguments) -> Result<ExitCode, Failure> {
    let launch = if arguments.meadow {
        let scenario = arguments.scenario.as_deref().map(read_scenario).transpose()?;
        Launch::Meadow(Box::new(
            MeadowSetup::new(scenario, arguments.rabbits, arguments.seed).map_err(Failure::Input)?,
        ))
    } else if let Some(wanted) = &arguments.trial {
        if wanted.as_os_str() == "today" { Launch::TodaysTrial } else { Launch::Trial(trial::find(wanted)?) }
    } else if arguments.tour {
        Launch::Tour
    } else if arguments.farm {
        Launch::Farm
    } else {
        Launch::Title
    };
    let usual = SaveSlots::default();
    let slots = SaveSlots { farm: arguments.save.map_or(usual.farm, SaveSlot::at), ..usual };
    Ok(if app::run(launch, slots).is_success() { ExitCode::SUCCESS } else { ExitCode::FAILURE })
}

fn read_scenario(path: &Path) -> Result<Scenario, Failure> {
    let bytes = read_at_most(path, scenario::MOST_BYTES).map_err(Failure::in_file(path))?;
    Scenario::parse(&bytes).map_err(Failure::in_file(path))
}

fn print_json(out: &mut impl Write, line: &impl serde::Serialize) -> Result<(), Failure> {
    serde_json::to_writer(&mut *out, line).map_err(io::Error::from)?;
    Ok(writeln!(out)?)
}

/// Counts to `steps`, with a bar on standard error if that is a terminal.
fn with_progress(steps: u64) -> impl Iterator<Item = u64> {
    ProgressBar::new(steps).wrap_iter(0..steps)
}

#[derive(clap::Args)]
struct Threads {
    /// How many threads to use [default: one for each core]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u16).range(1..=256))]
    threads: Option<u16>,
}

impl Threads {
    /// The calling thread works too, so the pool has one fewer.
    fn start(&self) {
        let threads = self.threads.map_or_else(available_parallelism, usize::from);
        if threads > 1 {
            ComputeTaskPool::get_or_init(|| TaskPoolBuilder::new().num_threads(threads - 1).build());
        }
    }
}

#[cfg(test)]
mod tests {
    use clap::CommandFactory;

    #[test]
    fn every_argument_has_help() {
        let game = super::Arguments::command();
        let arguments = game.get_subcommands().chain([&game]).flat_map(clap::Command::get_arguments);
        let without_help: Vec<_> =
            arguments.filter(|argument| argument.get_help().is_none()).map(clap::Arg::get_id).collect();
        assert!(without_help.is_empty(), "{without_help:?}");
    }
}
