//! The Rabbit King.

use bevy::math::Vec2;
use burrowfield::{
    fsm::StateEnum,
    sim::{
        Simulation,
        content::Deed,
        farm::FarmCommand,
        king::{King, KingState, March},
    },
};

use crate::{raids::sit_through_raid, workbench::*};

const FAR_OFF: Vec2 = Vec2::new(100.0, 1000.0);

fn king(bench: &Bench) -> (King, &'static str) {
    bench.farm.snapshot().king.map(|(king, state)| (king, state.name())).unwrap()
}

fn is(state: &'static str) -> impl Fn(&Bench) -> bool {
    move |bench| king(bench).1 == state
}

fn with_king(at: Vec2) -> Bench {
    Bench::with(|farm| {
        add_pumpkin(farm);
        farm.king = Some((King::new(at, 0), KingState::March(March)));
    })
}

fn touch(bench: &mut Bench) {
    bench.order(FarmCommand::Circle(Some(king(bench).0.at - Vec2::X * 30.0)));
}

fn back_off(bench: &mut Bench) {
    bench.order(FarmCommand::Circle(Some(FAR_OFF)));
    bench.wait(0.3);
}

/// A rabbit that will be fleeing from a scarecrow for the next moments.
fn scatter_a_rabbit(bench: &mut Bench, at: Vec2) {
    bench.edit(|farm| {
        farm.rabbits.clear();
        farm.units.retain(|(unit, _)| unit.design != id("scarecrow"));
        place(farm, "scarecrow", (at.x / 60.0) as i32, (at.y / 60.0) as i32);
        add_rabbit(farm, "common", at, Vec2::X);
        farm.king.as_mut().unwrap().0.rallies_at = 0;
    });
    bench.wait(0.1);
}

#[test]
fn he_comes_on_days_10_20_and_30_and_is_in_the_lens() {
    for day in [5, 10, 20, 25, 30] {
        let mut bench = Bench::with(|farm| set_time(farm, day, 1.0));
        bench.start_raid();
        bench.wait(7.0);
        let names: Vec<_> =
            bench.farm.subjects(1).into_iter().filter_map(|subject| bench.farm.name_of(subject)).collect();
        assert_eq!(names.contains(&"The Rabbit King".into()), day % 10 == 0);
    }
}

#[test]
fn left_alone_he_eats_the_pumpkin_and_the_night_waits_for_him_to_go() {
    let mut bench = Bench::with(|farm| {
        set_time(farm, 10, 1.0);
        add_pumpkin(farm);
    });
    assert_eq!(sit_through_raid(&mut bench).bites, 25);
    assert!(bench.farm.snapshot().king.is_none());
}

#[test]
fn rabbits_near_his_horn_fear_nothing() {
    let mut bench = with_king(Vec2::new(400.0, 600.0));
    scatter_a_rabbit(&mut bench, Vec2::new(500.0, 620.0));
    assert_eq!((king(&bench).1, bench.rabbits()[0].1.name()), ("Rally", "Wander"));
}

#[test]
fn he_stands_his_ground_and_goes_after_three_shoves_that_land_while_he_is_busy() {
    let (mut bench, corner) = (with_king(Vec2::new(500.0, 600.0)), Vec2::new(1800.0, 200.0));
    touch(&mut bench);
    let stood_at = king(&bench).0.at;
    bench.wait(2.0);
    assert_eq!((king(&bench).1, king(&bench).0.at), ("Stand", stood_at));
    scatter_a_rabbit(&mut bench, corner);
    bench.wait(1.0);
    assert_eq!((king(&bench).1, king(&bench).0.shoves), ("Rally", 0), "leaning is not shoving");
    bench.until(is("Stand"));
    back_off(&mut bench);

    bench.until(is("March"));
    scatter_a_rabbit(&mut bench, corner);
    bench.edit(|farm| farm.rabbits.clear());
    touch(&mut bench);
    back_off(&mut bench);
    bench.until(is("Feast"));
    touch(&mut bench);
    back_off(&mut bench);
    bench.until(is("Feast"));
    scatter_a_rabbit(&mut bench, corner);
    touch(&mut bench);
    bench.until(|bench| bench.farm.snapshot().king.is_none());
    assert_eq!((bench.farm.estate().records.count(Deed::Shove), bench.stock("coins")), (3, 50_040));

    for (state, at) in [("March", FAR_OFF), ("Stand", FAR_OFF), ("Feast", Vec2::new(960.0, 660.0))] {
        let mut tired = with_king(at);
        tired.order(FarmCommand::Circle((state == "Stand").then_some(at)));
        tired.edit(|farm| farm.king.as_mut().unwrap().0.leaves_at = 0);
        tired.tick();
        bench.edges.extend(tired.edges);
    }
    bench.assert_took_every_edge_of("king");
}
