//! The game's content: the TOML under `assets/data/`, as typed and checked tables.

mod data_file;
mod design;
mod goal;
mod good;
mod night;
mod table;
mod tool;
pub mod tuning;
mod upgrade;

pub use data_file::{Checked, DataFile, Numbers};
pub(super) use data_file::{data_file, tables};
pub use design::{Design, Kind, Look, Motion, Role, Stage, Task};
pub use goal::{Aim, Deed, Goal, Milestone};
pub use good::{Good, Goods, Recipe, Store};
pub use night::{Breed, Difficulty, Layout, Night, Sky, Weather};
pub use table::{ContentError, Entry, Id, parse_entries};
pub use tool::{Effect, HerdingTool};
pub use tuning::{economy, raids};
pub use upgrade::{Perk, Upgrade};

/// Loads every file. A creature's own file is not among them.
pub(super) fn check() -> Result<(), ContentError> {
    tuning::ECONOMY.check()?;
    tuning::RAIDS.check()?;
    design::LOOKS.check()?;
    table::check::<Design>()?;
    table::check::<Good>()?;
    table::check::<Breed>()?;
    table::check::<Night>()?;
    table::check::<HerdingTool>()?;
    table::check::<Weather>()?;
    table::check::<Upgrade>()?;
    table::check::<Goal>()
}
