//! Painting a night's stage: its burrows, the pumpkin, the tools at work and the King's call.

use std::f32::consts::FRAC_PI_2;

use bevy::prelude::*;

use super::{Canvas, Shape, Stamp, circle::paint_doom};
use crate::{
    art::{
        self,
        palette::{BARN, CARROT, CREAM, INK, WHITE, faded},
    },
    play::{Pointer, Tool, Watched},
    sim::{
        Simulation,
        base::{TILE, map::middle_of},
        content::Effect,
        farm::Farm,
        king::{Feast, KING, King, Rally},
        raid::{AtWork, Raider},
        tick::ticks,
        units::roles::Prize,
    },
};

/// A wave's burrow shakes for this long before it comes.
const RUMBLE_SECONDS: f32 = 6.0;
const SWING_SECONDS: f32 = 0.25;
/// The pumpkin's picture is drawn full size at this weight.
const PICTURED_GRAMS: f32 = 55_000.0;

pub(super) fn paint_burrows(farm: Res<Farm>, mut canvas: ResMut<Canvas>) {
    let (state, now) = (farm.raid_state(), farm.clock().daylight);
    if state.raid.is_none() && state.raided_on != state.plan.day {
        for &at in &state.plan.burrows {
            canvas.lay(Stamp::new(art::MOUND, at).scaled(1.3));
            let flutter = canvas.wave(0.6, at.x) * 0.05;
            canvas.stand(at.y, Stamp::new(art::BURROW_FLAG, at).scaled(1.4).turned(flutter));
        }
    }
    let waves = || state.raid.iter().flat_map(|raid| &raid.waves);
    let homes = <dyn Simulation>::each::<Raider>(&*farm).map(|(_, rabbit)| rabbit.nature.home);
    let mut open = Vec::new();
    for at in waves().map(|wave| wave.burrow).chain(homes) {
        if !open.contains(&at) {
            open.push(at);
            canvas.lay(Stamp::new(art::BURROW, at));
        }
    }
    let next = waves().filter(|wave| wave.out == 0).map(|wave| wave.starts_at).min().unwrap_or(0);
    for wave in waves().filter(|wave| wave.out == 0 && wave.starts_at == next) {
        paint_burrow_warning(&mut canvas, wave.burrow, next.saturating_sub(now));
    }
}

pub(super) fn paint_burrow_warning(canvas: &mut Canvas, at: Vec2, ticks_left: u64) {
    let is_near = ticks_left < ticks(RUMBLE_SECONDS).into();
    let (pulse, size) = ((canvas.time * 1.2).fract() * canvas.motion, if is_near { 1.1 } else { 0.7 });
    let ripple = Stamp::ring(at, 50.0 + pulse * 35.0 * size, 5.0, faded(BARN, 0.8 * (1.0 - pulse)));
    canvas.lay(ripple.stretched(Vec2::new(1.0, 0.65)).unlit());
    let sign = Stamp::new(art::ICON_WARNING, at - Vec2::Y * 48.0).scaled(size).unlit();
    let shake = if is_near { canvas.wave(5.0, 0.0) * 0.12 } else { 0.0 };
    canvas.stand(f32::MAX, sign.turned(shake));
}

pub(super) fn pumpkin_size(grams: u32) -> f32 {
    (grams as f32 / PICTURED_GRAMS).powf(0.4).clamp(0.35, 1.6)
}

pub(super) fn paint_pumpkin(farm: Res<Farm>, mut canvas: ResMut<Canvas>) {
    let pumpkin = &farm.raid_state().pumpkin;
    let picture = match pumpkin.bites {
        0 => art::PRIZE_PUMPKIN,
        1..6 => art::PRIZE_PUMPKIN_NIBBLED,
        _ => art::PRIZE_PUMPKIN_GNAWED,
    };
    let size = pumpkin_size(farm.pumpkin_grams());
    for bed in farm.with::<Prize>() {
        let foot = bed.unit.area().center() + Vec2::Y * (8.0 + 20.0 * size);
        // In the spare bed it would be hidden by the roofs of the first row.
        let depth = if bed.unit.tile() == Some(farm.map().spare_bed()) {
            TILE * 4.0
        } else {
            bed.unit.area().center().y
        };
        canvas.stand(depth, Stamp::new(picture, foot).scaled(size).unlit());
    }
}

pub(super) fn paint_tools(
    watched: Watched,
    (pointer, tool): (Res<Pointer>, Res<Tool>),
    mut canvas: ResMut<Canvas>,
) {
    let Some(place) = watched.herding() else { return };
    let now = place.clock().daylight;
    if let (Tool::Aim(aimed), Some(at)) = (*tool, pointer.over_field.map(|at| canvas.show(at))) {
        canvas.stand(f32::MAX, Stamp::new(aimed.picture(), at).unlit());
    }
    for work @ &AtWork { tool, at, since, until, .. } in &place.tools().at_work {
        let (at, age, reach) =
            (canvas.show(at), now.saturating_sub(since) as f32, work.reach(place.estate()));
        let (left, opened) =
            (1.0 - age / (until - since) as f32, (age / ticks(SWING_SECONDS) as f32).min(1.0));
        match tool.effect {
            Effect::Carrot => {
                canvas.lay(Stamp::ring(at, reach * opened.max(0.1), 4.0, faded(CARROT, 0.7)).unlit());
                canvas.stand(
                    f32::MAX,
                    Stamp::new(art::THROWN_CARROT, at - Vec2::Y * 120.0 * (1.0 - opened))
                        .scaled(1.0 + left)
                        .unlit(),
                );
            }
            Effect::Circle => paint_doom(&mut canvas, at, reach * opened.max(0.1)),
            Effect::Whistle => canvas.stand(f32::MAX, Stamp::new(tool.picture(), at).unlit()),
            Effect::Gate => paint_gate(&mut canvas, work, opened),
            Effect::Tunnel => {
                canvas.lay(Stamp::ring(at, reach, 4.0, faded(CREAM, 0.8)).unlit());
                canvas.lay(Stamp::new(art::TUNNEL_MOUTH, at).scaled(1.2 * opened).unlit());
            }
        }
        paint_gauge(&mut canvas, at + Vec2::Y * 44.0, left);
    }
}

pub(super) fn paint_gauge(canvas: &mut Canvas, at: Vec2, left: f32) {
    let gauge = Rect::from_center_size(at, Vec2::new(56.0 * left, 6.0));
    for (area, tint) in [(gauge.inflate(2.0), INK), (gauge, CREAM)] {
        canvas.stand(f32::MAX, Stamp::fill(area, tint).unlit());
    }
}

fn paint_gate(canvas: &mut Canvas, gate: &AtWork, opened: f32) {
    let along = if gate.upright { Vec2::Y } else { Vec2::X };
    let Some(post) = gate.gate_tiles().next().map(|tile| middle_of(tile) - along * TILE / 2.0) else {
        return;
    };
    let (post, along) = (canvas.show(post), canvas.orientation.show_way(along));
    let angle = along.to_angle() - FRAC_PI_2 * (1.0 - opened) * canvas.motion;
    let point = |tiles: f32| post + Vec2::from_angle(angle) * TILE * tiles;
    let bars = gate.gate_tiles().count();
    for at in (0..bars).map(|bar| canvas.field.wrap(point(bar as f32 + 0.5))).collect::<Vec<_>>() {
        canvas
            .stand(at.y, Stamp::new(art::GATE_BAR, at).stretched(Vec2::new(1.0, 1.6)).turned(angle).unlit());
    }
    for at in [post, point(bars as f32)] {
        canvas.stand(at.y + TILE, Stamp::new(art::GATE_POST, at + Vec2::Y * 14.0).scaled(1.3).unlit());
    }
}

/// A crown for each shove that he can still take, and a target while he can be given one.
pub(super) fn paint_king_signs(watched: Watched, mut canvas: ResMut<Canvas>) {
    let Some(place) = watched.herding() else { return };
    for (subject, king) in <dyn Simulation>::each::<King>(place) {
        let at = canvas.show(king.at);
        let (state, crowns) = (place.world().entity(subject.entity), KING.shoves.saturating_sub(king.shoves));
        for crown in 0..crowns {
            let across = (crown as f32 - (crowns - 1) as f32 / 2.0) * 30.0;
            canvas
                .stand(f32::MAX, Stamp::new(art::CROWN, at + Vec2::new(across, -142.0)).scaled(1.3).unlit());
        }
        let pulse = (canvas.time * 1.5).fract() * canvas.motion;
        if state.contains::<Rally>() {
            canvas.lay(
                Stamp::shape(Shape::Halo, at, Vec2::splat(KING.rally_radius), faded(BARN, 0.25)).unlit(),
            );
            canvas.lay(
                Stamp::ring(at, KING.rally_radius * pulse.max(0.1), 5.0, faded(BARN, 0.8 * (1.0 - pulse)))
                    .unlit(),
            );
        }
        if state.contains::<Rally>() || state.contains::<Feast>() {
            canvas.stand(f32::MAX, Stamp::ring(at - Vec2::Y * 40.0, 95.0 - 20.0 * pulse, 6.0, WHITE).unlit());
        }
    }
}
