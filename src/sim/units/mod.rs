//! Everything that stands on the farm. A unit is a [`Unit`], one state, its kind, and perhaps a role.
//!
//! A player's command is a system here that is run once. It checks everything before it changes anything.

pub mod building;
mod job;
pub mod kinds;
mod land;
pub mod orders;
pub mod produce;
pub mod projects;
pub mod requests;
pub mod roles;
mod saved;
mod states;
pub mod undo;
mod unit;
mod unit_ref;

use bevy::prelude::*;
pub use building::{build, price_of, refund_for, slot_cost};
pub use job::Job;
pub use kinds::{diagram_of, meaning_of};
pub use land::Land;
pub use orders::{Board, Order, can_make};
pub use produce::{check_open_for_work, cost_of};
pub use saved::SavedUnit;
pub use states::{AnyState, Baking, Building, Disable, Free, Gain, Hungry, Mature, Status};
pub use unit::{Edible, Site, Unit};
pub use unit_ref::{UnitRef, UnitRefs};

use super::{
    base::{Raiding, Turn, take_turns},
    tick::Tick,
};
use crate::fsm::Phase;

pub(super) fn plugin(app: &mut App) {
    take_turns::<Unit>(app);
    app.init_resource::<undo::Receipts>();
    app.add_plugins((kinds::plugin, roles::plugin)).add_observer(unit::take_from_under_eaters);
    app.add_systems(
        Tick,
        (
            (kinds::plant::forget_bites, roles::start_gifts, states::work())
                .chain()
                .in_set(Turn::of::<Unit>(Phase::Act)),
            (
                produce::pay_out,
                building::clear_away_spent,
                (roles::scarecrow::grow_familiar, requests::hear_a_request).chain().in_set(Raiding),
            )
                .chain()
                .in_set(Turn::of::<Unit>(Phase::Settle)),
        ),
    );
}

/// The player has taken what the unit had ready.
#[derive(EntityEvent)]
struct Collected(Entity);

/// The player has paid for what the unit needed.
#[derive(EntityEvent)]
struct Tended(Entity);

/// The player has picked the unit up and put it down.
#[derive(EntityEvent)]
struct Moved {
    entity: Entity,
    from: Site,
}
