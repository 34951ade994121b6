//! The county fair: its standings, its exhibits, its ending and the year after.

use bevy::math::Vec2;
use burrowfield::{
    play::{Act, Ceremony, Viewport},
    sim::{
        base::{Refusal, Report},
        content::{Difficulty, Good, Id, Rival, Season, fair},
        fair::Fair,
        farm::{Farm, FarmCommand, Snapshot},
        raid::Played,
    },
};

use crate::{
    game::{DESKTOP, Game},
    workbench::*,
};

/// The last day of a year in which every night so far earned two stars.
fn eve_of_the_fair(farm: &mut Snapshot, difficulty: Difficulty) {
    set_time(farm, 30, 239.0);
    add_pumpkin(farm);
    farm.raid_state.played = (1..30).map(|day| Played::on(difficulty, day, 2)).collect();
}

fn rivals(change: impl FnOnce(&mut Snapshot)) -> Vec<u32> {
    let bench = Bench::with(|farm| {
        eve_of_the_fair(farm, Difficulty::Usual);
        change(farm);
    });
    bench.farm.standings().rivals.into_iter().map(|(_, points)| points).collect()
}

#[test]
fn only_the_seed_and_the_difficulty_of_each_night_fix_the_rivals_points() {
    let usual = rivals(|_| {});
    assert_eq!(usual.len(), 3);
    assert_eq!(rivals(|farm| farm.raid_state.played.iter_mut().for_each(|night| night.stars = 0)), usual);
    assert_eq!(rivals(|farm| farm.raid_state.pumpkin.grams = 900_000), usual);
    assert_eq!(
        rivals(|farm| farm.raid_state.difficulty = Difficulty::Gentle),
        usual,
        "a late change gains nothing"
    );
    assert_ne!(rivals(|farm| farm.clock.seed = 2), usual);
    assert!(
        rivals(|farm| farm
            .raid_state
            .played
            .iter_mut()
            .for_each(|night| night.called_on = Difficulty::Gentle))
            < usual
    );
}

#[test]
fn easing_off_as_a_raid_ends_takes_nothing_from_the_rivals() {
    let after_a_night = |ends_on| {
        let mut bench = Bench::with(|farm| {
            on_usual(farm);
            set_time(farm, 3, 170.0);
        });
        bench.start_raid();
        bench.order(FarmCommand::SetDifficulty(ends_on));
        bench.until(|bench| bench.farm.raid_state().stars_on(3).is_some());
        bench.farm.standings().rivals
    };
    assert_eq!(after_a_night(Difficulty::Calm), after_a_night(Difficulty::Usual));
}

#[test]
fn the_last_night_is_worth_15_percent_of_a_winning_score() {
    let (worth, points) = (
        fair().last_night_star * 3.0,
        Id::<Rival>::all().map(|rival| rival.points as f32).collect::<Vec<_>>(),
    );
    assert!(worth >= 0.15 * points[0] * 1.2, "{worth} against {points:?}");
    let last_night = |stars| {
        let mut farm = Farm::new(0).snapshot();
        farm.raid_state.played = vec![Played::on(Difficulty::Usual, 30, stars)];
        Farm::restore(farm).standings().own.total() as f32
    };
    assert_eq!(last_night(3) - last_night(0), worth);
    assert!(Fair { year: 4, ..Fair::default() }.last_night_star() * 3.0 >= 0.15 * points[0] * 1.6);
}

#[test]
fn each_table_takes_a_batch_from_a_different_machine_and_only_a_better_one_replaces_it() {
    let mut bench = Bench::rich();
    assert_eq!(bench.refusal(FarmCommand::Exhibit(id("wheat"))), Refusal::NoExhibit);
    for good in ["bread", "spice_bun", "cream", "scarf", "gold"] {
        let (before, gain) = (
            bench.farm.standings().own.total(),
            bench.farm.fair().gain_from(id(good), bench.farm.clock(), bench.farm.estate()),
        );
        bench.order(FarmCommand::Exhibit(id(good)));
        assert_eq!((bench.stock(good), Ok(bench.farm.standings().own.total() - before)), (24, gain));
    }
    assert_eq!(bench.farm.fair().exhibits, ["spice_bun", "scarf", "gold"].map(id::<Good>));
    for good in ["spice_bun", "bread", "cream"] {
        assert_eq!(bench.refusal(FarmCommand::Exhibit(id(good))), Refusal::NoBetter);
    }
}

#[test]
fn each_year_ends_in_one_fair_and_the_next_is_harder() {
    let mut bench = Bench::with(|farm| {
        eve_of_the_fair(farm, Difficulty::Usual);
        farm.fair.exhibits = vec![id("bread")];
    });
    let first_speed = bench.farm.grounds().usual_rules().seek_speed / bench.farm.raid_state().weather.speed;
    bench.wait(5.0);
    let (fair, verdict) = (bench.farm.fair(), bench.farm.fair().verdict.clone().unwrap());
    assert_eq!(
        (bench.count(|report| *report == Report::Fair), &fair.places, fair.days()),
        (1, &vec![4], 31..=60)
    );
    assert!(verdict.pumpkin_grams >= 50_000 && verdict.exhibits.len() == 1);
    assert!(bench.farm.raid_state().pumpkin.grams < 10_000 && fair.exhibits.is_empty());
    assert!(
        bench.farm.grounds().usual_rules().seek_speed / bench.farm.raid_state().weather.speed
            > first_speed * 1.05
    );

    bench.edit(|farm| {
        set_time(farm, 60, 239.0);
        farm.raid_state.played.extend((31..60).map(|day| Played::on(Difficulty::Usual, day, 2)));
    });
    bench.wait(5.0);
    let second = bench.farm.fair().verdict.as_ref().unwrap();
    assert!(second.year == 2 && second.standings.rivals[0].1 > verdict.standings.rivals[0].1 * 11 / 10);
}

#[test]
fn the_fair_waits_for_the_last_raid_to_end() {
    let mut bench = Bench::with(|farm| set_time(farm, 30, 235.0));
    bench.start_raid();
    bench.until(|bench| bench.farm.clock().day() == 31);
    assert!(bench.farm.is_being_raided() && bench.farm.day_in_play() == 30, "it is still autumn");
    bench.until(|bench| bench.farm.fair().verdict.is_some());
    assert!(bench.farm.clock().day() == 31 && bench.farm.raid_state().stars_on(30).is_some());
}

#[test]
fn the_seasons_last_ten_days_each_and_come_round_again() {
    let seasons = [1, 10, 11, 20, 21, 30, 31].map(|day| Season::on(day).get().name.as_str());
    assert_eq!(seasons, ["spring", "spring", "summer", "summer", "autumn", "autumn", "spring"]);
}

#[test]
fn the_ending_waits_at_its_result_and_behind_the_menu_and_no_stroke_touches_the_farm_meanwhile() {
    let mut farm = rich_farm();
    eve_of_the_fair(&mut farm, Difficulty::Usual);
    ripen(&mut farm, "wheat");
    let name = add_helper(&mut farm, None).somebody.name.clone();
    let mut game = Game::on(farm, DESKTOP);
    game.wait(2.0);
    game.swipe(&[(12, 8), (14, 8)]);
    let (mut acts, mut was_named) = (Vec::new(), false);
    game.key("Esc");
    game.wait(30.0);
    game.key("Esc");
    for second in 0..70 {
        if second == 35 {
            assert_eq!(acts.last(), Some(&Act::Result));
            let next = game.find("Next");
            (0..2).for_each(|_| game.jab(next));
        }
        acts.extend(game.resource::<Ceremony>().act);
        was_named |= acts.last() == Some(&Act::Parade) && game.shows(&name);
        game.wait(1.0);
    }
    acts.dedup();
    assert!(acts.len() == 6 && acts.is_sorted() && was_named && game.stock("wheat") == 30, "{acts:?}");
    game.click("Begin year 2");
    assert!(game.shows("Day 31: choose an upgrade"));
    assert_eq!(game.resource::<Viewport>().visible().min, Vec2::ZERO);
}

#[test]
fn the_standings_are_one_tap_away_on_the_first_day() {
    let mut game = Game::on(Farm::new(0).snapshot(), DESKTOP);
    game.click("The county fair");
    assert!(Id::<Rival>::all().all(|rival| game.shows(&rival.label)) && game.shows("The last night"));
}
