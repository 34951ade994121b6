//! What every part of a farm shares: the map, the clocks, the stock, reports, refusals and creatures.

mod clock;
pub mod creature;
mod estate;
pub mod map;
mod paddock;
mod paths;
mod refusal;
mod report;
mod somebody;
mod summary;
mod turn;

use bevy::prelude::*;
pub use clock::{Clock, DayBroke, END_OF_TIME, Lively, Raiding};
pub use creature::{Creature, Figure, Gait, Identity, Pest, Place, Scary};
pub use estate::{Earned, Earnings, Estate, Records};
pub use map::{Map, TILE, Tile};
pub use paddock::Paddock;
pub use paths::Paths;
pub use refusal::Refusal;
pub use report::{Dealing, Report, Reports};
pub use somebody::{Looks, Somebody};
pub use summary::{Harm, Summary};
pub use turn::{Turn, take_turns};

pub(super) fn plugin(app: &mut App) {
    app.add_plugins((clock::plugin, estate::plugin, creature::plugin)).init_resource::<Reports>();
}
