//! A trial's map, drawn in text: one sign for each tile.

use bevy::prelude::*;
use serde::Deserialize;

use crate::sim::base::{
    Map, TILE, Tile,
    map::{TileSet, footprint},
};

const SMALLEST: IVec2 = IVec2::splat(7);
const LARGEST: IVec2 = IVec2::new(48, 32);

/// One of a trial's five herds. Its rabbits are `a` to `e` on the map, and its own pen `A` to `E`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Letter {
    A,
    B,
    C,
    D,
    E,
}

impl Letter {
    const ALL: [Self; 5] = [Self::A, Self::B, Self::C, Self::D, Self::E];

    pub fn sign(self) -> char {
        (b'a' + self as u8).into()
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Ground {
    Grass,
    Flowers,
    Fence,
    Hedge,
    Tree,
    Stone,
    Water,
    Bridge,
    Mud,
    Road,
    /// It opens and shuts on a timer.
    Gate {
        starts_open: bool,
    },
    Clover,
    Bed,
    Scarecrow,
    Kennel,
    King,
    Pumpkin,
    Rabbits(Letter),
    /// For one herd, or for any.
    Pen(Option<Letter>),
}

/// Each sign but the letters, and the most of it that a map may have.
const SIGNS: [(char, Ground, usize); 19] = [
    ('.', Ground::Grass, usize::MAX),
    ('^', Ground::Flowers, usize::MAX),
    ('#', Ground::Fence, usize::MAX),
    ('%', Ground::Hedge, usize::MAX),
    ('T', Ground::Tree, usize::MAX),
    ('o', Ground::Stone, usize::MAX),
    ('~', Ground::Water, usize::MAX),
    ('=', Ground::Bridge, usize::MAX),
    (',', Ground::Mud, usize::MAX),
    ('-', Ground::Road, usize::MAX),
    ('/', Ground::Gate { starts_open: true }, usize::MAX),
    ('|', Ground::Gate { starts_open: false }, usize::MAX),
    ('*', Ground::Clover, 30),
    ('v', Ground::Bed, 60),
    ('S', Ground::Scarecrow, 20),
    ('&', Ground::Kennel, 1),
    ('K', Ground::King, 1),
    ('@', Ground::Pumpkin, 1),
    ('P', Ground::Pen(None), usize::MAX),
];
const MOST_PENS: usize = 8;

impl Ground {
    fn of(sign: char) -> Option<Self> {
        let letter = Letter::ALL.into_iter().find(|letter| letter.sign() == sign.to_ascii_lowercase());
        let lettered =
            |letter| if sign.is_lowercase() { Self::Rabbits(letter) } else { Self::Pen(Some(letter)) };
        letter.map(lettered).or_else(|| SIGNS.iter().find(|known| known.0 == sign).map(|known| known.1))
    }

    /// A gate is one only while it is shut.
    pub fn is_wall(self) -> bool {
        use Ground::*;
        matches!(self, Fence | Hedge | Tree | Stone | Kennel | Pumpkin | Pen(_))
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Pen {
    pub area: Rect,
    pub only_for: Option<Letter>,
}

#[derive(Clone, Debug, PartialEq, Deserialize)]
#[serde(try_from = "String")]
pub struct Chart {
    pub map: Map,
    pub pens: Vec<Pen>,
    tiles: Vec<Ground>,
}

fn blame(tile: Tile, cause: impl std::fmt::Display) -> String {
    format!("the map's row {}, column {}: {cause}", tile.y + 1, tile.x + 1)
}

impl TryFrom<String> for Chart {
    type Error = String;

    /// Spaces and blank lines mean nothing, so a map can be indented, and spaced out to look square.
    fn try_from(text: String) -> Result<Self, String> {
        let signs_in = |line: &str| line.chars().filter(|sign| !sign.is_whitespace()).collect::<Vec<_>>();
        let rows: Vec<_> = text.lines().map(signs_in).filter(|row| !row.is_empty()).collect();
        let size = IVec2::new(rows.first().map_or(0, Vec::len) as i32, rows.len() as i32);
        if size.clamp(SMALLEST, LARGEST) != size {
            return Err(format!(
                "the map is {} by {} tiles, but must be from {} by {} to the limit of {} by {}",
                size.x, size.y, SMALLEST.x, SMALLEST.y, LARGEST.x, LARGEST.y
            ));
        }
        let mut tiles = Vec::new();
        for (y, row) in (0..).zip(&rows) {
            for (x, &sign) in (0..size.x).zip(row) {
                let unknown = || blame(Tile::new(x, y), format!("`{}` is not a sign", sign.escape_debug()));
                tiles.push(Ground::of(sign).ok_or_else(unknown)?);
            }
            if row.len() != size.x as usize {
                let cause =
                    format!("this row has {} tiles, and the first {}; grass is `.`", row.len(), size.x);
                return Err(blame(Tile::new(size.x.min(row.len() as i32), y), cause));
            }
        }
        let map = Map { tiles: size, farmland: IRect::default(), road_y: 0.0 };
        let mut chart = Self { map, pens: Vec::new(), tiles };
        chart.check_counts()?;
        (chart.pens, chart.map.road_y) = (chart.find_pens()?, chart.find_road()?);
        Ok(chart)
    }
}

impl Chart {
    /// Tiles wrap, as the field does.
    pub fn ground(&self, tile: Tile) -> Ground {
        self.tiles[self.map.index_of(tile)]
    }

    /// Row by row.
    pub fn tiles(&self) -> impl Iterator<Item = (Tile, Ground)> + Clone {
        let width = self.map.tiles.x;
        (0..).zip(&self.tiles).map(move |(place, &ground)| (Tile::new(place % width, place / width), ground))
    }

    pub fn all(&self, wanted: Ground) -> impl Iterator<Item = Tile> + Clone {
        self.tiles().filter(move |&(_, ground)| ground == wanted).map(|(tile, _)| tile)
    }

    pub fn has(&self, wanted: Ground) -> bool {
        self.tiles.contains(&wanted)
    }

    pub fn set_of(&self, is_in: impl Fn(Ground) -> bool) -> TileSet {
        TileSet::of(self.map, self.tiles().filter(|&(_, ground)| is_in(ground)).map(|(tile, _)| tile))
    }

    fn check_counts(&self) -> Result<(), String> {
        SIGNS.into_iter().try_for_each(|(sign, ground, most)| {
            let too_many = |tile| Err(blame(tile, format!("a map has a limit of {most} `{sign}`")));
            self.all(ground).nth(most).map_or(Ok(()), too_many)
        })
    }

    fn find_pens(&self) -> Result<Vec<Pen>, String> {
        let (mut pens, mut taken) = (Vec::new(), TileSet::on(self.map));
        for (tile, ground) in self.tiles() {
            let (Ground::Pen(only_for), false) = (ground, taken.has(tile)) else { continue };
            let block = [IVec2::ZERO, IVec2::X, IVec2::Y, IVec2::ONE].map(|step| tile + step);
            let belongs = |&part: &Tile| {
                part.cmplt(self.map.tiles).all() && self.ground(part) == ground && !taken.has(part)
            };
            if !block.iter().all(belongs) {
                return Err(blame(tile, "a pen is a square of two by two of one letter"));
            }
            if pens.len() == MOST_PENS {
                return Err(blame(tile, format!("a map has a limit of {MOST_PENS} pens")));
            }
            block.into_iter().for_each(|part| taken.set(part, true));
            pens.push(Pen { area: footprint(tile, IVec2::splat(2)), only_for });
        }
        Ok(pens)
    }

    /// The line between its two lanes.
    fn find_road(&self) -> Result<f32, String> {
        let Some(first) = self.all(Ground::Road).next() else { return Ok(0.0) };
        let is_amiss = |&(tile, ground): &(Tile, Ground)| {
            (first.y..first.y + 2).contains(&tile.y) != (ground == Ground::Road)
        };
        let amiss = self.tiles().find(is_amiss).map(|(tile, _)| tile);
        match amiss.or((first.y + 1 == self.map.tiles.y).then_some(first)) {
            Some(tile) => Err(blame(tile, "the road is two whole rows of `-`, one above the other")),
            None => Ok((first.y + 1) as f32 * TILE),
        }
    }
}
