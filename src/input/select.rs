//! Choosing the thing that a card or the lens is about.

use bevy::prelude::*;

use super::{Stroke, Tool};
use crate::{
    game::{Frame, Pace, Screen, Watched},
    sim::{Subject, dog::Dog, farm::Unit, rabbit::Rabbit, raid::Raider, vehicle::Vehicle},
    ui::Lens,
    view::Viewport,
};

/// A tap this many points from a creature picks it.
const NEAR: f32 = 32.0;

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<Selection>();
    app.add_systems(
        Update,
        (forget_what_is_gone, select_by_tap)
            .chain()
            .before(super::farm::work_the_farm)
            .in_set(Frame::Control),
    );
}

#[derive(Resource, Default)]
pub struct Selection(pub Option<Subject>);

impl Selection {
    /// The entity, for the farm and the Gallery.
    pub fn on_farm(&self) -> Option<Entity> {
        self.0.map(|subject| subject.entity)
    }
}

impl Watched<'_> {
    /// The middle of any rabbit, unit, vehicle or dog, `lag` of a tick ago.
    pub fn place_of(&self, subject: Subject, lag: f32) -> Option<Vec2> {
        let thing = self.simulation()?.find(subject)?;
        (thing.get::<Rabbit>().map(|rabbit| rabbit.earlier(lag)))
            .or_else(|| Some(thing.get::<Raider>()?.earlier(lag)))
            .or_else(|| Some(thing.get::<Dog>()?.at - Vec2::Y * 20.0))
            .or_else(|| Some(thing.get::<Vehicle>()?.at() - Vec2::Y * 30.0))
            .or_else(|| Some(self.farm.as_ref()?.spot(thing.get::<Unit>()?, lag)))
    }

    /// The creature or vehicle nearest to a point, and how far it is.
    pub fn nearest_mover(&self, at: Vec2) -> Option<(Subject, f32)> {
        let simulation = self.simulation()?;
        let gap = |subject| Some((subject, self.place_of(subject, 0.0)?.distance(at)));
        let rabbits = simulation.each::<Rabbit>().map(|(subject, rabbit)| (subject, rabbit.at.distance(at)));
        let raiders = simulation.each::<Raider>().filter_map(|(subject, _)| gap(subject));
        let dog = simulation.each::<Dog>().filter_map(|(subject, _)| gap(subject));
        let vehicles = simulation
            .each::<Vehicle>()
            .filter_map(|(subject, vehicle)| Some((subject, gap(subject)?.1 - vehicle.length() / 3.0)));
        rabbits.chain(raiders).chain(dog).chain(vehicles).min_by(|a, b| a.1.total_cmp(&b.1))
    }
}

fn forget_what_is_gone(mut selection: ResMut<Selection>, watched: Watched, screen: Res<State<Screen>>) {
    if screen.is_changed() || selection.0.is_some_and(|subject| watched.place_of(subject, 0.0).is_none()) {
        selection.0 = None;
    }
}

/// While the game runs, a tap farms or drops a carrot instead.
fn select_by_tap(
    mut strokes: MessageReader<Stroke>,
    (watched, viewport, pace, screen): (Watched, Res<Viewport>, Res<Pace>, Res<State<Screen>>),
    tool: Res<Tool>,
    (mut selection, mut lens): (ResMut<Selection>, ResMut<Lens>),
) {
    let is_placing = watched.farm.as_ref().is_some_and(|farm| tool.placing(farm).is_some());
    for &stroke in strokes.read().filter(|_| (pace.paused && !is_placing) || *screen.get() == Screen::Gallery)
    {
        if let Stroke::End { at, was_tap: true } = stroke {
            let mover = watched.nearest_mover(at).filter(|&(_, distance)| distance * viewport.scale() < NEAR);
            let unit = watched.farm.as_ref().and_then(|farm| farm.unit_at(at));
            selection.0 = mover.map(|(subject, _)| subject).or(unit.map(|seen| seen.entity.into()));
            lens.is_open |= selection.0.is_some();
        }
    }
}
