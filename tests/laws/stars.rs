//! Stars, the prize pumpkin, and what they earn.

use burrowfield::{
    bots::{Hand, Session, Style},
    sim::{
        base::{Harm, Refusal, Report, Summary, Tile},
        content::Difficulty,
        farm::{Farm, FarmCommand, Snapshot},
        raid::{Care, Played},
    },
};
use proptest::prelude::*;

use crate::{raids::sit_through_raid, workbench::*};

/// A night on Usual, played by a hand.
fn night(day: u32, seed: u64, hand: Hand, set_up: &dyn Fn(&mut Snapshot)) -> Summary {
    let mut bench = Bench::with(|farm| {
        set_time(farm, day, 1.0);
        on_usual(farm);
        add_pumpkin(farm);
        farm.clock.seed = seed;
        set_up(farm);
    });
    bench.start_raid();
    let mut session = Session::new(bench.farm, Style::Herder).with_hand(hand);
    while session.farm.raid_state().raid.is_some() {
        session.play(1);
    }
    session.outcome().raids.remove(0)
}

#[test]
fn an_empty_field_earns_no_stars_however_well_it_is_played() {
    let summary = night(2, 1, Hand::Sharp, &|_| {});
    assert_eq!((summary.bare, summary.stars), (3, 0));
    assert!(night(2, 1, Hand::Sharp, &|farm| ripen(farm, "wheat")).stars >= 2);
}

#[test]
fn walling_the_pumpkin_in_brings_burrowers_and_saves_no_star() {
    let wall_in = |farm: &mut Snapshot| {
        ripen(farm, "wheat");
        let ring = (14..=17).flat_map(|column| (9..=12).map(move |row| (column, row)));
        ring.filter(|(column, row)| column % 3 == 2 || row % 3 == 0)
            .for_each(|(column, row)| place(farm, "fence", column, row));
    };
    for seed in 0..4 {
        let [open, walled] =
            [night(6, seed, Hand::None, &|farm| ripen(farm, "wheat")), night(6, seed, Hand::None, &wall_in)];
        assert!(walled.bites > 0 && walled.stars <= open.stars, "{walled:?}");
    }
}

#[test]
fn the_crops_and_the_pumpkin_cannot_be_taken_out_of_a_raid() {
    let mut bench = Bench::with(|farm| {
        ripen(farm, "wheat");
        add_pumpkin(farm);
    });
    bench.start_raid();
    let away = Tile::new(2, 9);
    for command in [FarmCommand::Collect(0), FarmCommand::Move { unit: bench.first("prize"), tile: away }] {
        assert_eq!(bench.refusal(command), Refusal::NotInARaid);
    }
}

#[test]
fn each_star_is_reported_as_it_slips() {
    let mut bench = Bench::with(|farm| {
        set_time(farm, 5, 1.0);
        ripen(farm, "carrot");
    });
    assert_eq!(sit_through_raid(&mut bench).stars, 0);
    assert_eq!(bench.count(|report| *report == Report::StarLost(Harm::CropsEaten)), 3);
}

#[test]
fn the_pumpkin_arrives_at_dawn_and_grows_daily_and_faster_with_care() {
    let mut bench = Bench::with(|farm| set_time(farm, 1, 239.9));
    let grams = |bench: &Bench| bench.farm.raid_state().pumpkin.grams;
    bench.wait(1.0);
    assert_eq!((bench.farm.owned(id("prize")), grams(&bench)), (1, 4000));
    for care in [Care::Water, Care::Fertiliser] {
        bench.order(FarmCommand::CareFor(care));
        assert_eq!(bench.refusal(FarmCommand::CareFor(care)), Refusal::CaredFor);
    }
    assert_eq!((grams(&bench), bench.stock("fertiliser")), (7000, 29));
    bench.wait(240.0);
    bench.order(FarmCommand::CareFor(Care::Water));
    assert_eq!((bench.farm.owned(id("prize")), grams(&bench)), (1, 11_000));
    assert_eq!(bench.refusal(FarmCommand::Sell(bench.first("prize"))), Refusal::Fixed);
}

#[test]
fn stars_improve_the_dawns_choice() {
    let offer_after = |stars| {
        let mut bench = Bench::with(|farm| {
            set_time(farm, 3, 239.9);
            add_pumpkin(farm);
            farm.raid_state.played = vec![Played::on(Difficulty::Usual, 3, stars)];
        });
        bench.wait(0.2);
        let offer = &bench.farm.raid_state().offer;
        (offer.len(), offer.iter().filter(|upgrade| upgrade.rare).count())
    };
    assert_eq!([0, 1, 2, 3].map(offer_after), [(2, 0), (3, 0), (3, 1), (4, 2)]);
}

#[test]
fn the_fair_counts_the_pumpkin_and_each_nights_stars_at_the_easiest_difficulty_that_it_was_played_on() {
    let mut bench = Bench::with(|farm| farm.raid_state.difficulty = Difficulty::Wild);
    bench.start_raid();
    [Difficulty::Gentle, Difficulty::Wild]
        .into_iter()
        .for_each(|to| bench.order(FarmCommand::SetDifficulty(to)));
    assert_eq!(bench.raid().tally.difficulty, Difficulty::Gentle);

    let points = |difficulty, grams| {
        let mut farm = Farm::new(0).snapshot();
        (farm.raid_state.played, farm.raid_state.pumpkin.grams) = (vec![Played::on(difficulty, 1, 2)], grams);
        Farm::restore(farm).standings().own.total()
    };
    let rising =
        [(Difficulty::Gentle, 0), (Difficulty::Usual, 0), (Difficulty::Wild, 0), (Difficulty::Wild, 1000)];
    assert!(
        rising.map(|(difficulty, grams)| points(difficulty, grams)).is_sorted_by(|less, more| less < more)
    );
}

proptest! {
    #![proptest_config(crate::seeded(500))]

    #[test]
    fn following_the_summarys_advice_earns_the_next_star(
        crops in 0_u32..36, bare in 0_u32..8, eaten in 0_u32..36, bites in 0_u32..26, escaped in 0_u32..50,
    ) {
        let night = Summary { crops, bare, eaten: eaten.min(crops), bites, escaped, ..Summary::new(1, Difficulty::Usual, 50) };
        let mut better = night.clone();
        for (harm, count) in night.short_of_next_star() {
            match harm {
                Harm::BarePlots => (better.bare, better.crops) = (bare - count, crops + count),
                Harm::CropsEaten => better.eaten -= count,
                Harm::PumpkinBites => better.bites -= count,
                Harm::Escapes => better.escaped -= count,
            }
        }
        prop_assert!(better.stars_deserved() > night.stars_deserved() || night.stars_deserved() == 3);
    }
}
