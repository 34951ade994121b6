//! The truck and the cars.

use burrowfield::{
    fsm::{self, StateEnum},
    sim::{
        Simulation,
        farm::FarmCommand,
        gallery::{Gallery, Stalled},
        traffic::{Model, Vehicle, VehicleState},
    },
};

use crate::workbench::*;

#[test]
fn the_truck_loads_stops_runs_turns_comes_back_and_unloads() {
    let mut bench = Bench::rich();
    bench.order(FarmCommand::Deliver(0));
    let mut states = Vec::new();
    for _ in 0..60 * 60 {
        bench.tick();
        states.extend(
            bench
                .farm
                .transitions()
                .iter()
                .filter(|change| change.edge.machine == "truck")
                .map(|change| change.edge.to),
        );
    }
    assert_eq!(states.join(" "), "Load Stop Run Stop TurnAround Stop Run Stop TurnAround Stop Unload Stop");
    assert!(bench.stock("coins") > 50_000);
    bench.assert_took_every_edge_of("truck");
}

#[test]
fn in_heavy_traffic_vehicles_queue_never_overlap_and_all_get_through() {
    let mut bench = Bench::rich();
    let mut most_at_once = 0;
    for tick in 0..12_000 {
        if tick % 150 == 0 && tick < 6000 {
            bench.edit(|farm| farm.traffic.next_car_at = 0);
            let _ = bench.farm.command(FarmCommand::Deliver(tick / 150 % 4));
        }
        bench.tick();
        let vehicles = bench.farm.all::<Vehicle, VehicleState>();
        most_at_once = most_at_once.max(vehicles.len());
        for (index, (_, a, doing)) in vehicles.iter().enumerate() {
            for (_, b, other_doing) in &vehicles[..index] {
                let share_a_lane = a.eastbound == b.eastbound
                    || [doing, other_doing].iter().any(|state| state.name() == "TurnAround");
                assert!(
                    !share_a_lane || (a.x - b.x).abs() >= (a.length() + b.length()) / 2.0,
                    "{a:?} is on {b:?}"
                );
            }
        }
    }
    let vehicles = bench.farm.all::<Vehicle, VehicleState>();
    assert!(
        most_at_once >= 5 && vehicles.len() <= 2 && vehicles[0].1.plan.is_empty(),
        "{most_at_once} at once, and left: {vehicles:?}"
    );
    bench.assert_took_every_edge_of("car");
}

#[test]
fn a_loading_truck_cannot_run_and_a_car_cannot_load() {
    let (mut gallery, mut farm) = (Gallery::default(), Gallery::farm());
    let vehicles = farm.all::<Vehicle, VehicleState>();
    let [truck, car] = [Model::Truck, Model::Car]
        .map(|model| vehicles.iter().find(|(_, vehicle, _)| vehicle.model == model).unwrap().0);
    assert!(matches!(gallery.drive(&mut farm, car, "Load"), Err(Stalled::NoEdge(_))));
    for cargo in ["Load", "Unload"] {
        gallery.drive(&mut farm, truck, cargo).unwrap();
        farm.tick();
        assert!(matches!(gallery.drive(&mut farm, truck, "Run"), Err(Stalled::NoEdge(_))));
        gallery.drive(&mut farm, truck, "Stop").unwrap();
        let states = [(); 2].map(|()| {
            (0..60).for_each(|_| farm.tick());
            fsm::read(farm.world(), truck).unwrap().state
        });
        assert_eq!(states, [cargo, "Stop"]);
    }
}

#[test]
fn in_the_gallery_a_car_that_cannot_turn_says_why() {
    let (mut gallery, mut farm) = (Gallery::default(), Gallery::farm());
    let car = farm.all::<Vehicle, VehicleState>()[2].0;
    // Its first step is to run, which takes it alongside the parked truck.
    gallery.step(&mut farm, car).unwrap();
    while farm.all::<Vehicle, VehicleState>()[2].1.x > 500.0 {
        assert!(farm.clock().tick < 600);
        farm.tick();
    }
    gallery.step(&mut farm, car).unwrap();
    farm.tick();
    assert_eq!(gallery.step(&mut farm, car), Err(Stalled::NoRoom));
}
