//! Bringing an older save's farm up to the current format.

use serde_json::{Value, json};

use crate::sim::{
    base::Summary,
    content::{Difficulty, Night},
    raid::{Plan, Pumpkin, Toolbelt},
};

/// Format 1's waves came this many ticks apart, and so many rabbits of one came out in a tick.
const WAVE_TICKS: u64 = 720;
const RABBITS_A_TICK: u64 = 100;

/// Format 2 has difficulties, stars, the pumpkin, tools and waves of any shape.
pub(super) fn from_format_1(farm: &mut Value) -> Option<()> {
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
    let (plan, pumpkin, tools) = (Plan::default(), Pumpkin::default(), Toolbelt::default());
    let news = json!({
        "difficulty": difficulty, "dawn_is_due": false, "plan": plan, "door_busy": 0, "pumpkin": pumpkin,
        "tools": tools, "stars": [],
    });
    add(nights, news)?;
    if let Some(fair) = present(nights, "fair") {
        add(fair, json!({"stars": 0, "star_points": 0, "pumpkin_kg": 0}))?;
    }
    if let Some(summary) = present(nights, "summary") {
        judge(summary, difficulty)?;
    }
    if let Some(raid) = present(nights, "raid") {
        let (waves, rabbits) = waves_of(raid, daylight)?;
        add(raid, json!({"waves": waves, "spoiled": []}))?;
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
