//! The bounds that the bots' play stays within. `docs/balance.md` has the full table.

use burrowfield::{
    bots::{Outcome, Session, Style},
    sim::farm::Farm,
};

fn play(style: Style, seed: u64, minutes: u32) -> Outcome {
    let mut session = Session::new(Farm::new(seed), style);
    session.play(minutes * 60);
    session.outcome()
}

#[test]
fn in_three_hours_a_farmer_uses_all_seven_kinds_and_makes_30_goods() {
    let outcome = play(Style::Farmer, 1, 180);
    for kind in ["plant", "animal", "fish", "machine", "consumer", "decoration", "fruit"] {
        assert!(outcome.edges_taken[kind].keys().any(|edge| edge.starts_with("Gain->")), "{kind}");
    }
    assert!(outcome.goods_made.iter().count() >= 30, "{:?}", outcome.goods_made);
}

#[test]
fn in_the_first_hour_herding_pays_and_there_is_always_something_to_do_and_something_new() {
    let (farmer, herder) = (play(Style::Farmer, 2, 60), play(Style::Herder, 2, 60));
    let ratio = herder.coins_earned as f32 / farmer.coins_earned as f32;
    assert!((1.5..=4.0).contains(&ratio) && farmer.level >= 6, "{ratio}, level {}", farmer.level);
    assert!(herder.longest_idle_s <= 20 && herder.longest_without_news_s <= 300, "{herder:?}");
}

#[test]
fn however_crowded_the_farm_each_wave_has_a_burrow_of_its_own() {
    let mut session = Session::new(Farm::new(2), Style::Herder);
    session.play(135);
    for day in 1..=8 {
        let burrows = &session.farm.raid_state().raid.as_ref().unwrap().burrows;
        let gaps = [(0, 1), (0, 2), (1, 2)].map(|(a, b)| burrows[a].distance(burrows[b]));
        assert!(gaps.iter().all(|&gap| gap >= 100.0), "day {day}: {burrows:?}");
        session.play(240);
    }
}
