//! Bringing an older save's farm up to the current format.

use serde::de::DeserializeOwned;
use serde_json::{Value, json};

use crate::sim::{
    base::{Clock, Summary},
    content::{Difficulty, Good, Night, Role, economy, raids},
    fair::{Fair, Standings},
    raid::{Plan, Played, Pumpkin, Toolbelt},
    units::{SavedUnit, roles::stall::ticks_to_sell},
};

/// Format 1's waves came this many ticks apart, and so many rabbits of one came out in a tick.
const WAVE_TICKS: u64 = 720;
const RABBITS_A_TICK: u64 = 100;

pub(super) fn from_format_1(farm: &mut Value) -> Option<()> {
    add_the_nights(farm)?;
    add_the_year(farm)?;
    farm.get_mut("units")?.as_array_mut()?.iter_mut().try_for_each(|unit| recall_the_jobs(unit.get_mut(0)?))
}

/// The farm enters this year's fair as if it had played each night so far for two stars, and tended a pumpkin.
/// It had no chance to build for the fair, so a head start brings it level with the second rival.
fn add_the_year(farm: &mut Value) -> Option<()> {
    let clock: Clock = read(farm, "clock")?;
    let has_been_judged = farm.pointer("/estate/records/deeds/fair").is_some();
    add(farm.get_mut("estate")?, json!({"projects": {}, "requests": {}, "gifts": []}))?;
    add(farm.pointer_mut("/estate/records")?, json!({"bounties": 0, "coats_penned": []}))?;

    let nights = farm.get_mut("nights")?;
    // A result that was never read is judged again, as an ending.
    let (is_unread, is_raid) = (!take(nights, "fair")?.is_null(), present(nights, "raid").is_some());
    let raided_on = u32::try_from(nights.get("raided_on")?.as_u64()?).ok()?;
    let is_over = |&day: &u32| if day == raided_on { !is_raid } else { day < clock.day() };
    let year = if has_been_judged && !is_unread {
        let next_night = clock.day() + u32::from(is_over(&clock.day()));
        next_night.div_ceil(raids().day.fair_day).max(2)
    } else {
        (clock.year() - 1).max(1)
    };
    let mut fair = Fair { year, ..Fair::default() };
    let difficulty = read(nights, "difficulty")?;
    let played: Vec<_> = fair.days().filter(is_over).map(|day| Played::on(difficulty, day, 2)).collect();
    let grams = fair.days().filter(|&day| day < clock.day()).count() as u32 * raids().pumpkin.usual_day_grams;
    add(nights, json!({"played": played, "pumpkin": Pumpkin { grams, ..Pumpkin::default() }}))?;
    let standings = Standings::of(&fair, &clock, &read(farm, "nights")?, &read(farm, "estate")?, None);
    fair.head_start = standings.rivals.get(1)?.1.saturating_sub(standings.own.total());
    add(farm, json!({"fair": fair}))
}

/// Format 1 kept neither a unit's last job nor how many a stall was selling, but its jobs tell both.
fn recall_the_jobs(saved: &mut Value) -> Option<()> {
    let mut unit: SavedUnit = serde_json::from_value(saved.clone()).ok()?;
    if unit.design.role == Some(Role::Stall) {
        for job in &mut unit.queue {
            let (good, price) = (job.good?, job.gives.count(Good::coins()));
            let misfit = |&count: &u32| ticks_to_sell(good.price * count, price).abs_diff(job.ticks);
            job.on_sale = (1..=economy().trade.stall_count).min_by_key(misfit)?;
        }
    } else {
        unit.last_made = unit.ready.iter().chain(&unit.queue).filter_map(|job| job.good).next_back();
    }
    *saved = serde_json::to_value(unit).ok()?;
    Some(())
}

/// Difficulties, stars, tools and waves of any shape.
fn add_the_nights(farm: &mut Value) -> Option<()> {
    let (daylight, mut strays) = (farm.pointer("/clock/daylight")?.as_u64()?, 0);
    for rabbit in farm.get_mut("rabbits")?.as_array_mut()? {
        let nature = rabbit.pointer_mut("/0/nature")?;
        strays += u64::from(take(nature, "stray")?.as_bool()?);
        let is_full = take(nature, "full")?.as_bool()?;
        let leaves_at = nature.get("leaves_at")?.as_u64()?.min(if is_full { daylight } else { u64::MAX });
        add(
            nature,
            json!({"sets_off_at": 0, "leaves_at": leaves_at, "detour": null, "meals_eaten": u32::from(is_full)}),
        )?;
    }

    if let Some(dog) = present(farm, "dog") {
        add(dog.get_mut(0)?, json!({"is_keen": false}))?;
    }

    let nights = farm.get_mut("nights")?;
    let difficulty = if take(nights, "calm")?.as_bool()? { Difficulty::Calm } else { Difficulty::Usual };
    let (plan, tools) = (Plan::default(), Toolbelt::default());
    let news = json!({
        "difficulty": difficulty, "dawn_is_due": false, "plan": plan, "doors_busy": [0, 0], "tools": tools,
    });
    add(nights, news)?;
    if let Some(summary) = present(nights, "summary") {
        judge(summary, difficulty)?;
    }
    if let Some(raid) = present(nights, "raid") {
        let (waves, rabbits) = waves_of(raid, daylight)?;
        add(raid, json!({"called_on": difficulty, "waves": waves, "spoiled": []}))?;
        let tally = raid.get_mut("tally")?;
        add(tally, json!({"rabbits": rabbits.checked_add(strays)?}))?;
        judge(tally, difficulty)?;
    }
    Some(())
}

/// The waves, and how many rabbits they have in all.
fn waves_of(raid: &mut Value, daylight: u64) -> Option<(Vec<Value>, u64)> {
    let (burrows, waves_out) = (take(raid, "burrows")?, take(raid, "waves_out")?.as_u64()?);
    let (start, all) = (raid.get("starts_at")?.as_u64()?, raid.pointer("/tally/rabbits")?.as_u64()?);
    let count = burrows.as_array()?.len() as u64;
    let waves = (0..).zip(burrows.as_array()?).map(|(turn, burrow)| {
        let (starts_at, rabbits) =
            (start.saturating_add(turn * WAVE_TICKS), all.saturating_add(count - 1 - turn) / count);
        let poured = daylight.saturating_add(1).saturating_sub(starts_at).saturating_mul(RABBITS_A_TICK);
        let out = if turn < waves_out { rabbits } else { poured.min(rabbits) };
        json!({"burrow": burrow, "starts_at": starts_at, "rabbits": rabbits, "out": out})
    });
    Some((waves.collect(), all))
}

/// Every night was a plain one, with no pumpkin.
fn judge(summary: &mut Value, difficulty: Difficulty) -> Option<()> {
    let news = json!({
        "night": Night::on(1), "difficulty": difficulty, "escaped": 0, "bare": 0, "bites": 0, "stars": 0,
        "tools_earned": [],
    });
    add(summary, news)?;
    let stars = serde_json::from_value(summary.clone()).ok().filter(Summary::is_possible)?.stars_deserved();
    add(summary, json!({"stars": stars}))
}

fn read<T: DeserializeOwned>(object: &Value, key: &str) -> Option<T> {
    T::deserialize(object.get(key)?).ok()
}

fn present<'a>(object: &'a mut Value, key: &str) -> Option<&'a mut Value> {
    object.get_mut(key).filter(|value| !value.is_null())
}

fn take(object: &mut Value, key: &str) -> Option<Value> {
    object.as_object_mut()?.remove(key)
}

fn add(object: &mut Value, mut keys: Value) -> Option<()> {
    object.as_object_mut()?.append(keys.as_object_mut()?);
    Some(())
}
