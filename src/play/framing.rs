//! Where the farm's camera goes by itself: to what an arrow points at, and, on an upright screen, after a raid.

use bevy::prelude::*;

use super::{Ceremony, Pointer, Settings, Viewport};
use crate::sim::{Simulation, base::TILE, farm::Farm, raid::Herding, units::kinds::Plant};

/// In points, by day on an upright screen.
const LEAST_TILE: f32 = 38.0;
/// A raid's frame takes in more herds for as long as a tile keeps this size.
const LEAST_RAID_TILE: f32 = 20.0;
/// Rabbits this near to one are its herd.
const HERD: f32 = 260.0;
/// Room round the herd for the circle.
const ELBOW_ROOM: f32 = 140.0;
/// The camera waits this long after a finger lifts, and longer after the player has moved it.
const LIFT_SECONDS: f32 = 0.35;
const OWN_VIEW_SECONDS: f32 = 4.0;
const GLIDE_SECONDS: f32 = 0.8;

#[derive(Resource, Default)]
pub struct Framing {
    /// The window's width when the first view was chosen.
    width: f32,
    /// A view to glide to, and the seconds left to get there.
    errand: Option<((Vec2, f32), f32)>,
    /// To go back to after the raid.
    by_day: Option<(Vec2, f32)>,
    /// The herd nearest to this is the one to frame.
    interest: Option<Vec2>,
    waits: f32,
    /// To tell when the player has moved the view.
    left_at: Option<(Rect, (Vec2, f32))>,
}

impl Framing {
    pub fn show(&mut self, at: Vec2, viewport: &Viewport) {
        (self.errand, self.interest, self.waits) =
            (Some(((at, viewport.scale()), GLIDE_SECONDS)), Some(at), 0.0);
    }
}

pub(super) fn frame_the_farm(
    (farm, pointer, ceremony): (Res<Farm>, Res<Pointer>, Res<Ceremony>),
    (settings, time): (Res<Settings>, Res<Time<Real>>),
    (mut viewport, mut framing): (ResMut<Viewport>, ResMut<Framing>),
) {
    if ceremony.act.is_some() {
        *framing = default();
        return;
    }
    let day_scale = (LEAST_TILE / TILE).max(viewport.window.y * 0.75 / farm.field().height);
    if framing.width != viewport.window.x {
        *framing = Framing { width: viewport.window.x, ..default() };
        if viewport.is_upright() {
            viewport.move_towards((middle_of_the_plots(&farm), day_scale), 1.0);
        }
    }
    let (seconds, is_framed) = (time.delta_secs().min(0.1), viewport.is_upright() && farm.is_being_raided());
    framing.waits -= seconds;
    if framing.left_at.is_some_and(|(stage, view)| stage == viewport.stage() && view != viewport.view()) {
        (framing.waits, framing.errand) = (OWN_VIEW_SECONDS, None);
    }
    if is_framed {
        framing.by_day.get_or_insert(viewport.view());
        framing.interest = pointer.over_field.filter(|_| pointer.is_dragging).or(framing.interest);
    } else if let Some(view) = framing.by_day.take() {
        (framing.errand, framing.interest) = (Some((view, GLIDE_SECONDS)), None);
    }
    if pointer.is_touching {
        framing.waits = framing.waits.max(LIFT_SECONDS);
    }
    let errand = framing.errand.filter(|_| !pointer.is_touching);
    let goal = match errand {
        _ if is_framed => {
            (framing.waits <= 0.0).then(|| frame_of_a_raid(&farm, framing.interest, &viewport, day_scale))
        }
        errand => errand.map(|(view, _)| view),
    };
    if let Some((view, left)) = errand {
        framing.errand = (left > 0.0 && !is_framed).then_some((view, left - seconds));
    }
    if let Some(goal) = goal {
        let is_due = errand.is_some_and(|(_, left)| left <= 0.0) || (settings.reduced_motion && !is_framed);
        viewport.move_towards(goal, if is_due { 1.0 } else { 1.0 - (-7.0 * seconds).exp() });
    }
    framing.left_at = Some((viewport.stage(), viewport.view()));
}

fn middle_of_the_plots(farm: &Farm) -> Vec2 {
    let plots = farm.with::<Plant>().map(|plot| plot.unit.area());
    plots.reduce(|all, plot| all.union(plot)).unwrap_or(farm.hutch()).center()
}

/// The hutch and one herd, and as many more as fit.
fn frame_of_a_raid(farm: &Farm, interest: Option<Vec2>, viewport: &Viewport, closest: f32) -> (Vec2, f32) {
    let scale_for = |area: Rect| (viewport.stage().size() / area.inflate(ELBOW_ROOM).size()).min_element();
    let mut places = (farm as &dyn Herding).pests();
    if places.is_empty() {
        places.extend(farm.raid_state().next_burrow());
    }
    let interest = interest.unwrap_or(farm.hutch().center());
    let first = places.iter().copied().min_by_key(|at| at.distance(interest) as u32).unwrap_or(interest);
    places.sort_by_cached_key(|at| at.distance(first) as u32);
    let area = places.into_iter().fold(farm.hutch(), |area, at| {
        let fits = at.distance(first) < HERD || scale_for(area.union_point(at)) * TILE >= LEAST_RAID_TILE;
        if fits { area.union_point(at) } else { area }
    });
    (area.center(), scale_for(area).min(closest))
}
