//! The balance table of `docs/balance.md`: `cargo bench --bench balance [-- SEEDS [quick]]`.

use std::{collections::BTreeMap, time::Instant};

use burrowfield::{
    bots::{Session, Style},
    sim::{
        Simulation,
        base::{Clock, Summary},
        content::{Design, Good, Id, Role, Upgrade},
        farm::{Farm, FarmCommand, Snapshot},
    },
};

const DEFENCES: [Role; 4] = [Role::Fence, Role::Lure, Role::Scarecrow, Role::Kennel];

/// What one seed came to. Figures and winners keep the order in which they are noted.
#[derive(Default)]
struct Findings {
    figures: Vec<(&'static str, f32)>,
    winners: Vec<(&'static str, String)>,
}

fn main() {
    let seeds: u64 = std::env::args().find_map(|argument| argument.parse().ok()).unwrap_or(20);
    let is_quick = std::env::args().any(|argument| argument == "quick");
    let study_every_other =
        |first| (first..=seeds).step_by(2).map(|seed| study(seed, is_quick)).collect::<Vec<_>>();
    let all: Vec<_> = std::thread::scope(|scope| {
        [1, 2]
            .map(|first| scope.spawn(move || study_every_other(first)))
            .into_iter()
            .flat_map(|half| half.join().unwrap())
            .collect()
    });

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

fn study(seed: u64, is_quick: bool) -> Findings {
    let (mut farmer, mut herder) =
        (Session::new(Farm::new(seed), Style::Farmer), Session::new(Farm::new(seed), Style::Herder));
    let mut undefended = Vec::new();
    for _day in 0..15 {
        farmer.play(129);
        undefended.push(raid_unattended(farmer.farm.snapshot()));
        farmer.play(111);
    }
    let start = Instant::now();
    herder.play(3600);
    let (seconds, hour, farmed) = (start.elapsed().as_secs_f32(), herder.outcome(), farmer.outcome());
    let grown = herder.farm.snapshot();
    herder.play(4800);
    let end = herder.outcome();
    let kinds = ["plant", "animal", "fish", "machine", "consumer", "decoration", "fruit"];

    let figures = vec![
        ("Crops that an undefended raid eats, %", share_eaten(&undefended)),
        ("The same with the circle parked (`farmer`), %", share_eaten(&farmed.raids)),
        ("The same with herding (`herder`), %", share_eaten(&hour.raids)),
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
    if is_quick {
        eprintln!("seed {seed}: levels at {:?}; xp {}", end.level_seconds.values(), herder.farm.estate().xp);
        return Findings { figures, ..Findings::default() };
    }
    Findings {
        figures,
        winners: vec![
            ("crop", best_crop(&grown)),
            ("defence", best_defence(seed)),
            ("upgrade", best_upgrade(&grown)),
        ],
    }
}

fn share_eaten(raids: &[Summary]) -> f32 {
    100.0 * raids.iter().map(|raid| raid.eaten).sum::<u32>() as f32
        / raids.iter().map(|raid| raid.crops).sum::<u32>() as f32
}

/// Tonight's raid, with the player's hand off the mouse.
fn raid_unattended(farm: Snapshot) -> Summary {
    let mut farm = Farm::restore(farm);
    farm.command(FarmCommand::Circle(None)).unwrap();
    while farm.raid_state().summary.is_none() {
        farm.tick();
    }
    farm.raid_state().summary.clone().unwrap()
}

/// Coins earned and goods gained over some days, with every command going through `amend`. The bot herds
/// in raids and otherwise plays as the farmer, so that it builds no more defences.
fn worth_after(farm: Snapshot, days: u64, amend: impl Fn(FarmCommand) -> FarmCommand) -> i64 {
    let worth =
        |farm: &Farm| i64::from(farm.estate().records.coins_earned) + i64::from(farm.estate().stock.worth());
    let mut farm = Farm::restore(farm);
    let before = worth(&farm);
    for _ in 0..days * Clock::day_length() {
        let style = if farm.has_rabbits() && farm.raid_state().raid.is_some() {
            Style::Herder
        } else {
            Style::Farmer
        };
        style.play(&farm).into_iter().for_each(|command| farm.command(amend(command)).unwrap_or_default());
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

/// A farm that keeps only one kind of defence, from the time that it could have them all.
fn best_defence(seed: u64) -> String {
    let mut session = Session::new(Farm::new(seed), Style::Herder);
    session.play(6 * 240);
    let keeping = |kept: Role| {
        let is_banned =
            |design: Id<Design>| design.role.is_some_and(|role| DEFENCES.contains(&role) && role != kept);
        let mut farm = session.farm.snapshot();
        farm.units.retain(|(unit, _)| !is_banned(unit.design));
        worth_after(farm, 3, |command| match command {
            FarmCommand::Buy { design, .. } if is_banned(design) => FarmCommand::Dismiss,
            other => other,
        })
    };
    best(DEFENCES.into_iter(), keeping, |role| format!("{role:?}").to_lowercase())
}

fn best_upgrade(farm: &Snapshot) -> String {
    let picking = |upgrade: Id<Upgrade>| {
        let mut farm = farm.clone();
        (farm.estate.upgrades, farm.raid_state.offer) = ([(upgrade, 1)].into(), Vec::new());
        worth_after(farm, 1, |command| command)
    };
    best(Id::<Upgrade>::all(), picking, |upgrade| format!("{upgrade:?}"))
}
