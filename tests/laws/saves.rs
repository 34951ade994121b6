//! Never lose a farm: saves, and time away.

use std::time::Instant;

use burrowfield::{
    bots::{Bot, Style},
    sim::{
        Simulation,
        chance::{Dice, Purpose, dice},
        content::{Good, Kind},
        farm::{Farm, FarmCommand, Snapshot},
        units::roles::PaysItself,
    },
    storage::save::{Draft, Save, SaveError, seal, ticks_between},
};
use proptest::prelude::*;
use rand::{
    RngExt,
    seq::{IndexedRandom, IteratorRandom},
};
use serde_json::{Value, json};

pub const FIXTURE: &[u8] = include_bytes!("../fixtures/format-1.json");

/// A farm in the middle of a raid, in the middle of the game.
pub fn mid_game() -> Save {
    Save::decode(FIXTURE).unwrap()
}

#[test]
fn a_save_is_the_same_however_many_rabbits_were_printed_beforehand_and_however_often_it_is_tried() {
    let save = mid_game();
    let whole = seal(save.saved_at, serde_json::to_value(&save.farm).unwrap());
    let rabbits = save.farm.rabbits.len();
    for beforehand in [0, 1, rabbits - 1, rabbits, rabbits + 1] {
        let mut draft = Draft::from(save.clone());
        assert_eq!(draft.print_rabbits(beforehand), beforehand < rabbits);
        assert!(draft.encode() == whole && draft.encode() == whole, "after {beforehand}");
    }
}

/// The released save, changed as its own release could have written it.
pub fn reopened(change: &dyn Fn(&mut Value)) -> Snapshot {
    let mut farm = serde_json::from_slice::<Value>(FIXTURE).unwrap()["farm"].take();
    change(&mut farm);
    let text = String::from_utf8(seal(0, farm)).unwrap().replacen("\"format\":2", "\"format\":1", 1);
    Save::decode(text.as_bytes()).unwrap().farm
}

fn play(farm: &mut Farm, style: Style, ticks: u32) {
    for _ in 0..ticks {
        Bot::from(style).play(farm).into_iter().for_each(|command| farm.command(command).unwrap_or_default());
        farm.tick();
    }
}

/// Tries `cases` mutations, or as many as fit in `FUZZ_SECONDS`. `attempt` says whether one was accepted.
pub fn fuzz(cases: u64, mut attempt: impl FnMut(&mut Dice) -> bool) {
    let (start, seconds) =
        (Instant::now(), std::env::var("FUZZ_SECONDS").map_or(0, |seconds| seconds.parse().unwrap()));
    let tries = (0..).take_while(|&case| case < cases || start.elapsed().as_secs() < seconds);
    let accepted: Vec<_> = tries.map(|case| attempt(&mut dice(case, Purpose::Bot, 0, 0))).collect();
    println!(
        "{} mutations, {} accepted",
        accepted.len(),
        accepted.iter().filter(|&&accepted| accepted).count()
    );
    assert!(accepted.contains(&true) && accepted.contains(&false));
}

pub fn mutate_bytes(sample: &[u8], dice: &mut Dice) -> Vec<u8> {
    const SPLICES: [&str; 14] =
        ["", "0", "9", "-", ".5", "e-30", "e5", "e38", "999", "nan", "\"", "[", "\n", "\u{fffd}"];
    let mut bytes = sample.to_vec();
    for _ in 0..dice.random_range(1..4) {
        let digit = (0..bytes.len())
            .filter(|&at| bytes[at].is_ascii_digit())
            .choose(dice)
            .filter(|_| dice.random_bool(0.7));
        let at = digit.map_or_else(|| dice.random_range(0..=bytes.len()), |at| at + 1);
        let end = (at + dice.random_range(0..3) / 2).min(bytes.len());
        match dice.random_range(0..12) {
            0 => bytes.truncate(at),
            1 => bytes.insert(at, dice.random()),
            _ => drop(bytes.splice(at..end, SPLICES.choose(dice).unwrap().bytes())),
        }
    }
    bytes
}

fn mutate_value(value: &mut Value, dice: &mut Dice) {
    let extremes = [
        json!(0),
        json!(1),
        json!(-1),
        json!(255),
        json!(0.5),
        json!(1e30),
        json!(1e300),
        json!(999_000_000),
        json!(u32::MAX),
        json!(u64::MAX),
    ];
    match value {
        Value::Array(items) if !items.is_empty() => {
            match (dice.random_range(0..items.len()), dice.random_range(0..20)) {
                (index, 0) => drop(items.remove(index)),
                (index, 1) => items.push(items[index].clone()),
                (index, _) => mutate_value(&mut items[index], dice),
            }
        }
        Value::Object(fields) if !fields.is_empty() => {
            mutate_value(fields.values_mut().choose(dice).unwrap(), dice)
        }
        Value::Bool(flag) => *flag ^= true,
        Value::String(name) => {
            *name = (*[
                "wheat", "coins", "plot", "hutch", "bunny", "gain", "mature", "baking", "hungry", "truck",
                "turn",
            ]
            .choose(dice)
            .unwrap())
            .into()
        }
        _ => *value = extremes.choose(dice).unwrap().clone(),
    }
}

#[test]
fn a_format_1_save_opens_whole() {
    let (save, written): (_, Value) = (mid_game(), serde_json::from_slice(FIXTURE).unwrap());
    assert!(save.farm.raid_state.raid.is_some() && save.farm.dog.is_some() && !save.farm.rabbits.is_empty());
    let mut lost = Vec::new();
    find_losses(&written["farm"], &json!(Farm::restore(save.farm.clone()).snapshot()), "", &mut lost);
    lost.sort();
    lost.dedup();
    assert_eq!(lost, ["burrows", "calm", "full", "stray", "waves_out"], "only these have a new form");
    let waves = save.farm.raid_state.raid.unwrap().waves;
    let waves = waves.iter().map(|wave| (wave.burrow.x, wave.starts_at, wave.rabbits, wave.out));
    assert!(waves.eq([(330.0, 166_800, 6, 6), (1170.0, 167_520, 5, 5), (270.0, 168_240, 5, 0)]));
}

/// The keys whose values did not come through.
fn find_losses<'a>(old: &'a Value, new: &Value, key: &'a str, lost: &mut Vec<&'a str>) {
    match (old, new) {
        (Value::Object(old), Value::Object(_)) => {
            old.iter().for_each(|(key, old)| find_losses(old, &new[key], key, lost))
        }
        (Value::Array(old), Value::Array(new)) if old.len() == new.len() => {
            old.iter().zip(new).for_each(|(old, new)| find_losses(old, new, key, lost))
        }
        _ => lost.extend((old != new).then_some(key)),
    }
}

#[test]
fn a_format_1_raid_plays_to_its_end_from_any_moment_with_every_rabbit_counted() {
    let mut farm = Farm::restore(mid_game().farm);
    play(&mut farm, Style::Farmer, 4000);
    assert!(farm.raid_state().stars_on(12).is_some() && farm.raid_state().rabbits_seen == 675);

    // The second wave of 300 is one tick into coming out.
    let pouring = reopened(&|farm| {
        farm["nights"]["raid"]["starts_at"] = json!(167_760 - 720);
        (farm["nights"]["raid"]["waves_out"], farm["nights"]["raid"]["tally"]["rabbits"]) =
            (json!(1), json!(900));
        farm["rabbits"][0][0]["nature"]["stray"] = json!(true);
    });
    let raid = pouring.raid_state.raid.unwrap();
    assert!(raid.waves.iter().map(|wave| wave.out).eq([300, 100, 0]) && raid.tally.rabbits == 901);

    let unread = reopened(&|farm| {
        farm["nights"]["calm"] = json!(true);
        farm["nights"]["summary"] =
            json!({"day": 11, "rabbits": 9, "penned": 4, "coins": 7, "crops": 10, "eaten": 2});
    });
    let state = unread.raid_state;
    assert!(state.is_calm() && state.summary.unwrap().stars == 2);
}

#[test]
fn a_save_opens_the_same_after_an_editor_has_reformatted_it() {
    let pretty = serde_json::to_string_pretty(&serde_json::from_slice::<Value>(FIXTURE).unwrap()).unwrap();
    let resaved = format!("\u{feff}{}\r\n", pretty.replace(".0,", ",").replace('\n', "\r\n"));
    assert!(pretty.contains(".0,"));
    assert_eq!(Save::decode(resaved.as_bytes()).unwrap().farm.hash(), mid_game().farm.hash());
}

proptest! {
    #![proptest_config(crate::seeded(16))]

    #[test]
    fn saving_and_loading_at_any_tick_changes_nothing(tick in 0_u32..15_000, style in prop::sample::select(&[Style::Herder, Style::Farmer, Style::Chaos][..])) {
        let mut unbroken = Farm::restore(mid_game().farm);
        play(&mut unbroken, style, tick);
        let bytes = Save { saved_at: 0, farm: unbroken.snapshot() }.encode();
        let mut reloaded = Farm::restore(Save::decode(&bytes).unwrap().farm);
        [&mut unbroken, &mut reloaded].into_iter().for_each(|farm| play(farm, style, 3600));
        prop_assert_eq!(reloaded.snapshot().hash(), unbroken.snapshot().hash());
    }

    #[test]
    fn time_away_leaves_the_same_timers_as_ticking(played in 0_u32..6000, away in 1_u64..20_000) {
        let mut ticked = Farm::restore(mid_game().farm);
        play(&mut ticked, Style::Herder, played);
        ticked.command(FarmCommand::Hold(true)).unwrap();
        // Helpers work only while the player is here.
        let before = Snapshot { helpers: Vec::new(), ..ticked.snapshot() };
        ticked = Farm::restore(before.clone());
        let mut skipped = Farm::restore(before.clone());
        skipped.command(FarmCommand::Away { ticks: away }).unwrap();
        (0..away).for_each(|_| ticked.tick());

        let timers = |farm: &Farm| farm.snapshot().units.into_iter().filter(|(unit, _)| unit.design.kind != Kind::Consumer).collect::<Vec<_>>();
        prop_assert_eq!(timers(&skipped), timers(&ticked));
        let after = skipped.snapshot();
        prop_assert_eq!(json!([after.rabbits, after.dog, after.vehicles, after.clock.daylight]), json!([before.rabbits, before.dog, before.vehicles, before.clock.daylight]));
    }
}

#[test]
fn ten_years_away_leave_everything_waiting_and_a_clock_set_back_gives_nothing() {
    let mut farm = Farm::restore(mid_game().farm);
    farm.command(FarmCommand::Away { ticks: ticks_between(0, 10 * 366 * 86_400_000) }).unwrap();
    assert!(farm.units().all(|seen| seen.unit.queue.is_empty() || seen.is::<PaysItself>()));
    assert_eq!(
        (farm.snapshot().check(), ticks_between(5000, 1000), ticks_between(1000, 5000)),
        (Ok(()), 0, 240)
    );
}

#[test]
fn the_richest_possible_farm_can_earn_and_still_be_saved() {
    let mut richest = mid_game().farm;
    richest.estate.stock.add(Good::coins(), u32::MAX);
    let mut farm = Farm::restore(richest);
    play(&mut farm, Style::Herder, 3600);
    assert_eq!(farm.snapshot().check(), Ok(()));
}

#[test]
fn a_bad_save_is_refused_with_its_cause() {
    let text = String::from_utf8(FIXTURE.into()).unwrap();
    let refusal = |text: &str| Save::decode(text.as_bytes()).unwrap_err();
    assert!(matches!(refusal(""), SaveError::CutOff));
    assert!(matches!(refusal(&text[..text.len() / 2]), SaveError::CutOff));
    assert!(matches!(refusal(&text.replacen("\"xp\":", "\"xp\":1", 1)), SaveError::Damaged(_)));
    assert!(matches!(refusal("{\"format\":3,\"barn\":[]}"), SaveError::Newer(3)));
    assert!(matches!(refusal(&" ".repeat(16_000_001)), SaveError::TooLarge));
    for (pointer, value) in [
        ("/estate/level", json!(21)),
        ("/units/0/0/site/tile/0", json!(99)),
        ("/rabbits/0/0/at/0", json!(-4)),
        ("/units/0/1/stage", json!("baking")),
    ] {
        let mut farm = json!(mid_game().farm);
        *farm.pointer_mut(pointer).unwrap() = value;
        assert!(matches!(Save::decode(&seal(0, farm)), Err(SaveError::Impossible(_))), "{pointer}");
    }
}

/// A save with everything in it: the King, the pumpkin and tools at work.
fn kings_night() -> burrowfield::sim::farm::Snapshot {
    let mut farm = mid_game().farm;
    crate::workbench::set_time(&mut farm, 9, 239.0);
    (farm.raid_state.raid, farm.rabbits) = Default::default();
    crate::workbench::carry(&mut farm, &["gate", "tunnel"]);
    let mut farm = Farm::restore(farm);
    play(&mut farm, Style::Herder, 149 * 60);
    assert!(farm.snapshot().king.is_some() && farm.raid_state().pumpkin.grams > 0);
    farm.snapshot()
}

#[test]
fn a_mutated_save_is_refused_or_plays_on_and_saves_again() {
    let sample = json!(kings_night());
    fuzz(600, |dice| {
        let mut farm = sample.clone();
        (0..dice.random_range(1..3)).for_each(|_| mutate_value(&mut farm, dice));
        // A fresh checksum lets the damage through to the checks behind it.
        let bytes = if dice.random_bool(0.9) { seal(0, farm) } else { mutate_bytes(FIXTURE, dice) };
        let Ok(save) = Save::decode(&bytes) else { return false };
        let mut farm = Farm::restore(save.farm);
        play(&mut farm, Style::Herder, 60);
        farm.command(FarmCommand::Away { ticks: 1 << 30 }).unwrap();
        play(&mut farm, Style::Chaos, 60);
        Save::decode(&Save { saved_at: 0, farm: farm.snapshot() }.encode()).unwrap();
        true
    });
}

#[test]
fn in_the_last_raid_a_save_at_any_tick_is_the_farm_that_wrote_it_and_plays_on_the_same() {
    let mut farm = mid_game().farm;
    crate::workbench::set_time(&mut farm, 30, 129.0);
    (farm.raid_state.raid, farm.rabbits) = Default::default();
    crate::workbench::carry(&mut farm, &["gate", "carrot"]);
    let mut unbroken = Farm::restore(farm);
    play(&mut unbroken, Style::Herder, 15 * 60);
    let mut negative_zeros = 0;
    for _ in 0..30 {
        let saved = unbroken.snapshot();
        let headings = saved.rabbits.iter().flat_map(|(rabbit, _)| rabbit.heading.to_array());
        negative_zeros += headings.filter(|&part| part == 0.0 && part.is_sign_negative()).count();
        let mut reloaded =
            Farm::restore(Save::decode(&Save { saved_at: 0, farm: saved }.encode()).unwrap().farm);
        assert_eq!(reloaded.snapshot().hash(), unbroken.snapshot().hash());
        [&mut unbroken, &mut reloaded].into_iter().for_each(|farm| play(farm, Style::Herder, 121));
        assert_eq!(reloaded.snapshot().hash(), unbroken.snapshot().hash());
    }
    assert!(negative_zeros > 0, "this raid no longer has the case that the law is about");
}
