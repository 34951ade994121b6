//! The bounds that the bots' play stays within. `docs/balance.md` has the full table.

use burrowfield::{
    bots::{Hand, Outcome, Session, Style},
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
fn on_the_same_farm_a_better_hand_earns_more_stars_and_no_hand_earns_next_to_none() {
    let mut session = Session::new(Farm::new(3), Style::Herder);
    session.play(5 * 240 + 129);
    let stars = [Hand::None, Hand::Blind, Hand::Clumsy, Hand::Sharp].map(|hand| {
        let mut session = Session::new(Farm::restore(session.farm.snapshot()), Style::Herder).with_hand(hand);
        session.play(8 * 240);
        session.outcome().raids.iter().map(|raid| raid.stars).sum::<u32>()
    });
    assert!(stars[0].max(stars[1]) <= 8 && stars[1] < stars[2] && stars[2] < stars[3], "{stars:?}");
}

#[test]
fn however_crowded_the_farm_each_burrow_has_a_place_of_its_own() {
    let mut session = Session::new(Farm::new(2), Style::Herder);
    session.play(135);
    for day in 1..=8 {
        let burrows = &session.farm.raid_state().plan.burrows;
        let is_apart = |at: &_| burrows.iter().filter(|other| other.distance(*at) < 100.0).count() == 1;
        assert!(burrows.len() >= 2 && burrows.iter().all(is_apart), "day {day}: {burrows:?}");
        session.play(240);
    }
}
