//! The game's content: the TOML under `assets/data/`, as typed and checked tables.

mod design;
mod goal;
mod good;
mod night;
mod table;
mod tuning;

pub use design::{Design, Kind, Look, Motion, Role, Stage, Task};
pub use goal::{Aim, Deed, Goal, Milestone};
pub use good::{Good, Goods, Recipe, Store};
pub use night::{Breed, Perk, Upgrade, Weather};
pub use table::{ContentError, Entry, Id, parse_entries};
pub use tuning::{economy, raids};

/// Loads every file. Call it once at start-up, so that a mistake in one is a message and not a panic.
pub fn check() -> Result<(), ContentError> {
    tuning::check()?;
    design::check_states()?;
    table::check::<Design>()?;
    table::check::<Good>()?;
    table::check::<Breed>()?;
    table::check::<Weather>()?;
    table::check::<Upgrade>()?;
    table::check::<Goal>()
}
