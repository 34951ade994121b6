//! What a bot buys, and where it puts it.

use bevy::prelude::*;

use super::{Intent, Style, plan::Plan};
use crate::sim::{
    base::{
        TILE, Tile,
        map::{footprint, tiles_in},
    },
    content::{Design, Good, Goods, Id, Kind, Role},
    farm::FarmCommand,
    units::{price_of, roles::Scarecrow, slot_cost},
};

/// A herder puts up this many fences: a wing on each side of the way to the hutch.
const FENCES: u32 = 6;

pub fn next(plan: &Plan, style: Style) -> Option<Intent> {
    move_tired_scarecrow(plan).or_else(|| buy(plan, style)).or_else(|| add_slot(plan))
}

fn buy(plan: &Plan, style: Style) -> Option<Intent> {
    let is_wanted = |design: Id<Design>| match design.role {
        Some(Role::Fence) => style == Style::Herder && plan.owned(design) < FENCES,
        Some(Role::Lure | Role::Scarecrow | Role::Kennel) => style == Style::Herder,
        _ => true,
    };
    let for_sale = Id::<Design>::all()
        .filter(|&design| is_wanted(design))
        .filter_map(|design| Some((design, price_of(&design, plan.owned(design), plan.estate).ok()?)));
    // Something new comes before more of the same, and nothing dearer is bought while saving up for it.
    let rank =
        |design: Id<Design>| plan.owned(design) > 0 && !matches!(design.kind, Kind::Plant | Kind::Fruit);
    let mut wishes: Vec<_> = for_sale.collect();
    wishes.sort_by_key(|(design, price)| (rank(*design), price.count(Good::coins())));
    let (design, tile) = wishes
        .into_iter()
        .take_while(|(_, price)| plan.estate.coins() >= price.count(Good::coins()))
        .filter(|(_, price)| plan.estate.can_afford(price))
        .find_map(|(design, _)| Some((design, site_for(plan, &design, None)?)))?;
    Some(Intent {
        at: Some(footprint(tile, design.size).center()),
        command: Some(FarmCommand::Buy { design, tile }),
    })
}

fn add_slot(plan: &Plan) -> Option<Intent> {
    let spare_fluff = plan.spare(Good::fluff());
    let is_spare = |cost: Goods| {
        cost.count(Good::fluff()) + 4 <= spare_fluff && cost.count(Good::coins()) * 2 <= plan.estate.coins()
    };
    let machine = plan.units.iter().filter(|seen| slot_cost(seen.unit).is_ok_and(is_spare));
    machine
        .min_by_key(|seen| seen.unit.slots)
        .map(|seen| Intent { at: None, command: Some(FarmCommand::AddSlot(seen.unit.id)) })
}

fn move_tired_scarecrow(plan: &Plan) -> Option<Intent> {
    let unit = plan.units.iter().find(|seen| seen.is::<Scarecrow>() && seen.is_worn_out())?.unit;
    let tile = site_for(plan, &unit.design, unit.tile())?;
    Some(Intent {
        at: Some(footprint(tile, IVec2::ONE).center()),
        command: Some(FarmCommand::Move { unit: unit.id, tile }),
    })
}

/// Plots go together, defences go where they help, and buildings keep out of the way of the herding.
fn site_for(plan: &Plan, design: &Design, not: Option<Tile>) -> Option<Tile> {
    let hutch = plan.farm.hutch();
    let field = plan.units.iter().find(|seen| seen.unit.design.kind == Kind::Plant)?.unit.area().center();
    let run = Rect::from_corners(field - Vec2::new(4.5, 2.5) * TILE, hutch.max + Vec2::new(2.0, 2.0) * TILE);
    let badness = |tile: Tile| {
        let area = footprint(tile, design.size);
        let at = area.center();
        match (design.kind, design.role) {
            (Kind::Plant, _) => at.distance(field) + if at.x > field.x + 2.5 * TILE { 1000.0 } else { 0.0 },
            (_, Some(Role::Lure)) => at.distance(hutch.center() - Vec2::X * 2.5 * TILE),
            (_, Some(Role::Scarecrow)) => at.distance(field),
            (_, Some(Role::Fence)) => {
                ((at.y - hutch.center().y).abs() - 2.5 * TILE).abs() * 4.0 + (at.x - hutch.min.x).abs()
            }
            _ if run.intersect(area).is_empty() => at.distance(field),
            _ => 10_000.0 - at.distance(field),
        }
    };
    // Buildings leave lanes between them while there is room to.
    let is_cramped = |tile: Tile| {
        let around = IRect { min: tile - 1, max: tile + design.size + 1 };
        design.size.x > 1 && tiles_in(around).any(|tile| plan.farm.land().walls.has(tile))
    };
    let is_free = |&tile: &Tile| Some(tile) != not && plan.farm.land().check_site(design, tile, None).is_ok();
    tiles_in(plan.farm.map().farmland)
        .filter(is_free)
        .min_by_key(|&tile| badness(tile) as i32 + i32::from(is_cramped(tile)) * 700)
}
