//! A workbench for farm tests: a farm set up as a test needs it, and a note of every edge taken on it.

use std::collections::HashSet;

use bevy::math::Vec2;
use burrowfield::{
    fsm::Edge,
    sim::{
        Simulation,
        base::{Clock, Looks, Refusal, Report, Somebody, Tile},
        content::{Design, Difficulty, Entry, Id, Role, Stage, Store},
        farm::{Farm, FarmCommand, Snapshot, diagrams},
        helper::{Helper, HelperState},
        rabbit::{RabbitState, Wander},
        raid::{Raid, Raider, Wild},
        tick::ticks,
        units::{Job, Site, UnitRef},
    },
};

pub fn id<T: Entry>(name: &str) -> Id<T> {
    Id::named(name).unwrap_or_else(|| panic!("no {name}"))
}

pub struct Bench {
    pub farm: Farm,
    pub edges: HashSet<&'static Edge>,
    pub reports: Vec<Report>,
}

/// The first day's farm with bare plots, clear land, everything unlocked and plenty of it, and no rabbits.
pub fn rich_farm() -> Snapshot {
    let mut farm = Farm::new(1).snapshot();
    farm.units.retain(|(unit, _)| unit.design.role != Some(Role::Obstacle));
    for (unit, status) in &mut farm.units {
        (unit.ready, status.stage) = (Vec::new(), Stage::Free);
    }
    (farm.estate.level, farm.estate.pedlar_day) = (20, 30);
    farm.estate.stock =
        Id::all().map(|good| (good, 30)).chain([(id("coins"), 49_970), (id("fluff"), 470)]).collect();
    farm.estate.expansions = [(Store::Silo, 100), (Store::Barn, 100)].into();
    farm.raid_state.difficulty = Difficulty::Calm;
    farm
}

/// Lets strays and raids come by themselves, at their usual strength.
pub fn on_usual(farm: &mut Snapshot) {
    farm.raid_state.difficulty = Difficulty::Usual;
}

/// Sets the sun to this many seconds after the dawn of `day`.
pub fn set_time(farm: &mut Snapshot, day: u32, seconds: f32) {
    let daylight = u64::from(day - 1) * Clock::day_length() + u64::from(ticks(seconds));
    (farm.clock.daylight, farm.clock.tick, farm.clock.now) = (daylight, daylight, daylight);
    farm.fair.year = farm.clock.year();
}

/// Makes every plot hold this crop, ripe.
pub fn ripen(farm: &mut Snapshot, crop: &str) {
    for (unit, status) in farm.units.iter_mut().filter(|(unit, _)| unit.design == id("plot")) {
        (unit.ready, status.stage) = (vec![Job::making(id(crop))], Stage::Gain);
    }
}

pub fn carry(farm: &mut Snapshot, tools: &[&str]) {
    farm.raid_state.tools.owned = Id::all().collect();
    farm.raid_state.tools.chosen = tools.iter().map(|tool| id(tool)).collect();
}

pub fn add_pumpkin(farm: &mut Snapshot) {
    place(farm, "prize", 15, 10);
    farm.raid_state.pumpkin.grams = 50_000;
}

pub fn place(farm: &mut Snapshot, design: &str, column: i32, row: i32) {
    farm.place(id(design), Site::Tile(Tile::new(column, row)));
}

/// Adds a hungry stray that is in no hurry to leave, and returns it.
pub fn add_rabbit<'a>(farm: &'a mut Snapshot, breed: &str, at: Vec2, heading: Vec2) -> &'a mut Raider {
    let nature = Wild { bounty: 20, ..Wild::new(id(breed), at) };
    farm.rabbits.push((
        Raider::new(farm.raid_state.rabbits_seen, at, heading, nature),
        RabbitState::Wander(Wander::FRESH),
    ));
    farm.raid_state.rabbits_seen += 1;
    &mut farm.rabbits.last_mut().unwrap().0
}

impl Bench {
    pub fn rich() -> Self {
        Self::with(|_| {})
    }

    pub fn with(set_up: impl FnOnce(&mut Snapshot)) -> Self {
        let mut farm = rich_farm();
        set_up(&mut farm);
        farm.check().unwrap();
        Self { farm: Farm::restore(farm), edges: HashSet::new(), reports: Vec::new() }
    }

    /// Changes the farm behind the rules' back.
    pub fn edit(&mut self, change: impl FnOnce(&mut Snapshot)) {
        let mut farm = self.farm.snapshot();
        change(&mut farm);
        self.farm = Farm::restore(farm);
    }

    pub fn tick(&mut self) {
        self.farm.tick();
        self.edges.extend(self.farm.transitions().iter().map(|change| change.edge));
        self.reports.extend(self.farm.take_reports());
    }

    pub fn wait(&mut self, seconds: f32) {
        (0..ticks(seconds)).for_each(|_| self.tick());
    }

    /// Returns how many seconds it took.
    #[track_caller]
    pub fn until(&mut self, holds: impl Fn(&Self) -> bool) -> f32 {
        for tick in 0..60_000 {
            if holds(self) {
                return tick as f32 / 60.0;
            }
            self.tick();
        }
        panic!("it never happened");
    }

    #[track_caller]
    pub fn until_stage(&mut self, unit: u32, stage: Stage) -> f32 {
        self.until(|bench| bench.stage(unit) == stage)
    }

    /// Sends a command that has to succeed, and lets its edge fire.
    #[track_caller]
    pub fn order(&mut self, command: FarmCommand) {
        self.farm.command(command).unwrap();
        self.tick();
    }

    /// Sends a command that has to be refused without changing anything.
    #[track_caller]
    pub fn refusal(&mut self, command: FarmCommand) -> Refusal {
        let before = self.farm.snapshot().hash();
        let refusal = self.farm.command(command).unwrap_err();
        assert_eq!(self.farm.snapshot().hash(), before);
        refusal
    }

    /// Buys a unit, out of the way, and waits until it can be used.
    #[track_caller]
    pub fn buy(&mut self, design: &str) -> u32 {
        let unit = self.farm.estate().units_built;
        let sites = (2..11).flat_map(|row| (22..29).map(move |column| Tile::new(column, row)));
        let tile = sites
            .into_iter()
            .find(|&tile| self.farm.land().check_site(id::<Design>(design).get(), tile, None).is_ok())
            .unwrap();
        self.order(FarmCommand::Buy { design: id(design), tile });
        self.until_stage(unit, Stage::Free);
        unit
    }

    pub fn first(&self, design: &str) -> u32 {
        self.farm.units().find(|seen| seen.unit.design == id(design)).unwrap().unit.id
    }

    pub fn unit(&self, unit: u32) -> UnitRef<'_> {
        self.farm.unit(unit).unwrap()
    }

    pub fn stage(&self, unit: u32) -> Stage {
        self.unit(unit).status.stage
    }

    pub fn stock(&self, good: &str) -> u32 {
        self.farm.estate().stock.count(id(good))
    }

    /// Collects, and returns how many of `good` that brought.
    #[track_caller]
    pub fn collect(&mut self, unit: u32, good: &str) -> u32 {
        let before = self.stock(good);
        self.order(FarmCommand::Collect(unit));
        self.stock(good) - before
    }

    pub fn rabbits(&self) -> Vec<(&Raider, RabbitState)> {
        self.farm.all().into_iter().map(|(_, rabbit, state)| (rabbit, state)).collect()
    }

    /// Rings the bell, and waits out the warning.
    pub fn start_raid(&mut self) {
        self.order(FarmCommand::RingBell);
        self.until(|bench| bench.farm.is_being_raided());
    }

    pub fn raid(&self) -> &Raid {
        self.farm.raid_state().raid.as_ref().unwrap()
    }

    pub fn count(&self, is_it: impl Fn(&Report) -> bool) -> usize {
        self.reports.iter().filter(|report| is_it(report)).count()
    }

    #[track_caller]
    pub fn assert_took_every_edge_of(&self, machine: &str) {
        let diagram = diagrams().find(|diagram| diagram.name == machine).unwrap();
        let missed: Vec<_> = diagram.edges.iter().filter(|edge| !self.edges.contains(edge)).collect();
        assert!(missed.is_empty(), "never taken: {missed:#?}");
    }
}

/// Moves a tame rabbit into the yard, and returns it.
pub fn add_helper<'a>(farm: &'a mut Snapshot, coat: Option<&str>) -> &'a mut Helper {
    let (place, looks) = (farm.helpers.len() as u8, Looks { coat: coat.map(id), ..Looks::default() });
    let helper = Helper::new(
        place.into(),
        Somebody::new(looks, place.into(), |_| false),
        place,
        farm.map.yard().spot(place, 0.0),
    );
    farm.helpers.push((helper, HelperState::Rest(Default::default())));
    &mut farm.helpers.last_mut().unwrap().0
}
