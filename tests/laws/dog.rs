//! Every edge of the dog.

use bevy::math::Vec2;
use burrowfield::{
    fsm::StateEnum,
    sim::{
        content::Deed,
        dog::{Dog, DogState},
        farm::FarmCommand,
    },
};

use crate::workbench::*;

const BY_THE_CROPS: Vec2 = Vec2::new(960.0, 480.0);

fn farm_with_dog() -> Bench {
    let mut bench = Bench::with(|farm| {
        place(farm, "kennel", 12, 10);
        ripen(farm, "wheat");
    });
    bench.tick();
    bench
}

fn doing(bench: &Bench) -> &'static str {
    bench.farm.all::<Dog, DogState>()[0].2.name()
}

#[track_caller]
fn next_state(bench: &mut Bench) -> &'static str {
    let before = doing(bench);
    bench.until(|bench| doing(bench) != before);
    doing(bench)
}

fn let_in(bench: &mut Bench, rabbits: usize, at: Vec2) {
    bench.edit(|farm| {
        (0..rabbits).for_each(|_| add_rabbit(farm, "common", at, Vec2::X).nature.sets_off_at = u64::MAX)
    });
}

fn tire(bench: &mut Bench) {
    bench.edit(|farm| farm.dog.as_mut().unwrap().0.stamina = 0.0);
}

#[test]
fn the_dog_works_from_eight_meditates_from_noon_and_answers_rabbits_in_between() {
    let mut bench = farm_with_dog();
    let clear_out = |bench: &mut Bench| bench.edit(|farm| farm.rabbits.clear());
    assert_eq!((next_state(&mut bench), bench.farm.clock().hour().round()), ("Work", 8.0));
    assert_eq!([(); 2].map(|()| next_state(&mut bench)), ["Deliver", "Work"]);
    assert!(bench.stock("coins") > 50_000);

    let_in(&mut bench, 1, BY_THE_CROPS);
    assert_eq!(next_state(&mut bench), "Chase");
    clear_out(&mut bench);
    assert_eq!([(); 2].map(|()| next_state(&mut bench)), ["Meditate", "Work"]);
    bench.edit(|farm| set_time(farm, 1, 59.9));
    assert_eq!((next_state(&mut bench), bench.farm.clock().hour().round()), ("Meditate", 12.0));

    let_in(&mut bench, 1, BY_THE_CROPS);
    assert_eq!(next_state(&mut bench), "Chase");
    tire(&mut bench);
    assert_eq!([(); 2].map(|()| next_state(&mut bench)), ["Rest", "Meditate"]);

    clear_out(&mut bench);
    let_in(&mut bench, 20, BY_THE_CROPS);
    assert_eq!([(); 2].map(|()| next_state(&mut bench)), ["Chase", "Retreat"]);
    clear_out(&mut bench);
    assert_eq!([(); 2].map(|()| next_state(&mut bench)), ["Meditate", "Work"]);
    tire(&mut bench);
    assert_eq!(next_state(&mut bench), "Rest");

    // Neither noon nor a rabbit interrupts a delivery.
    for (day, rabbits, afterwards) in [(3, 0, "Meditate"), (4, 1, "Chase")] {
        bench.edit(|farm| set_time(farm, day, 20.0));
        bench.until(|bench| doing(bench) == "Deliver");
        let coins = bench.stock("coins");
        bench.edit(|farm| set_time(farm, day, 70.0));
        let_in(&mut bench, rabbits, Vec2::new(800.0, 480.0));
        assert_eq!(next_state(&mut bench), afterwards);
        assert!(bench.stock("coins") > coins);
    }
    bench.assert_took_every_edge_of("dog");
}

#[test]
fn the_dog_keeps_a_rabbit_off_the_crops_while_its_stamina_lasts() {
    let mut bench = farm_with_dog();
    bench.edit(|farm| add_rabbit(farm, "common", Vec2::new(600.0, 480.0), Vec2::X).pace = 0.0);
    bench.wait(10.0);
    assert_eq!(bench.farm.estate().records.count(Deed::LoseCrop), 0);
}

#[test]
fn the_dog_goes_with_its_kennel() {
    let mut bench = farm_with_dog();
    bench.order(FarmCommand::Sell(bench.first("kennel")));
    assert!(bench.farm.all::<Dog, DogState>().is_empty());
}
