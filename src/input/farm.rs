//! The pointer on the farm: hovering scares, and pressing farms.

use bevy::prelude::*;

use super::{
    Stroke,
    placing::Placing,
    swipe::{Swipe, has_work_near},
};
use crate::{
    art,
    play::{Ceremony, Notice, Pace, Panel, Pointer, Seed, Selection, Tool, Viewport, unit_under},
    sim::{
        base::Refusal,
        farm::{Farm, FarmCommand},
        units::{
            UnitRef,
            kinds::{Fish, Workshop},
            roles::{OrderBoard, Prize, Stall},
        },
    },
};

/// A finger may miss a unit by this many points and still open its card. On a phone a tile is only 22.
const FINGER: f32 = 11.0;

pub(super) fn carry_circle(
    pointer: Res<Pointer>,
    ceremony: Res<Ceremony>,
    mut requests: MessageWriter<FarmCommand>,
) {
    requests.write(FarmCommand::Circle(pointer.over_field.filter(|_| ceremony.act.is_none())));
}

pub(super) fn work_the_farm(
    mut strokes: MessageReader<Stroke>,
    (farm, pace, seed, ceremony): (Res<Farm>, Res<Pace>, Res<Seed>, Res<Ceremony>),
    (mut tool, mut selection, mut panel): (ResMut<Tool>, ResMut<Selection>, ResMut<Panel>),
    (mut pointer, mut viewport): (ResMut<Pointer>, ResMut<Viewport>),
    (mut requests, mut notices): (MessageWriter<FarmCommand>, MessageWriter<Notice>),
    (mut swipe, mut placing, mut warned_on): (Local<Swipe>, Local<Placing>, Local<u32>),
) {
    for &stroke in strokes.read().filter(|_| ceremony.act.is_none()) {
        if tool.placing(&farm).is_some() {
            requests.write_batch(placing.follow(stroke, &farm, &mut tool));
            continue;
        }
        // A finger that sets off from bare grass moves the view.
        match stroke {
            Stroke::Begin { at, has_rested } => {
                let can_pan =
                    pointer.is_finger() && pointer.is_dragging && viewport.is_zoomed() && !has_rested;
                pointer.is_panning = can_pan && !has_work_near(&farm, (*tool, *seed), at);
            }
            Stroke::Drag { from, to } if pointer.is_panning => {
                let points = (from - to) * viewport.scale();
                viewport.pan_by(points);
            }
            _ => {}
        }
        if pace.paused || pointer.is_panning {
            pointer.is_panning &= !matches!(stroke, Stroke::End { .. });
            continue;
        }
        if let (Tool::Aim(aimed), Stroke::Begin { at, .. }) = (*tool, stroke) {
            requests.write(FarmCommand::Use { tool: aimed, at });
            *tool = Tool::Hand;
        }
        requests.write_batch(swipe.follow(stroke, &farm, (*tool, *seed), pointer.is_finger()));
        let Stroke::End { at, was_tap } = stroke else { continue };
        // With a card open, a tap beside something is meant to close it.
        let slack =
            if pointer.is_finger() && selection.0.is_none() { FINGER / viewport.scale() } else { 0.0 };
        let tapped =
            unit_near(&farm, at, slack).filter(|&found| was_tap && (!swipe.has_worked() || has_menu(found)));
        selection.0 = None;
        match tapped {
            Some(_) if swipe.is_herding() => {
                let day = farm.raid_state().raided_on;
                if farm.is_being_raided() && std::mem::replace(&mut *warned_on, day) != day {
                    notices.write(Notice::new(art::ICON_RABBIT, Refusal::NotInARaid.to_string()));
                }
            }
            Some(found) if found.is::<OrderBoard>() => *panel = Panel::Orders,
            Some(found) => selection.0 = Some(found.entity.into()),
            None if was_tap && !swipe.has_worked() && !swipe.is_herding() && is_in_a_paddock(&farm, at) => {
                *panel = Panel::Yard
            }
            None => {}
        }
    }
}

fn is_in_a_paddock(farm: &Farm, at: Vec2) -> bool {
    [farm.map().run(), farm.map().yard()].iter().any(|paddock| paddock.area.contains(at))
}

fn unit_near(farm: &Farm, at: Vec2, slack: f32) -> Option<UnitRef<'_>> {
    let gap = |found: &UnitRef| found.unit.area().center().distance(at) as u32;
    let around =
        || farm.units().filter(|found| found.unit.area().inflate(slack).contains(at)).min_by_key(gap);
    unit_under(farm, at).or_else(around)
}

/// Whether there is a choice to make here after collecting.
fn has_menu(found: UnitRef) -> bool {
    found.is::<Workshop>() || found.is::<Fish>() || found.is::<Prize>() || found.is::<Stall>()
}
