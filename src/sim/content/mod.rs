//! The game's content: the TOML under `assets/data/`, as typed and checked tables.

mod coat;
mod data_file;
mod design;
mod goal;
mod good;
mod neighbour;
mod night;
mod project;
mod rival;
mod season;
mod table;
mod tool;
pub mod tuning;
mod upgrade;

pub use coat::Coat;
pub use data_file::{Checked, DataFile, Numbers};
pub(super) use data_file::{data_file, tables};
pub use design::{Design, Kind, Look, Motion, Role, Stage, Task};
pub use goal::{Aim, Deed, Goal, Milestone};
pub use good::{Good, Goods, Recipe, Store};
pub use neighbour::{Neighbour, Request};
pub use night::{Breed, Difficulty, Layout, Night, Sky, Weather};
pub use project::Project;
pub use rival::Rival;
pub use season::Season;
pub use table::{ContentError, Entry, Id, parse_entries};
pub use tool::{Effect, HerdingTool};
pub use tuning::{economy, fair, raids, yard};
pub use upgrade::{Perk, Perks, Upgrade};

/// Loads every file. A creature's own file is not among them.
pub(super) fn check() -> Result<(), ContentError> {
    tuning::ECONOMY.check()?;
    tuning::RAIDS.check()?;
    tuning::FAIR.check()?;
    tuning::YARD.check()?;
    design::LOOKS.check()?;
    table::check::<Design>()?;
    table::check::<Good>()?;
    table::check::<Breed>()?;
    table::check::<Night>()?;
    table::check::<HerdingTool>()?;
    table::check::<Weather>()?;
    table::check::<Upgrade>()?;
    table::check::<Coat>()?;
    table::check::<Season>()?;
    table::check::<Rival>()?;
    table::check::<Neighbour>()?;
    table::check::<Request>()?;
    table::check::<Goal>()
}
