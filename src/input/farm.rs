//! The pointer on the farm: hovering scares, and pressing farms.

use bevy::prelude::*;

use super::{Pointer, Selection, Stroke};
use crate::{
    game::{Ask, Frame, Pace, Screen},
    sim::{
        content::{Design, Good, Id, Kind, Role, Stage, economy},
        farm::{Command, Farm, Seen, TILE, Tile, price_of, tending_cost},
    },
    ui::Panel,
    view::Viewport,
};

/// A swipe is looked at this often along its way, so that however fast it is it skips nothing.
const SAMPLE: f32 = TILE / 4.0;
/// A harvesting swipe takes the plots beside its path too. Sowing has to be more exact.
const SICKLE_REACH: f32 = 36.0;
const SEED_REACH: f32 = 12.0;
/// A finger may miss a unit by this many points and still open its card. On a phone a tile is only 22.
const FINGER: f32 = 11.0;

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<Tool>().init_resource::<Seed>();
    app.add_systems(OnExit(Screen::Farm), |mut tool: ResMut<Tool>, mut seed: ResMut<Seed>| {
        (*tool, *seed) = default()
    });
    app.add_systems(
        Update,
        (carry_circle, work_the_farm).chain().in_set(Frame::Control).run_if(in_state(Screen::Farm)),
    );
}

#[derive(Resource, Clone, Copy, Debug, Default, PartialEq)]
pub enum Tool {
    /// It harvests, feeds, and sows the [`Seed`].
    #[default]
    Hand,
    Fertiliser,
    /// A tap only opens a card, even on something ripe or bare.
    Arrange,
    Place(Id<Design>),
    Move(u32),
}

#[derive(Resource, Clone, Copy, PartialEq)]
pub struct Seed(pub Id<Good>);

impl Default for Seed {
    fn default() -> Self {
        Self(economy().crops.free_seed)
    }
}

impl Tool {
    /// What is being put down, and its id if it is already on the farm.
    pub fn placing(self, farm: &Farm) -> Option<(Id<Design>, Option<u32>)> {
        match self {
            Self::Place(design) => Some((design, None)),
            Self::Move(id) => Some((farm.unit(id)?.unit.design, Some(id))),
            _ => None,
        }
    }
}

/// Where a unit's top left tile is when the pointer holds it by the middle.
pub fn tile_under(at: Vec2, design: &Design) -> Tile {
    (at / TILE - design.size.as_vec2() / 2.0).round().as_ivec2()
}

/// A swipe does one kind of thing: the first that it comes to.
#[derive(Clone, Copy, PartialEq)]
enum Verb {
    Collect,
    Sow,
    Feed,
    Fertilise,
}

#[derive(Default)]
pub(super) struct Swipe {
    verb: Option<Verb>,
    units_done: Vec<u32>,
    tiles_done: Vec<Tile>,
}

fn carry_circle(pointer: Res<Pointer>, mut asks: MessageWriter<Ask>) {
    asks.write(Ask(Command::Circle(pointer.over_field)));
}

pub(super) fn work_the_farm(
    mut strokes: MessageReader<Stroke>,
    (farm, pace, seed): (Res<Farm>, Res<Pace>, Res<Seed>),
    (mut tool, mut selection, mut panel): (ResMut<Tool>, ResMut<Selection>, ResMut<Panel>),
    (pointer, viewport): (Res<Pointer>, Res<Viewport>),
    mut asks: MessageWriter<Ask>,
    mut swipe: Local<Swipe>,
) {
    let is_awake = !pace.paused || tool.placing(&farm).is_some();
    for &stroke in strokes.read().filter(|_| is_awake) {
        if let Stroke::Begin(_) = stroke {
            *swipe = default();
        }
        let commands = match (tool.placing(&farm), stroke) {
            (Some(placing), _) => swipe.place(stroke, placing, &farm, &mut tool),
            (None, Stroke::Begin(at)) => swipe.work(&farm, (*tool, *seed), at, false),
            (None, Stroke::Drag { from, to }) => {
                along(from, to).flat_map(|at| swipe.work(&farm, (*tool, *seed), at, true)).collect()
            }
            (None, Stroke::End { at, was_tap }) => {
                // With a card open, a tap beside something is meant to close it.
                let slack =
                    if pointer.is_finger && selection.0.is_none() { FINGER / viewport.scale() } else { 0.0 };
                let tapped = unit_near(&farm, at, slack)
                    .filter(|seen| was_tap && (swipe.verb.is_none() || has_menu(seen)));
                selection.0 = None;
                match tapped {
                    Some(seen) if seen.unit.is(Role::Board) => *panel = Panel::Orders,
                    Some(seen) => selection.0 = Some(seen.entity.into()),
                    None => {}
                }
                Vec::new()
            }
        };
        asks.write_batch(commands.into_iter().map(Ask));
    }
}

fn unit_near(farm: &Farm, at: Vec2, slack: f32) -> Option<Seen<'_>> {
    let gap = |seen: &Seen| seen.unit.area().center().distance(at) as u32;
    let around = || farm.units().filter(|seen| seen.unit.area().inflate(slack).contains(at)).min_by_key(gap);
    farm.unit_at(at).or_else(around)
}

/// Whether there is a choice to make here after collecting.
fn has_menu(seen: &Seen) -> bool {
    matches!(seen.unit.design.kind, Kind::Machine | Kind::Fish) || seen.unit.is(Role::Stall)
}

fn along(from: Vec2, to: Vec2) -> impl Iterator<Item = Vec2> {
    let steps = (from.distance(to) / SAMPLE).ceil().max(1.0);
    (0..=steps as u32).map(move |step| from.lerp(to, step as f32 / steps))
}

impl Swipe {
    fn work(&mut self, farm: &Farm, held: (Tool, Seed), at: Vec2, is_sweeping: bool) -> Vec<Command> {
        let under = farm.unit_at(at);
        let is_at_hutch = under.is_some_and(|seen| seen.unit.is(Role::Hutch));
        let reach = if self.verb == Some(Verb::Collect) { SICKLE_REACH } else { SEED_REACH };
        let beside = farm.units().filter(|seen| match seen.unit.design.kind {
            Kind::Plant => is_sweeping && seen.unit.area().inflate(reach).contains(at),
            _ => is_at_hutch && seen.unit.is(Role::Bunny),
        });
        let jobs: Vec<_> =
            under.into_iter().chain(beside).filter_map(|seen| Some((seen, job_for(seen, held)?))).collect();
        let mut commands = Vec::new();
        for (Seen { unit, .. }, (verb, command)) in jobs {
            // A finger herds by dragging to the hutch, which must not use up the carrots.
            if is_sweeping && verb == Verb::Feed && unit.is(Role::Bunny) && farm.has_rabbits() {
                continue;
            }
            // A tap on the hutch does whatever each of its rabbits needs.
            let is_wanted = *self.verb.get_or_insert(verb) == verb || (is_at_hutch && !is_sweeping);
            if is_wanted && !self.units_done.contains(&unit.id) {
                self.units_done.push(unit.id);
                commands.push(command);
            }
        }
        commands
    }

    /// Plots and fences are laid along a drag. Anything else goes where the press ends.
    fn place(
        &mut self,
        stroke: Stroke,
        (design, moving): (Id<Design>, Option<u32>),
        farm: &Farm,
        tool: &mut Tool,
    ) -> Vec<Command> {
        let comes_in_rows =
            moving.is_none() && (design.kind == Kind::Plant || design.role == Some(Role::Fence));
        let fits = |tile| farm.land().check_site(&design, tile, moving).is_ok();
        let places: Vec<_> = match stroke {
            Stroke::Begin(at) if comes_in_rows => vec![at],
            Stroke::Drag { from, to } if comes_in_rows => {
                along(from, to).filter(|&at| fits(tile_under(at, &design))).collect()
            }
            Stroke::End { at, .. } if !comes_in_rows => vec![at],
            _ => Vec::new(),
        };
        let mut commands = Vec::new();
        for tile in places.into_iter().map(|at| tile_under(at, &design)) {
            if !self.tiles_done.contains(&tile) {
                self.tiles_done.push(tile);
                commands
                    .push(moving.map_or(Command::Buy { design, tile }, |unit| Command::Move { unit, tile }));
            }
        }
        if let Stroke::End { at, .. } = stroke {
            let can_buy_more = price_of(&design, farm.owned(design), farm.estate())
                .is_ok_and(|price| farm.estate().can_afford(&price));
            let is_done = if comes_in_rows { !can_buy_more } else { fits(tile_under(at, &design)) };
            if is_done {
                *tool = default();
            }
        }
        commands
    }
}

fn job_for(Seen { unit, status, .. }: Seen, (tool, Seed(good)): (Tool, Seed)) -> Option<(Verb, Command)> {
    let (id, kind) = (unit.id, unit.design.kind);
    let is_idle = unit.job().is_none() && matches!(status.stage, Stage::Free | Stage::Hungry);
    match tool {
        Tool::Arrange => None,
        _ if !unit.ready.is_empty() && !unit.pays_itself() => Some((Verb::Collect, Command::Collect(id))),
        _ if tending_cost(unit, status.stage).is_some_and(|cost| cost.is_empty()) => {
            Some((Verb::Collect, Command::Tend(id)))
        }
        Tool::Fertiliser if matches!(kind, Kind::Plant | Kind::Fruit) && !unit.queue.is_empty() => {
            Some((Verb::Fertilise, Command::Fertilise(id)))
        }
        Tool::Hand if kind == Kind::Plant && is_idle => Some((Verb::Sow, Command::Start { unit: id, good })),
        _ if kind == Kind::Animal && is_idle => {
            Some((Verb::Feed, Command::Start { unit: id, good: unit.design.products().next()? }))
        }
        _ => None,
    }
}
