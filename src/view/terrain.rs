//! A trial's ground, and what grows or is built on it.

use std::f32::consts::FRAC_PI_2;

use bevy::prelude::*;

use super::{Canvas, Stamp, canvas::noise, night::paint_gauge, units::paint_fence};
use crate::{
    art::{
        self, Picture,
        palette::{WHITE, faded},
    },
    sim::{
        base::{
            TILE, Tile,
            map::{middle_of, tile_at, tiles_in},
        },
        trial::{Ground, Trial},
    },
};

const SIDES: [IVec2; 4] = [IVec2::X, IVec2::Y, IVec2::NEG_X, IVec2::NEG_Y];
/// A gate takes this share of its spell to slide.
const SLIDE: f32 = 0.05;

/// The map as it is shown, however it is turned or mirrored.
struct Tiles {
    size: IVec2,
    grounds: Vec<Ground>,
}

impl Tiles {
    fn of(trial: &Trial, canvas: &Canvas) -> Self {
        let size = (canvas.field.size() / TILE).round().as_ivec2();
        let ground = |tile| trial.course().chart.ground(tile_at(canvas.orientation.unshow(middle_of(tile))));
        Self { size, grounds: tiles_in(IRect { min: IVec2::ZERO, max: size }).map(ground).collect() }
    }

    /// Past an edge, the map goes on as it is there.
    fn at(&self, tile: Tile) -> Ground {
        let tile = tile.clamp(IVec2::ZERO, self.size - 1);
        self.grounds[(tile.y * self.size.x + tile.x) as usize]
    }

    fn is(&self, tile: Tile, ground: Ground) -> bool {
        tile.clamp(IVec2::ZERO, self.size - 1) == tile && self.at(tile) == ground
    }

    /// Each with a number from 0 to 1, for variety.
    fn all(&self) -> impl Iterator<Item = (Tile, Ground, f32)> {
        let pick = |tile: Tile| noise((tile.x * 97 + tile.y * 7919 + 13) as u32);
        tiles_in(IRect { min: IVec2::ZERO, max: self.size })
            .map(move |tile| (tile, self.at(tile), pick(tile)))
    }
}

/// A piece goes wherever four tiles meet, chosen by which of them are of the stuff.
fn paint_pool(canvas: &mut Canvas, tiles: &Tiles, is_in: impl Fn(Ground) -> bool, pieces: [Picture; 4]) {
    const CLOCKWISE: [IVec2; 4] = [IVec2::NEG_ONE, IVec2::NEG_Y, IVec2::ZERO, IVec2::NEG_X];
    let [corner, edge, inner, full] = pieces;
    for meeting in tiles_in(IRect { min: IVec2::ZERO, max: tiles.size + 1 }) {
        let wet = CLOCKWISE.map(|step| is_in(tiles.at(meeting + step)));
        for turn in 0..4 {
            let piece = match std::array::from_fn(|quarter| wet[(quarter + turn) % 4]) {
                [true, true, true, true] if turn == 0 => full,
                [true, true, false, true] => inner,
                [true, true, false, false] => edge,
                [true, false, _, false] => corner,
                _ => continue,
            };
            canvas.lay(Stamp::new(piece, meeting.as_vec2() * TILE).turned(turn as f32 * FRAC_PI_2));
        }
    }
}

pub(super) fn paint_ground(trial: Res<Trial>, mut canvas: ResMut<Canvas>) {
    let (tiles, canvas) = (Tiles::of(&trial, &canvas), &mut *canvas);
    let mud = [art::MUD_CORNER, art::MUD_EDGE, art::MUD_INNER, art::MUD_FULL];
    paint_pool(canvas, &tiles, |ground| ground == Ground::Mud, mud);
    let water = [art::WATER_CORNER, art::WATER_EDGE, art::WATER_INNER, art::WATER_FULL];
    paint_pool(canvas, &tiles, |ground| matches!(ground, Ground::Water | Ground::Bridge), water);
    for (tile, ground, pick) in tiles.all() {
        let at = middle_of(tile) + (Vec2::new(pick * 31.0, pick * 57.0).fract() - 0.5) * 16.0;
        let litter = match ground {
            Ground::Water if pick < 0.07 => art::LILY_PAD,
            Ground::Water if pick < 0.4 => art::WATER_RIPPLE,
            Ground::Mud if pick < 0.15 => art::MUD_PUDDLE,
            Ground::Mud if pick < 0.3 => art::MUD_PRINTS,
            _ => continue,
        };
        let drift = if ground == Ground::Water { canvas.wave(0.2, pick * 9.0) * 3.0 } else { 0.0 };
        canvas.lay(Stamp::new(litter, at + Vec2::X * drift));
    }
    paint_bridges(canvas, &tiles);
}

fn paint_bridges(canvas: &mut Canvas, tiles: &Tiles) {
    let bridges = || tiles.all().filter(|&(_, ground, _)| ground == Ground::Bridge).map(|(tile, ..)| tile);
    for tile in bridges() {
        // The planks lie across the longer way.
        let reach =
            |way: IVec2| (1..).take_while(|&steps| tiles.is(tile + way * steps, Ground::Bridge)).count();
        let lands =
            |way: IVec2| usize::from(tiles.at(tile + way * (reach(way) as i32 + 1)) != Ground::Water) * 10;
        let [across, down] =
            [IVec2::X, IVec2::Y].map(|way| reach(way) + reach(-way) + lands(way) + lands(-way));
        canvas.lay(Stamp::new(art::BRIDGE, middle_of(tile)).turned(if down > across {
            FRAC_PI_2
        } else {
            0.0
        }));
    }
    for (tile, side) in bridges().flat_map(|tile| SIDES.map(|side| (tile, side))) {
        if tiles.is(tile + side, Ground::Water) {
            let at = middle_of(tile) + side.as_vec2() * TILE / 2.0;
            canvas.lay(Stamp::new(art::BRIDGE_EDGE, at).turned(side.x.abs() as f32 * FRAC_PI_2));
        }
    }
}

pub(super) fn paint_walls(trial: Res<Trial>, mut canvas: ResMut<Canvas>) {
    let (tiles, canvas) = (Tiles::of(&trial, &canvas), &mut *canvas);
    let trees = canvas.season().trees().map(Picture::from);
    for (tile, ground, pick) in tiles.all() {
        let (middle, front) = (middle_of(tile), middle_of(tile) + Vec2::Y * TILE / 2.0);
        match ground {
            Ground::Fence => paint_fence(canvas, front, |tile| tiles.is(tile, Ground::Fence)),
            Ground::Hedge => paint_hedge(canvas, &tiles, tile, pick),
            Ground::Gate { starts_open } => paint_gate(canvas, &tiles, tile, starts_open, &trial),
            Ground::Tree => {
                let tree = Stamp::new(trees[(pick * 3.0) as usize], front - Vec2::Y * 12.0).scaled(0.75);
                canvas.stand(middle.y, tree.turned(canvas.wave(0.25, pick) * 0.015));
            }
            Ground::Stone => canvas.stand(middle.y, Stamp::new(art::STONE_FREE, front).facing(pick - 0.5)),
            Ground::Flowers => canvas.lay(Stamp::new(art::FLOWERS, front).facing(pick - 0.5)),
            Ground::Clover => canvas.lay(Stamp::new(art::LURE_FREE, front).scaled(1.15)),
            Ground::Scarecrow => canvas.stand(middle.y, Stamp::new(art::SCARECROW_FREE, front)),
            Ground::Kennel => canvas.stand(middle.y, Stamp::new(art::KENNEL, front)),
            Ground::Water if pick > 0.8 && tiles.is(tile - IVec2::Y, Ground::Grass) => {
                canvas.stand(middle.y - 20.0, Stamp::new(art::REEDS, middle - Vec2::Y * 14.0));
            }
            _ => {}
        }
    }
}

fn paint_hedge(canvas: &mut Canvas, tiles: &Tiles, tile: Tile, pick: f32) {
    let (depth, front) = (middle_of(tile).y, middle_of(tile) + Vec2::Y * TILE / 2.0);
    let joins = |step: IVec2| tiles.is(tile + step, Ground::Hedge);
    let is_a_block = [IVec2::X, IVec2::Y, IVec2::ONE].into_iter().all(joins);
    for (picture, offset, is_shown, later) in [
        (art::HEDGE_POST, Vec2::ZERO, true, 0.0),
        (art::HEDGE_ACROSS, Vec2::ZERO, joins(IVec2::X), 0.1),
        (art::HEDGE_BLOOM, Vec2::new(pick * 80.0 - 10.0, -48.0), pick < 0.25, 0.3),
        (art::HEDGE_DOWN, Vec2::ZERO, joins(IVec2::Y), TILE + 0.2),
        (art::HEDGE_BLOOM, Vec2::new(30.0, -12.0), is_a_block, TILE + 0.3),
    ] {
        if is_shown {
            canvas.stand(depth + later, Stamp::new(picture, front + offset));
        }
    }
}

/// An open one leaves a faint line, and a gauge shows how long it stays as it is.
fn paint_gate(canvas: &mut Canvas, tiles: &Tiles, tile: Tile, starts_open: bool, trial: &Trial) {
    let (swings, spent) = trial.stage().gate_swings(trial.ticks().into());
    let slid = if swings == 0 { 1.0 } else { (spent / SLIDE).min(1.0) };
    let shut = if starts_open == (swings % 2 == 1) { slid } else { 1.0 - slid };
    let ground = tiles.at(tile);
    let bounds =
        |step: IVec2| tiles.at(tile + step).is_wall() || matches!(tiles.at(tile + step), Ground::Gate { .. });
    let along = if bounds(IVec2::X) && bounds(IVec2::NEG_X) { IVec2::X } else { IVec2::Y };
    let (at, angle) = (middle_of(tile), along.as_vec2().to_angle());
    canvas.lay(Stamp::new(art::GATE_BAR, at).turned(angle).tinted(faded(WHITE, 0.25)));
    canvas.stand(at.y, Stamp::new(art::GATE_BAR, at).stretched(Vec2::new(shut, 1.6)).turned(angle).unlit());
    for end in [along, -along].into_iter().filter(|&end| !tiles.is(tile + end, ground)) {
        let post = at + end.as_vec2() * TILE / 2.0;
        canvas.stand(post.y + 1.0, Stamp::new(art::GATE_POST, post + Vec2::Y * 14.0).scaled(1.3).unlit());
        if end == -along {
            paint_gauge(canvas, post - Vec2::Y * 50.0, 1.0 - spent);
        }
    }
}
