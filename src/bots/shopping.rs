//! What a bot buys, and where it puts it.

use bevy::prelude::*;

use super::{Intent, Style, plan::Plan};
use crate::sim::{
    base::{
        TILE, Tile,
        map::{footprint, middle_of, tiles_in},
    },
    content::{Design, Good, Goods, Id, Kind, Perk, Role},
    farm::FarmCommand,
    units::{price_of, projects::check_stage, roles::Scarecrow, slot_cost},
};

/// The garden's fence, in tiles from the first plot. It is open towards the hutch, so that every herd has
/// to come past the door.
const GARDEN: IRect = IRect { min: IVec2::new(-4, -2), max: IVec2::new(5, 5) };

/// Places among the plots that are kept for scarecrows, in pairs, so that a tired one has somewhere to move.
const PERCHES: [IVec2; 4] = [IVec2::new(-1, 1), IVec2::new(-1, 2), IVec2::new(2, 2), IVec2::new(2, 3)];

pub fn next(plan: &Plan, style: Style) -> Option<Intent> {
    move_tired_scarecrow(plan).or_else(|| buy(plan, style)).or_else(|| add_slot(plan))
}

/// The shop's units come first, because they earn what projects cost.
pub fn build(plan: &Plan) -> Option<FarmCommand> {
    let can_build = |&project: &Id<Design>| {
        Some((
            project,
            check_stage(project, plan.farm.land(), plan.estate)
                .ok()
                .filter(|cost| plan.estate.can_afford(cost))?,
        ))
    };
    let (project, cost) = plan.projects.iter().find_map(can_build)?;
    let is_new = |design: &Id<Design>| design.kind != Kind::Decoration && plan.owned(*design) == 0;
    let prices =
        Id::<Design>::all().filter(is_new).filter_map(|design| price_of(&design, 0, plan.estate).ok());
    let before_it = plan
        .projects
        .iter()
        .take_while(|&&other| other != project)
        .filter_map(|&other| plan.estate.next_stage(other).cloned());
    let put_by = prices.chain(before_it).map(|price| price.count(Good::coins())).max().unwrap_or(0);
    (plan.estate.coins() >= put_by + cost.count(Good::coins())).then_some(FarmCommand::Build(project))
}

fn buy(plan: &Plan, style: Style) -> Option<Intent> {
    let is_wanted = |design: Id<Design>| match design.role {
        Some(Role::Fence | Role::Lure | Role::Scarecrow | Role::Kennel) => style == Style::Herder,
        // They count for nothing at the fair.
        Some(Role::Ornament | Role::Trimming) => false,
        _ => design.project.is_none() || plan.projects.contains(&design),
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
    let first = plan.units.iter().find(|seen| seen.unit.design.kind == Kind::Plant)?.unit.tile()?;
    let fence = IRect { min: first + GARDEN.min, max: first + GARDEN.max };
    let is_on_the_fence = |tile: Tile| {
        fence.contains(tile) && (tile.x == fence.min.x || tile.y == fence.min.y || tile.y == fence.max.y)
    };
    let field = middle_of(first) + Vec2::new(-0.5, 1.5) * TILE;
    let run = Rect::from_corners(
        middle_of(fence.min) - TILE,
        middle_of(fence.max).with_x(hutch.max.x + TILE) + TILE,
    );
    let has = |perk| design.project.as_ref().is_some_and(|project| project.perks.contains_key(&perk));
    let badness = |tile: Tile| {
        let area = footprint(tile, design.size);
        let at = area.center();
        match (design.kind, design.role) {
            (Kind::Plant, _) => (at - field).abs().max_element() * 4.0 + at.distance(field),
            (_, Some(Role::Lure)) => at.distance(hutch.center() + Vec2::new(2.5, 1.0) * TILE),
            (_, Some(Role::Scarecrow)) => {
                let others =
                    plan.units.iter().filter(|seen| seen.is::<Scarecrow>() && seen.unit.tile() != not);
                at.distance(field) - others.map(|other| other.unit.area().center().distance(at)).sum::<f32>()
            }
            (_, Some(Role::Fence)) => at.x,
            _ if has(Perk::Lantern) => at.distance(middle_of(fence.max) + Vec2::new(-0.5, -3.0) * TILE),
            _ if has(Perk::SecondHutch) => at.distance(middle_of(fence.max) + Vec2::new(2.0, 0.0) * TILE),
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
        .filter(|&tile| is_on_the_fence(tile) == (design.role == Some(Role::Fence)))
        .filter(|&tile| PERCHES.contains(&(tile - first)) == (design.role == Some(Role::Scarecrow)))
        .filter(is_free)
        .min_by_key(|&tile| badness(tile) as i32 + i32::from(is_cramped(tile)) * 700)
}
