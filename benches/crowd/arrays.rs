//! The crowd workload with no engine: one list of rabbits, a `match`, and a grid of cells as wide as their sight.

use std::time::Instant;

use bevy::{
    math::{IVec2, Vec2},
    tasks::{ComputeTaskPool, TaskPoolBuilder},
};
use burrowfield::sim::{
    chance::{Dice, Purpose, any_heading, dice},
    crowd::spread,
    field::Field,
    meadow::Workload,
    rabbit::{Food, LOOK_EVERY},
    rules::Rules,
    tick::SECONDS_PER_TICK,
};

#[derive(Clone, Copy)]
enum State {
    Wander,
    Seek(Food),
    Eat(Food),
    Flee,
}

struct Rabbit {
    id: u32,
    at: Vec2,
    heading: Vec2,
    state: State,
}

#[derive(Clone, Copy, Default)]
struct Carrot {
    at: Vec2,
    generation: u32,
    bites: u32,
}

struct Plot {
    field: Field,
    rules: Rules,
    tick: u32,
    circle: Vec2,
    carrots: Vec<Carrot>,
    across: i32,
    cells: Vec<Vec<(Vec2, u32)>>,
    dice: Dice,
    eaten: u64,
}

/// Milliseconds a tick, and carrots eaten.
pub fn time(count: u32, ticks: u32, threads: usize) -> (f64, f64) {
    ComputeTaskPool::get_or_init(|| TaskPoolBuilder::new().num_threads(1).build());
    let mut plot = Plot::new(count);
    let mut born = |id| Rabbit {
        id,
        at: plot.field.anywhere(&mut plot.dice),
        heading: any_heading(&mut plot.dice),
        state: State::Wander,
    };
    let mut rabbits: Vec<_> = (0..count).map(&mut born).collect();
    let mut shares: Vec<_> = rabbits.chunks_mut(4000).map(|share| (share, Vec::new())).collect();
    let mut run = |ticks: u64| {
        for _ in 0..ticks {
            plot.begin_tick();
            let work = |(rabbits, bites): &mut (&mut [Rabbit], Vec<Food>)| {
                rabbits.iter_mut().for_each(|rabbit| plot.step(rabbit, bites))
            };
            if threads > 1 {
                spread(&mut shares, work)
            } else {
                shares.iter_mut().for_each(work)
            }
            shares.iter_mut().for_each(|(_, bites)| bites.drain(..).for_each(|food| plot.bite(food)));
        }
        std::mem::take(&mut plot.eaten)
    };
    run(Workload::WARM_UP_TICKS);
    let (start, eaten) = (Instant::now(), run(ticks.into()));
    (start.elapsed().as_secs_f64() * 1000.0 / f64::from(ticks), eaten as f64)
}

impl Plot {
    fn new(rabbits: u32) -> Self {
        let scenario = Workload::scenario(rabbits);
        let (field, rules) = (scenario.field, scenario.rules);
        let across = ((field.width / rules.sight) as i32).max(1);
        let (carrots, cells) =
            (vec![Carrot::default(); rabbits as usize / 10], vec![Vec::new(); (across * across) as usize]);
        let dice = dice(0, Purpose::Carrot, 0, 0);
        let mut plot =
            Self { field, rules, tick: 0, circle: Vec2::ZERO, carrots, across, cells, dice, eaten: 0 };
        (0..rabbits / 10).for_each(|slot| plot.sow(slot));
        plot
    }

    fn begin_tick(&mut self) {
        self.circle = Workload::circle(self.field, self.tick.into());
        self.tick += 1;
    }

    fn cell_at(&self, at: Vec2) -> IVec2 {
        (at * (self.across as f32 / self.field.width)).as_ivec2().min(IVec2::splat(self.across - 1))
    }

    fn index_of(&self, cell: IVec2) -> usize {
        (cell.y * self.across + cell.x) as usize
    }

    fn sow(&mut self, slot: u32) {
        let (at, carrot) = (self.field.anywhere(&mut self.dice), &mut self.carrots[slot as usize]);
        *carrot = Carrot { at, generation: carrot.generation + 1, bites: 0 };
        let cell = self.index_of(self.cell_at(at));
        self.cells[cell].push((at, slot));
    }

    fn bite(&mut self, food: Food) {
        let carrot = &mut self.carrots[food.slot as usize];
        carrot.bites += u32::from(carrot.generation == food.generation);
        if carrot.bites == self.rules.bites {
            let at = carrot.at;
            let cell = self.index_of(self.cell_at(at));
            self.cells[cell].retain(|&(_, slot)| slot != food.slot);
            self.sow(food.slot);
            self.eaten += 1;
        }
    }

    fn place_of(&self, food: Food) -> Option<Vec2> {
        let carrot = &self.carrots[food.slot as usize];
        (carrot.generation == food.generation).then_some(carrot.at)
    }

    fn look(&self, rabbit: &Rabbit) -> Option<Food> {
        if !(self.tick + rabbit.id).is_multiple_of(LOOK_EVERY) {
            return None;
        }
        let beside = |line: i32| {
            [
                if line == 0 { self.across } else { line } - 1,
                line,
                if line + 1 == self.across { 0 } else { line + 1 },
            ]
        };
        let (middle, mut least, mut best) =
            (self.cell_at(rabbit.at), self.rules.sight * self.rules.sight, None);
        for row in beside(middle.y) {
            for column in beside(middle.x) {
                for &(at, slot) in &self.cells[self.index_of(IVec2::new(column, row))] {
                    let distance = self.field.distance_squared(rabbit.at, at);
                    if distance <= least {
                        (least, best) = (distance, Some(slot));
                    }
                }
            }
        }
        best.map(|slot| Food { slot, generation: self.carrots[slot as usize].generation })
    }

    #[inline]
    fn step(&self, rabbit: &mut Rabbit, bites: &mut Vec<Food>) {
        let (Self { field, rules, .. }, at) = (self, rabbit.at);
        let is_within = |place: Vec2, reach: f32| field.distance_squared(at, place) < reach * reach;
        rabbit.state = match rabbit.state {
            State::Flee if is_within(self.circle, rules.safe_distance) => State::Flee,
            State::Flee => State::Wander,
            _ if is_within(self.circle, rules.doom_radius + rules.rabbit_radius) => State::Flee,
            State::Wander => self.look(rabbit).map_or(State::Wander, State::Seek),
            State::Seek(food) => match self.place_of(food) {
                Some(place) if is_within(place, rules.reach) => State::Eat(food),
                Some(_) => State::Seek(food),
                None => State::Wander,
            },
            State::Eat(food) => self.place_of(food).map_or(State::Wander, |_| State::Eat(food)),
        };
        let speed = match rabbit.state {
            State::Eat(food) => return bites.push(food),
            State::Wander => {
                if (self.tick + rabbit.id).is_multiple_of(120) {
                    rabbit.heading = any_heading(&mut dice(0, Purpose::Heading, rabbit.id, self.tick.into()));
                }
                rules.wander_speed
            }
            State::Seek(food) => {
                let food = self.look(rabbit).unwrap_or(food);
                rabbit.state = State::Seek(food);
                rabbit.heading =
                    field.way(at, self.carrots[food.slot as usize].at).normalize_or(rabbit.heading);
                rules.seek_speed
            }
            State::Flee => {
                rabbit.heading = field.way(self.circle, at).normalize_or(rabbit.heading);
                rules.flee_speed
            }
        };
        rabbit.at = field.wrap(at + rabbit.heading * (speed * SECONDS_PER_TICK));
    }
}
