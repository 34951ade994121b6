//! Where a sharp hand puts each tool: always against the herd that it is not driving.

use bevy::math::Vec2;

use super::{Intent, herding::middle_of_plots, herds::Sighting};
use crate::sim::{
    Simulation,
    content::{Design, Effect, Role},
    farm::{Farm, FarmCommand},
};

/// A tool is not spent on fewer rabbits than this, or on a herd further than this from the crops.
const WORTH_A_TOOL: usize = 6;
const THREATENING: f32 = 480.0;

pub(super) fn next(farm: &Farm, seen: &Sighting) -> Option<Intent> {
    let (belt, has_dog) = (&farm.raid_state().tools, farm.owned(Design::with_role(Role::Kennel)) > 0);
    let mut ready = belt.carried(farm.estate());
    ready.retain(|&tool| {
        belt.readiness(tool, farm.clock().daylight) >= 1.0 && (has_dog || tool.effect != Effect::Whistle)
    });
    let herd = ready.first().and_then(|_| seen.loose_herd()).filter(|herd| herd.size() >= WORTH_A_TOOL)?;
    // One tool at a time is enough for one herd.
    if belt
        .at_work
        .iter()
        .any(|work| work.at.distance(herd.middle) < 260.0 && work.tool.effect != Effect::Circle)
    {
        return None;
    }
    let crops = middle_of_plots(farm);
    let (onwards, distance) = (crops - herd.middle).normalize_and_length();
    let ahead = |gap: f32| herd.middle + onwards * (herd.depth(onwards) + gap);
    ready.into_iter().find_map(|tool| {
        let at = match tool.effect {
            Effect::Circle if distance < 330.0 => herd.middle.lerp(crops, 0.75),
            Effect::Carrot if distance < THREATENING => herd.middle - onwards * 190.0,
            Effect::Gate if (240.0..THREATENING + 100.0).contains(&distance) => ahead(100.0),
            Effect::Whistle if distance < THREATENING + 150.0 => {
                herd.middle - farm.land().way_to_hutch(herd.middle) * 170.0
            }
            Effect::Tunnel => herd.middle + farm.land().way_to_hutch(herd.middle) * 110.0,
            _ => return None,
        };
        let at = at.clamp(Vec2::ZERO, farm.field().size() - 1.0);
        Some(Intent { at: Some(at), command: Some(FarmCommand::Use { tool, at }) })
    })
}
