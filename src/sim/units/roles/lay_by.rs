//! The lay-by, where a buyer waits to be served or refused.

use bevy::prelude::*;

use crate::sim::{
    base::{Estate, Refusal},
    content::Deed,
    units::{Hungry, Tended, Unit, kinds::Consumer},
};

#[derive(Component)]
pub struct LayBy;

pub(super) fn serve(
    tended: On<Tended>,
    mut buyers: Query<(&mut Unit, &mut Consumer)>,
    mut estate: ResMut<Estate>,
) {
    if let Ok((mut unit, mut buyer)) = buyers.get_mut(tended.0) {
        buyer.wants = default();
        unit.finish_job();
        estate.records.note(Deed::Serve);
    }
}

pub fn refuse(
    In(entity): In<Entity>,
    mut buyers: Query<(&mut Unit, &mut Consumer), With<Hungry>>,
) -> Result<(), Refusal> {
    let (mut unit, mut buyer) = buyers.get_mut(entity)?;
    if buyer.wants.is_empty() {
        return Err(Refusal::WrongUnit);
    }
    (unit.queue, buyer.wants) = default();
    Ok(())
}
