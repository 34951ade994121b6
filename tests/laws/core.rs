//! The state machine core, on a machine of its own.

use bevy::prelude::*;
use burrowfield::{
    fsm::{self, Body, Journal, MachinePlugin, MachineState, Phase, Senses, Undeclared},
    machine,
    sim::tick::{Engine, Tick},
};

#[derive(Component, Clone, Copy, Default)]
struct Shut;
#[derive(Component, Clone, Copy, Default)]
struct Swinging;
#[derive(Component, Clone, Copy, Default)]
struct Open;
impl MachineState for Shut {}
impl MachineState for Swinging {}
impl MachineState for Open {}

#[derive(Component)]
struct Gate(u32);

impl Body for Gate {
    fn id(&self) -> u32 {
        self.0
    }
}

#[derive(Resource, Default)]
struct Yard {
    pushed: bool,
    swing_is_over: bool,
    log: Vec<String>,
}

impl Senses for Yard {
    fn now(&self) -> u64 {
        0
    }
}

machine! {
    enum GateState as "gate";
    body: Gate, marked: Gate, senses: Yard;
    Shut {
        exit: unlatch;
        => Swinging if is_pushed, "pushed";
    }
    Swinging {
        enter: creak;
        uninterruptible until has_swung;
        => Open if is_pushed, "pushed on";
        => Shut if is_pushed, "swung back";
    }
    Open {}
}

fn is_pushed<S>(_: &S, _: &Gate, yard: &Yard) -> bool {
    yard.pushed
}

fn has_swung(_: &Swinging, _: &Gate, yard: &Yard) -> bool {
    yard.swing_is_over
}

fn unlatch(_: &Shut, gate: &mut Gate, yard: &mut Yard) {
    yard.log.push(format!("exit {}", gate.0));
}

fn creak(_: &mut Swinging, gate: &mut Gate, yard: &mut Yard) {
    yard.log.push(format!("enter {}", gate.0));
}

fn yard(pushed: bool) -> Engine {
    Engine::new(|app| {
        app.insert_resource(Yard { pushed, ..default() })
            .add_plugins(MachinePlugin::<GateState, Yard>::new(Tick));
    })
}

fn after_a_tick(engine: &mut Engine, gate: Entity) -> &'static str {
    engine.tick();
    fsm::read(&engine.world, gate).unwrap().state
}

#[test]
fn transitions_run_exit_then_enter_in_id_order_and_are_reported() {
    let mut engine = yard(true);
    let gates = [7, 3].map(|id| engine.world.spawn((Gate(id), Shut)).id());
    engine.tick();
    assert_eq!(engine.world.resource::<Yard>().log, ["exit 3", "enter 3", "exit 7", "enter 7"]);
    let reports = engine
        .transitions()
        .iter()
        .map(|change| (change.entity, change.edge.from, change.edge.to, change.edge.reason));
    assert_eq!(
        reports.collect::<Vec<_>>(),
        [gates[1], gates[0]].map(|gate| (gate, "Shut", "Swinging", "pushed"))
    );
}

#[test]
fn one_edge_fires_in_a_tick_and_it_is_the_first_that_holds() {
    let mut engine = yard(true);
    engine.world.resource_mut::<Yard>().swing_is_over = true;
    let gate = engine.world.spawn((Gate(0), Shut)).id();
    assert_eq!([(); 2].map(|()| after_a_tick(&mut engine, gate)), ["Swinging", "Open"]);
}

#[test]
fn an_undeclared_edge_is_refused_and_changes_nothing() {
    let mut engine = yard(false);
    let gate = engine.world.spawn((Gate(0), Shut)).id();
    assert_eq!(fsm::request(&mut engine.world, gate, "Open"), Err(Undeclared { from: "Shut", to: "Open" }));
    assert_eq!(after_a_tick(&mut engine, gate), "Shut");
}

#[test]
fn a_request_waits_for_an_uninterruptible_state() {
    let mut engine = yard(false);
    let gate = engine.world.spawn((Gate(0), Swinging)).id();
    fsm::request(&mut engine.world, gate, "Shut").unwrap();
    assert_eq!([(); 3].map(|()| after_a_tick(&mut engine, gate)), ["Swinging"; 3]);
    engine.world.resource_mut::<Yard>().swing_is_over = true;
    assert_eq!(after_a_tick(&mut engine, gate), "Shut");
}

#[test]
fn a_machine_can_be_reset_from_any_state() {
    let mut engine = yard(false);
    for gate in [engine.world.spawn((Gate(0), Swinging)).id(), engine.world.spawn((Gate(1), Open)).id()] {
        fsm::reset(&mut engine.world, gate);
        assert_eq!(after_a_tick(&mut engine, gate), "Shut");
    }
}

#[test]
fn a_machine_runs_in_any_schedule_of_a_plain_app_which_may_despawn_at_any_time() {
    let mut app = App::new();
    app.insert_resource(Yard { pushed: true, ..default() })
        .add_plugins(MachinePlugin::<GateState, Yard>::new(PostUpdate));
    let [kept, doomed] = [0, 1].map(|id| app.world_mut().spawn((Gate(id), Shut)).id());
    let despawn = move |world: &mut World| _ = world.try_despawn(doomed);
    app.add_systems(PostUpdate, despawn.after(Phase::Decide).before(Phase::Switch));
    let mut after_a_frame = || {
        app.update();
        app.world()
            .resource::<Journal>()
            .of(PostUpdate)
            .iter()
            .any(|change| change.entity == kept && change.edge.enters::<Swinging>())
    };
    assert_eq!([after_a_frame(), after_a_frame()], [true, false]);
}
