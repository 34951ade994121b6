//! The jobs that a helper can be given, and what each asks of it at one unit.

use serde::{Deserialize, Serialize};

use crate::sim::{
    base::Estate,
    content::{Good, Id, Kind, Role, Stage, yard},
    units::{Unit, check_open_for_work, cost_of},
};

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Chore {
    /// Harvests the plots of one row of tiles, and sows them.
    Row {
        row: i32,
        crop: Id<Good>,
    },
    /// Empties one machine or the pond, and repeats its last job.
    Unit(u32),
    Animals,
    /// Picks the fruit, and gathers the ornaments' gifts.
    Garden,
}

#[derive(Clone, Copy, Debug)]
pub(super) enum Action {
    Collect,
    Start(Id<Good>),
}

impl Chore {
    /// The job that would look after this unit, if any would. A row is sown with what this plot last was.
    pub fn for_unit(unit: &Unit) -> Option<Self> {
        match (unit.design.kind, unit.design.role) {
            (Kind::Plant, _) => {
                let crop = unit.crop().or(unit.last_made).or(unit.design.products().next())?;
                Some(Self::Row { row: unit.tile()?.y, crop })
            }
            (Kind::Machine | Kind::Fish, _) => Some(Self::Unit(unit.id)),
            (Kind::Animal, None) => Some(Self::Animals),
            (Kind::Fruit, _) | (_, Some(Role::Ornament)) => Some(Self::Garden),
            _ => None,
        }
    }

    /// Whether two jobs look after the same units.
    pub fn overlaps(self, other: Self) -> bool {
        match (self, other) {
            (Self::Row { row, .. }, Self::Row { row: other, .. }) => row == other,
            _ => self == other,
        }
    }

    pub fn covers(self, unit: &Unit) -> bool {
        Self::for_unit(unit).is_some_and(|own| own.overlaps(self))
    }

    pub(super) fn is_possible(self) -> bool {
        !matches!(self, Self::Row { crop, .. } if !crop.is_crop())
    }

    /// It asks only for what the farm will not refuse.
    pub(super) fn action_at(self, unit: &Unit, stage: Stage, estate: &Estate) -> Option<Action> {
        let has_plenty = |good: Id<Good>| {
            let tuning = &yard().helpers;
            let coming = unit.queue.iter().map(|job| job.gives.count(good)).fold(0, u32::saturating_add);
            let plenty = if good.is_crop() { tuning.plenty_of_a_crop } else { tuning.plenty };
            estate.stock.count(good).saturating_add(coming) >= plenty
        };
        let good = match self {
            Self::Row { crop, .. } => Some(crop),
            Self::Unit(_) => unit.last_made,
            Self::Animals => unit.design.products().next(),
            Self::Garden => None,
        };
        // A bare plot costs stars, so plenty of a crop is left standing.
        let fits = unit.ready.first().is_some_and(|job| estate.check_room(&job.gives).is_ok());
        if fits && matches!(stage, Stage::Gain | Stage::Baking) && !unit.crop().is_some_and(has_plenty) {
            return Some(Action::Collect);
        }
        check_open_for_work(unit, stage).ok()?;
        good.filter(|&good| {
            (good.is_crop() || !has_plenty(good)) && estate.can_afford(&cost_of(good, estate))
        })
        .map(Action::Start)
    }
}
