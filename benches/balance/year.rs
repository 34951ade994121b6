//! Whole years, played to the fair by each hand and with different projects.

use burrowfield::{
    bots::{Bot, Hand, Session},
    sim::{
        Simulation,
        content::{Design, Difficulty, Good, Id, Project, Role},
        fair::Points,
        farm::{Farm, FarmCommand},
        units::price_of,
    },
};

use crate::on_two_cores;

const NIGHTS: &[&str] = &["wide_door", "lantern_tower", "second_hutch", "tool_shed"];
const PUMPKIN: &[&str] = &["wind_pump", "willow_frame", "greenhouse", "compost_works"];
const SHOW: &[&str] = &["big_farmhouse", "parlour", "farm_shop", "show_kitchen"];
const WELL_CHOSEN: &[&str] = &["wind_pump", "willow_frame", "compost_works", "parlour", "show_kitchen"];

struct Year {
    place: u32,
    points: Points,
    best_rival: u32,
    /// Shares of all earnings.
    bounties: f32,
    unspent: f32,
    projects: usize,
    /// Days on which everything worth having could be afforded at 7:00, at noon and at 18:00.
    days_with_no_wish: u32,
}

fn has_a_wish(farm: &Farm) -> bool {
    let estate = farm.estate();
    let is_useful = |design: &Id<Design>| !matches!(design.role, Some(Role::Ornament | Role::Trimming));
    let units = Id::<Design>::all()
        .filter(is_useful)
        .filter_map(|design| price_of(&design, farm.owned(design), estate).ok());
    let projects = Project::all().filter(|(design, _)| design.level() <= estate.level);
    let stages = projects.filter_map(|(design, _)| estate.next_stage(design).cloned());
    units.chain(stages).any(|cost| !estate.can_afford(&cost))
}

fn play(seed: u64, bot: Bot, difficulty: Difficulty) -> Year {
    let (mut session, mut days_with_no_wish) = (Session::new(Farm::new(seed), bot), 0);
    session.farm.command(FarmCommand::SetDifficulty(difficulty)).unwrap();
    for day in 1..=30 {
        let waits = if day == 1 { [10, 50, 60] } else { [130, 50, 60] };
        let wishes = waits.map(|seconds| {
            session.play(seconds);
            has_a_wish(&session.farm)
        });
        days_with_no_wish += u32::from(!wishes.contains(&true));
    }
    // The bot would close the verdict before it could be read here.
    while session.farm.raid_state().summary.as_ref().is_none_or(|summary| summary.day < 30) {
        bot.play(&session.farm)
            .into_iter()
            .for_each(|command| session.farm.command(command).unwrap_or_default());
        session.farm.tick();
    }
    let (farm, estate) = (&session.farm, session.farm.estate());
    let standings = &farm.fair().verdict.as_ref().unwrap().standings;
    let decorations =
        farm.units().filter(|found| matches!(found.unit.design.role, Some(Role::Ornament | Role::Trimming)));
    let spent_on_looks: u32 =
        decorations.map(|found| found.unit.design.shop.as_ref().unwrap().cost.count(Good::coins())).sum();
    let share = |coins: u32| 100.0 * coins as f32 / estate.records.coins_earned as f32;
    Year {
        place: standings.place(),
        points: standings.own,
        best_rival: standings.rivals[0].1,
        bounties: share(estate.records.bounties),
        unspent: share(estate.coins() + spent_on_looks),
        projects: Project::all().filter(|&(design, _)| estate.has_finished(design)).count(),
        days_with_no_wish,
    }
}

pub fn print(seeds: u64) {
    println!(
        "| Hand | Projects first | Seeds in 1st, 2nd, 3rd, 4th | Points, least to most | Stars, pumpkin, exhibits, favourite, last night \
         | Best rival | Projects built | Bounties, % | Unspent, % | Days with no wish |\n{}|",
        "|---".repeat(10)
    );
    use {Difficulty::*, Hand::*};
    for (hand, difficulty, name, wishes) in [
        (None, Usual, "Cheapest", &[][..]),
        (Clumsy, Usual, "Cheapest", &[]),
        (Sharp, Usual, "Cheapest", &[]),
        (Clumsy, Gentle, "Cheapest", &[]),
        (Clumsy, Usual, "Well chosen", WELL_CHOSEN),
        (Sharp, Usual, "Nights", NIGHTS),
        (Sharp, Usual, "Pumpkin", PUMPKIN),
        (Sharp, Usual, "Show", SHOW),
    ] {
        let years =
            on_two_cores(1..=seeds, |seed| play(seed, Bot { wishes, ..Bot::herder(hand) }, difficulty));
        let mean = |figure: &dyn Fn(&Year) -> f32| years.iter().map(figure).sum::<f32>() / seeds as f32;
        let most = |figure: &dyn Fn(&Year) -> f32| years.iter().map(figure).fold(0.0, f32::max);
        let places =
            [1, 2, 3, 4].map(|place| years.iter().filter(|year| year.place == place).count().to_string());
        let lines =
            [0, 1, 2, 3, 4].map(|line| format!("{:.0}", mean(&|year| year.points.lines()[line] as f32)));
        println!(
            "| {hand:?} on {difficulty:?} | {name} | {} | {} to {} | {} | {:.0} | {:.1} | {:.0} | {:.0} | {} |",
            places.join(", "),
            years.iter().map(|year| year.points.total()).min().unwrap(),
            most(&|year| year.points.total() as f32),
            lines.join(", "),
            mean(&|year| year.best_rival as f32),
            mean(&|year| year.projects as f32),
            most(&|year| year.bounties),
            most(&|year| year.unspent),
            years.iter().map(|year| year.days_with_no_wish).sum::<u32>(),
        );
    }
    println!();
}
