//! Earning, carrying and using the herding tools.

use bevy::math::Vec2;
use burrowfield::{
    fsm::StateEnum,
    sim::{
        base::Refusal,
        content::{Deed, Id, Upgrade},
        farm::{FarmCommand, Snapshot},
    },
};

use crate::{
    game::{DESKTOP, Game},
    raids::sit_through_raid,
    workbench::*,
};

pub const WEST: Vec2 = Vec2::new(330.0, 480.0);

/// A raid whose waves are a long way off, and a herd of ten that is making for the crops from the west.
pub fn herd_with(tool: &str, set_up: &dyn Fn(&mut Snapshot)) -> Bench {
    let mut bench = Bench::with(|farm| {
        ripen(farm, "wheat");
        carry(farm, &[tool]);
        set_up(farm);
    });
    bench.start_raid();
    bench.edit(|farm| {
        farm.rabbits.clear();
        farm.raid_state.raid.as_mut().unwrap().waves.iter_mut().for_each(|wave| wave.starts_at += 20_000);
        (0..10).for_each(|_| add_rabbit(farm, "common", WEST, Vec2::X).pace = 0.0);
    });
    bench
}

pub fn seconds_to_first_bite(bench: &mut Bench) -> f32 {
    bench.until(|bench| {
        bench.rabbits().iter().any(|(rabbit, state)| state.name() == "Eat" && rabbit.at.x > 700.0)
    })
}

#[test]
fn a_carrot_a_gate_and_a_planted_circle_each_buy_time() {
    let unhindered = seconds_to_first_bite(&mut herd_with("carrot", &|_| {}));
    for (tool, at) in
        [("carrot", WEST), ("gate", WEST + Vec2::X * 120.0), ("circle", Vec2::new(800.0, 480.0))]
    {
        let mut bench = herd_with(tool, &|_| {});
        bench.order(FarmCommand::Use { tool: id(tool), at });
        let seconds = seconds_to_first_bite(&mut bench);
        assert!((unhindered + 4.0..30.0).contains(&seconds), "{tool}: {seconds} against {unhindered}");
    }
}

#[test]
fn a_tunnel_and_the_whistled_dog_each_pen_rabbits() {
    for (tool, circle) in [("tunnel", Some(WEST - Vec2::X * 60.0)), ("whistle", None)] {
        let mut bench = herd_with(tool, &|farm| place(farm, "kennel", 1, 7));
        bench.order(FarmCommand::Use { tool: id(tool), at: WEST + Vec2::X * 100.0 });
        bench.order(FarmCommand::Circle(circle));
        bench.wait(if circle.is_some() { 2.0 } else { 10.0 });
        assert!(bench.farm.estate().records.count(Deed::Pen) >= 6, "{tool}: {} left", bench.rabbits().len());
    }
}

#[test]
fn a_tool_needs_a_raid_a_hand_to_carry_it_and_time_to_be_ready_again() {
    let using = |tool| FarmCommand::Use { tool: id(tool), at: WEST };
    assert_eq!(Bench::with(|farm| carry(farm, &["gate"])).refusal(using("gate")), Refusal::OnlyInARaid);
    assert_eq!(herd_with("whistle", &|_| {}).refusal(using("whistle")), Refusal::NoDog);
    let mut bench = herd_with("gate", &|_| {});
    assert_eq!(bench.refusal(using("carrot")), Refusal::NoTool);
    assert_eq!(bench.refusal(FarmCommand::Carry(id("carrot"))), Refusal::NotInARaid);
    bench.order(using("gate"));
    assert_eq!(bench.refusal(using("gate")), Refusal::NotReady);
    bench.wait(18.0);
    bench.order(using("gate"));
}

#[test]
fn each_great_raid_earns_a_tool_and_two_are_carried() {
    let mut bench = Bench::rich();
    let carried = |bench: &Bench| format!("{:?}", bench.farm.raid_state().tools.carried(bench.farm.estate()));
    for (day, earned) in [(4, "[]"), (5, "[carrot]"), (16, "[circle, whistle]")] {
        bench.edit(|farm| {
            set_time(farm, day, 1.0);
            farm.raid_state.summary = None;
        });
        assert_eq!(format!("{:?}", sit_through_raid(&mut bench).tools_earned), earned);
        assert_eq!(carried(&bench), earned);
    }
    bench.order(FarmCommand::Carry(id("carrot")));
    assert_eq!(
        (carried(&bench).as_str(), bench.refusal(FarmCommand::Carry(id("gate")))),
        ("[carrot, whistle]", Refusal::NoTool)
    );
    assert!(Id::<Upgrade>::all().filter(|upgrade| upgrade.rare).count() * 3 >= Id::<Upgrade>::all().len());
}

#[test]
fn a_tool_acts_where_the_circle_was_by_key_by_finger_and_by_two_clicks_and_its_hint_then_goes() {
    for way in ["key", "finger", "mouse"] {
        let mut game = Game::on(herd_with("gate", &|_| {}).farm.snapshot(), DESKTOP);
        assert!(game.shows("Swing the gate"));
        let place = game.tile(9, 11);
        game.by_finger = way == "finger";
        game.click_at(if way == "mouse" { game.tile(20, 12) } else { place });
        if way == "key" {
            game.key("1")
        } else {
            game.click("Gate")
        }
        if way == "mouse" {
            game.click_at(place);
        }
        let at_work = &game.farm().raid_state().tools.at_work;
        // The circle floats above a finger.
        let circle = Vec2::new(570.0, if way == "finger" { 564.0 } else { 690.0 });
        assert!(at_work.len() == 1 && at_work[0].at.distance(circle) < 1.0, "{way}: {at_work:?}");
        assert!(!game.shows("Swing the gate"));
    }
}

#[test]
fn in_a_raid_the_circle_works_over_the_top_bar_and_the_buttons() {
    let mut game = Game::on(herd_with("gate", &|_| {}).farm.snapshot(), DESKTOP);
    for point in [Vec2::new(640.0, 28.0), game.find("Gate"), game.find("Menu")] {
        game.move_to(point);
        game.wait(0.1);
        assert!(game.farm().raid_state().circle.is_some_and(|at| at.distance(point * 1.5) < 1.0), "{point}");
    }
}
