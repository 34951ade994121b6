//! The balance table of `docs/balance.md`: `cargo bench --bench balance [-- SEEDS [hands] [defences] [tools] [year] [farm]]`.

mod nights;
mod year;

use std::{collections::BTreeMap, sync::Mutex, time::Instant};

use burrowfield::{
    bots::{Bot, Session, Style},
    sim::{
        Simulation,
        base::Clock,
        content::{Good, Id, Upgrade},
        farm::{Farm, FarmCommand, Snapshot},
    },
};

/// What one seed came to. Figures and winners keep the order in which they are noted.
#[derive(Default)]
struct Findings {
    figures: Vec<(&'static str, f32)>,
    winners: Vec<(&'static str, String)>,
}

fn main() {
    let seeds: u64 = std::env::args().find_map(|argument| argument.parse().ok()).unwrap_or(20);
    let parts: Vec<_> = ["hands", "defences", "tools", "year", "farm"]
        .into_iter()
        .filter(|part| std::env::args().any(|argument| argument == *part))
        .collect();
    let is_wanted = |part| parts.is_empty() || parts.contains(&part);
    if ["hands", "defences", "tools"].into_iter().any(is_wanted) {
        let months = on_two_cores(1..=seeds, nights::month);
        for (part, print) in [
            ("hands", nights::print_hands as fn(&[_])),
            ("defences", nights::print_defences),
            ("tools", nights::print_tools),
        ] {
            is_wanted(part).then(|| print(&months));
        }
    }
    if is_wanted("year") {
        year::print(seeds);
    }
    if is_wanted("farm") {
        print_farms(seeds);
    }
}

fn on_two_cores<T: Send, R: Send>(jobs: impl IntoIterator<Item = T>, work: impl Fn(T) -> R + Sync) -> Vec<R> {
    let jobs = Mutex::new(jobs.into_iter().enumerate().collect::<Vec<_>>());
    let next = || jobs.lock().unwrap().pop();
    let work_on = || std::iter::from_fn(next).map(|(index, job)| (index, work(job))).collect::<Vec<_>>();
    let mut done: Vec<_> = std::thread::scope(|scope| {
        [scope.spawn(work_on), scope.spawn(work_on)]
            .into_iter()
            .flat_map(|half| half.join().unwrap())
            .collect()
    });
    done.sort_by_key(|(index, _)| *index);
    done.into_iter().map(|(_, result)| result).collect()
}

fn print_farms(seeds: u64) {
    let all = on_two_cores(1..=seeds, study);
    println!("| Over {seeds} seeds | Least | Median | Most |\n|---|---|---|---|");
    for (index, (name, _)) in all[0].figures.iter().enumerate() {
        let mut values: Vec<_> = all.iter().map(|findings| findings.figures[index].1).collect();
        values.sort_by(f32::total_cmp);
        let [least, median, most] =
            [0, values.len() / 2, values.len() - 1].map(|rank| (values[rank] * 10.0).round() / 10.0);
        println!("| {name} | {least} | {median} | {most} |");
    }
    for (index, (name, _)) in all[0].winners.iter().enumerate() {
        let mut wins = BTreeMap::<_, u32>::new();
        all.iter().for_each(|findings| *wins.entry(&findings.winners[index].1).or_default() += 1);
        println!(
            "\n- Best {name}: {}",
            wins.iter().map(|(winner, seeds)| format!("{winner} {seeds}")).collect::<Vec<_>>().join(", ")
        );
    }
}

fn study(seed: u64) -> Findings {
    let (mut farmer, mut herder) =
        (Session::new(Farm::new(seed), Style::Farmer), Session::new(Farm::new(seed), Style::Herder));
    farmer.play(3600);
    let start = Instant::now();
    herder.play(3600);
    let (seconds, hour, farmed) = (start.elapsed().as_secs_f32(), herder.outcome(), farmer.outcome());
    let grown = herder.farm.snapshot();
    herder.play(4800);
    let end = herder.outcome();
    let kinds = ["plant", "animal", "fish", "machine", "consumer", "decoration", "fruit"];

    let figures = vec![
        (
            "First hour: `herder`'s earnings over `farmer`'s",
            hour.coins_earned as f32 / farmed.coins_earned as f32,
        ),
        ("First hour: `herder`'s earnings", hour.coins_earned as f32),
        ("First hour: `herder`'s coins left", hour.coins as f32),
        ("First hour: `farmer`'s level", farmed.level as f32),
        ("First hour: `herder`'s level", hour.level as f32),
        ("First hour: `herder`'s longest idle, s", hour.longest_idle_s as f32),
        ("First hour: `herder`'s longest without news, s", hour.longest_without_news_s as f32),
        (
            "Day on which `herder` reaches level 20",
            end.level_seconds.get(&20).map_or(f32::INFINITY, |&at| (at / 240 + 1) as f32),
        ),
        (
            "Kinds of unit that `herder` has used",
            kinds.iter().filter(|kind| end.edges_taken.contains_key(**kind)).count() as f32,
        ),
        ("Seconds to play an hour", seconds),
    ];
    Findings { figures, winners: vec![("crop", best_crop(&grown)), ("upgrade", best_upgrade(&grown))] }
}

/// Coins earned and goods gained over some days, with every command going through `amend`. The bot herds
/// in raids and otherwise plays as the farmer, so that it builds no more defences.
fn worth_after(farm: Snapshot, days: u64, amend: impl Fn(FarmCommand) -> FarmCommand) -> i64 {
    let worth =
        |farm: &Farm| i64::from(farm.estate().records.coins_earned) + i64::from(farm.estate().stock.worth());
    let mut farm = Farm::restore(farm);
    let before = worth(&farm);
    for _ in 0..days * Clock::day_length() {
        let style = if farm.is_being_raided() { Style::Herder } else { Style::Farmer };
        Bot::from(style)
            .play(&farm)
            .into_iter()
            .for_each(|command| farm.command(amend(command)).unwrap_or_default());
        farm.tick();
        farm.take_reports();
    }
    worth(&farm) - before
}

fn best<T: Copy>(
    choices: impl Iterator<Item = T>,
    worth: impl Fn(T) -> i64,
    name: impl Fn(T) -> String,
) -> String {
    name(choices.max_by_key(|&choice| worth(choice)).unwrap())
}

/// Every other plot is given over to one crop.
fn best_crop(farm: &Snapshot) -> String {
    let sowing = |crop: Id<Good>| {
        worth_after(farm.clone(), 3, |command| match command {
            FarmCommand::Start { unit, good } if good.is_crop() && unit % 2 == 0 => {
                FarmCommand::Start { unit, good: crop }
            }
            other => other,
        })
    };
    best(Id::<Good>::all().filter(|good| good.is_crop() && good.level <= farm.estate.level), sowing, |crop| {
        crop.name.clone()
    })
}

fn best_upgrade(farm: &Snapshot) -> String {
    let picking = |upgrade: Id<Upgrade>| {
        let mut farm = farm.clone();
        (farm.estate.upgrades, farm.raid_state.offer) = ([(upgrade, 1)].into(), Vec::new());
        worth_after(farm, 1, |command| command)
    };
    best(Id::<Upgrade>::all(), picking, |upgrade| format!("{upgrade:?}"))
}
