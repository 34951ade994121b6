//! Bringing a batch of entities into the cache before their states are swapped.
//!
//! A swap moves a table row, which in a crowd is about ten waits for memory, one after another. Reading
//! the same places for a whole batch first lets those waits overlap.

use std::hint::black_box;

use bevy::prelude::*;

pub fn fetch(world: &World, entities: impl Iterator<Item = Entity> + Clone) {
    let entities = entities.filter_map(|entity| world.get_entity(entity).ok());
    black_box(entities.clone().fold(0, |sum, entity| sum ^ entity.location().table_row.index()));
    black_box(entities.fold(0, |sum, entity| {
        let place = entity.location();
        let in_table = world.storages().tables[place.table_id].entities()[place.table_row.index()];
        let in_archetype = entity.archetype().entities()[place.archetype_row.index()].id();
        let columns = entity.archetype().components().iter();
        let ticks = columns.filter_map(|&column| entity.get_change_ticks_by_id(column));
        ticks.fold(sum ^ in_table.to_bits() ^ in_archetype.to_bits(), |sum, ticks| {
            sum ^ u64::from(ticks.added.get() ^ ticks.changed.get())
        })
    }));
}
