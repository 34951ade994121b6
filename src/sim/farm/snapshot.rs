//! The whole of a farm as plain data: what is saved, and what is hashed.

use bevy::prelude::*;
use serde::{Deserialize, Serialize};
use serde_json::ser::{CompactFormatter, Formatter};
use xxhash_rust::xxh3::xxh3_64;

use super::Farm;
use crate::{
    fsm::Diagram,
    sim::{
        base::{Clock, Creature, Estate, Map, creature},
        content::ContentError,
        fair::Fair,
        raid::RaidState,
        traffic::Traffic,
        units::{Board, Land, SavedUnit, Status},
    },
};

/// Writes [`Snapshot`], and everything else that has to name every kind of creature.
macro_rules! creatures {
    ($($key:ident: $Many:ident<$Creature:ty>,)+) => {
        /// Each list is in id order.
        #[derive(Clone, Debug, Serialize, Deserialize)]
        #[serde(deny_unknown_fields)]
        pub struct Snapshot {
            /// Every saved farm is on the default map.
            #[serde(skip)]
            pub map: Map,
            pub clock: Clock,
            pub estate: Estate,
            pub board: Board,
            #[serde(rename = "nights")]
            pub raid_state: RaidState,
            pub fair: Fair,
            pub traffic: Traffic,
            pub units: Vec<(SavedUnit, Status)>,
            $(
                // A save from before this creature was added has none.
                #[serde(default)]
                pub $key: $Many<($Creature, <$Creature as Creature>::State)>,
            )+
        }

        impl Snapshot {
            /// Empty land.
            pub fn bare(clock: Clock, map: Map) -> Self {
                let (raid_state, estate) = (RaidState::new(&clock), Estate { level: 1, ..default() });
                let (board, fair, traffic, units) = default();
                Self { map, clock, estate, board, raid_state, fair, traffic, units, $($key: default()),+ }
            }

            pub(in crate::sim) fn add_exhibits(&mut self) {
                $(self.$key = Many::of(<$Creature>::exhibits(&self.map));)+
            }

            fn copy_creatures(&mut self, farm: &Farm) {
                $(self.$key = Many::of(copies::<$Creature>(farm));)+
            }

            fn spawn_creatures(&self, world: &mut World) {
                $(self.$key.iter().cloned().for_each(|(body, state)| creature::spawn(body, state)(world));)+
            }

            /// The key of the first kind that has a creature which could not be.
            pub(super) fn impossible_creatures(&self) -> Option<&'static str> {
                let are_possible = [$((stringify!($key), are_possible(self.$key.as_slice(), &self.map))),+];
                are_possible.into_iter().find_map(|(key, are_possible)| (!are_possible).then_some(key))
            }
        }

        pub(super) fn creatures_plugin(app: &mut App) {
            $(creature::add::<$Creature>(app);)+
        }

        pub(super) fn check_creature_data() -> Result<(), ContentError> {
            Ok(())$(.and(<$Creature>::check_data()))+
        }

        pub(super) fn creature_diagrams() -> impl Iterator<Item = &'static Diagram> {
            [$(<$Creature>::diagrams()),+].into_iter().flatten()
        }
    };
}

// Every kind of creature, under its key in a save. They take their turns in this order.
creatures! {
    vehicles: Vec<crate::sim::traffic::Vehicle>,
    dog: Option<crate::sim::dog::Dog>,
    king: Option<crate::sim::king::King>,
    helpers: Vec<crate::sim::helper::Helper>,
    rabbits: Vec<crate::sim::raid::Raider>,
}

/// A `Vec`, or an `Option` for a creature that is the only one of its kind.
trait Many<T> {
    fn of(all: Vec<T>) -> Self;
}

impl<T> Many<T> for Vec<T> {
    fn of(all: Vec<T>) -> Self {
        all
    }
}

impl<T> Many<T> for Option<T> {
    fn of(mut all: Vec<T>) -> Self {
        all.pop()
    }
}

fn copies<C: Creature>(farm: &Farm) -> Vec<(C, C::State)> {
    farm.all::<C, C::State>().into_iter().map(|(_, body, state)| (body.clone(), state)).collect()
}

fn are_possible<C: Creature>(all: &[(C, C::State)], map: &Map) -> bool {
    const MOST: usize = 20_000;
    all.len() <= MOST
        && all.is_sorted_by(|(a, _), (b, _)| a.id() < b.id())
        && all.iter().all(|(body, state)| body.is_possible(*state, map))
}

impl Snapshot {
    pub(super) fn of(farm: &Farm) -> Self {
        let mut snapshot = Self {
            estate: farm.estate().clone(),
            board: farm.board().clone(),
            raid_state: farm.raid_state().clone(),
            fair: farm.fair().clone(),
            traffic: farm.world().resource::<Traffic>().clone(),
            units: farm.units().map(|found| (SavedUnit::of(found), found.status)).collect(),
            ..Self::bare(farm.clock().clone(), *farm.map())
        };
        snapshot.copy_creatures(farm);
        snapshot
    }

    pub(super) fn unpack(self, world: &mut World) {
        world.insert_resource(self.map);
        self.spawn_creatures(world);
        world.insert_resource(Land::new(self.map));
        world.insert_resource(self.clock);
        world.insert_resource(self.estate);
        world.insert_resource(self.board);
        world.insert_resource(self.raid_state);
        world.insert_resource(self.fair);
        world.insert_resource(self.traffic);
        self.units.into_iter().for_each(|(unit, status)| unit.spawn(status, world));
    }

    /// A fingerprint of the whole state.
    pub fn hash(&self) -> String {
        let mut json = serde_json::Serializer::with_formatter(Vec::new(), OneZero);
        self.serialize(&mut json).expect("plain data");
        format!("{:016x}", xxh3_64(&json.into_inner()))
    }
}

/// Prints -0 as 0, as saves and most JSON tools do. No rule of the farm may tell the two apart.
struct OneZero;

impl Formatter for OneZero {
    fn write_f32<W: ?Sized + std::io::Write>(&mut self, out: &mut W, number: f32) -> std::io::Result<()> {
        CompactFormatter.write_f32(out, number + 0.0)
    }
}
