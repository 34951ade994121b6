//! Nights played again from the same farms, with another hand, other defences or other tools.

use std::collections::BTreeMap;

use burrowfield::{
    bots::{Bot, Hand, Session, Style},
    sim::{
        Simulation,
        base::Summary,
        content::{Difficulty, HerdingTool, Id, Night, Role},
        farm::{Farm, Snapshot},
        raid::{Raider, Toolbelt},
    },
};

use crate::on_two_cores;

const DEFENCES: [Role; 4] = [Role::Fence, Role::Lure, Role::Scarecrow, Role::Kennel];
const FIRST_FULL_DAY: usize = 6;

/// A herder's farm on each day of the month, a second before the raid is called.
pub type Month = Vec<Snapshot>;

pub fn month(seed: u64) -> Month {
    let mut session = Session::new(Farm::new(seed), Style::Herder);
    let until_the_call = |day| {
        session.play(if day == 1 { 129 } else { 240 });
        session.farm.snapshot()
    };
    (1..=30).map(until_the_call).collect()
}

struct Played {
    summary: Summary,
    /// The share of rabbits within one radius of another, looked at every two seconds.
    crowded: f32,
}

fn play(farm: Snapshot, hand: Hand) -> Played {
    let (day, mut farm, mut seen, mut crowded) = (farm.clock.day(), Farm::restore(farm), 0, 0);
    loop {
        if let Some(summary) = farm.raid_state().summary.clone().filter(|summary| summary.day == day) {
            return Played { summary, crowded: crowded as f32 / seen as f32 };
        }
        // It stands still through the warning, so that it builds nothing back and carries what it was given.
        if farm.is_being_raided() {
            Bot::herder(hand)
                .play(&farm)
                .into_iter()
                .for_each(|command| farm.command(command).unwrap_or_default());
        }
        farm.tick();
        farm.take_reports();
        if farm.clock().tick.is_multiple_of(120) {
            let rabbits: Vec<_> = <dyn Simulation>::each::<Raider>(&farm).map(|(_, rabbit)| rabbit).collect();
            let is_crowded = |one: &Raider| {
                let is_near = |other: &&Raider| {
                    one.at.distance(other.at) < one.nature.radius().min(other.nature.radius())
                };
                rabbits.iter().any(|other| is_near(other) && other.id != one.id)
            };
            seen += rabbits.len();
            crowded += rabbits.iter().filter(|rabbit| is_crowded(rabbit)).count();
        }
    }
}

fn replay<'a>(
    farms: impl Iterator<Item = &'a Snapshot>,
    hand: Hand,
    change: impl Fn(&mut Snapshot) + Sync,
) -> Vec<Played> {
    on_two_cores(farms, |farm| {
        let mut farm = farm.clone();
        change(&mut farm);
        play(farm, hand)
    })
}

fn mean<'a>(nights: impl IntoIterator<Item = &'a Played>, figure: impl Fn(&Played) -> f32) -> f32 {
    let figures: Vec<_> = nights.into_iter().map(figure).collect();
    figures.iter().sum::<f32>() / figures.len() as f32
}

fn stars(night: &Played) -> f32 {
    night.summary.stars as f32
}

fn damage(night: &Played) -> f32 {
    night.summary.damage() * 100.0
}

pub fn print_hands(months: &[Month]) {
    println!(
        "| Hand | Stars | Three stars, % | Damage, % | In a great raid | Penned, % | Crowded, % | Stars, days 1 to 3 |"
    );
    println!("|---|---|---|---|---|---|---|---|");
    let mut by_kind = BTreeMap::<Id<Night>, String>::new();
    let usual = [Hand::None, Hand::Blind, Hand::Clumsy, Hand::Sharp].map(|hand| (hand, Difficulty::Usual));
    for (hand, difficulty) in
        usual.into_iter().chain([(Hand::Clumsy, Difficulty::Gentle), (Hand::Sharp, Difficulty::Wild)])
    {
        let all = replay(months.iter().flatten(), hand, |farm| farm.raid_state.difficulty = difficulty);
        let full = || all.iter().filter(|night| night.summary.day as usize >= FIRST_FULL_DAY);
        println!(
            "| {hand:?} on {difficulty:?} | {:.2} | {:.0} | {:.0} | {:.0} | {:.0} | {:.1} | {:.2} |",
            mean(full(), stars),
            mean(full(), |night| f32::from(night.summary.stars == 3) * 100.0),
            mean(full(), damage),
            mean(full().filter(|night| night.summary.night.great), damage),
            mean(full(), |night| 100.0 * night.summary.penned as f32 / night.summary.rabbits as f32),
            mean(full(), |night| night.crowded * 100.0),
            mean(all.iter().filter(|night| night.summary.day <= 3), stars),
        );
        let is_played = |kind: &Id<Night>| full().any(|night| night.summary.night == *kind);
        for kind in Id::all().filter(is_played).filter(|_| difficulty == Difficulty::Usual) {
            let nights = || full().filter(|night| night.summary.night == kind);
            *by_kind.entry(kind).or_default() +=
                &format!(" {:.1} ({:.0}%) |", mean(nights(), stars), mean(nights(), damage));
        }
    }
    println!("\n| Stars (damage) | None | Blind | Clumsy | Sharp |\n|---|---|---|---|---|");
    by_kind.into_iter().for_each(|(kind, figures)| println!("| {} |{figures}", kind.label));
}

pub fn print_defences(months: &[Month]) {
    let damage_with = |kept: &[Role]| {
        let is_banned = |role| DEFENCES.contains(&role) && !kept.contains(&role);
        let farms = months.iter().flat_map(|month| month.iter().skip(FIRST_FULL_DAY - 1).step_by(3));
        let take_down =
            |farm: &mut Snapshot| farm.units.retain(|(unit, _)| !unit.design.role.is_some_and(is_banned));
        mean(&replay(farms, Hand::Clumsy, take_down), damage)
    };
    let bare = damage_with(&[]);
    println!("\n| Clumsy, with only | Damage, % | Saved, % |\n|---|---|---|\n| No defence | {bare:.0} | |");
    for kept in DEFENCES.chunks(1).chain([&DEFENCES[..]]) {
        let damage = damage_with(kept);
        println!("| {kept:?} | {damage:.0} | {:.0} |", 100.0 - 100.0 * damage / bare);
    }
}

/// On Wild, where a sharp hand has damage left to save. Only the first few seeds: there are ten pairs.
pub fn print_tools(months: &[Month]) {
    let tools: Vec<_> = Id::<HerdingTool>::all().collect();
    let pairs = || {
        tools
            .iter()
            .enumerate()
            .flat_map(|(index, &first)| tools[..index].iter().map(move |&second| vec![second, first]))
    };
    println!(
        "\n| Sharp on Wild | Damage with no tool, % | With the best pair | Which is |\n|---|---|---|---|"
    );
    for kind in Id::<Night>::all() {
        let Some(day) = (FIRST_FULL_DAY as u32..=30).rfind(|&day| Night::on(day) == kind) else { continue };
        let damage_with = |chosen: Vec<_>| {
            let equip = |farm: &mut Snapshot| {
                farm.raid_state.difficulty = Difficulty::Wild;
                farm.estate.upgrades.retain(|upgrade, _| upgrade.tool.is_none());
                farm.raid_state.tools =
                    Toolbelt { owned: tools.clone(), chosen: chosen.clone(), ..Toolbelt::default() };
            };
            (
                mean(
                    &replay(months.iter().take(6).map(|month| &month[day as usize - 1]), Hand::Sharp, equip),
                    damage,
                ),
                chosen,
            )
        };
        let (least, pair) = pairs().map(damage_with).min_by(|a, b| a.0.total_cmp(&b.0)).unwrap();
        println!(
            "| {} | {:.0} | {least:.0} | {:?} and {:?} |",
            kind.label,
            damage_with(Vec::new()).0,
            pair[0],
            pair[1]
        );
    }
    println!();
}
