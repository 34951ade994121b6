//! The designs that farm units are built to, and how each looks in each state.

use std::collections::BTreeMap;

use bevy::math::{IVec2, Vec2};
use serde::{Deserialize, Serialize};

use super::{
    Checked, DataFile, Entry, Good, Goods, Id, Project, data_file, economy,
    table::{require, stored_in},
};

#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Design {
    pub name: String,
    pub label: String,
    pub about: String,
    pub kind: Kind,
    pub role: Option<Role>,
    /// In tiles.
    pub size: IVec2,
    /// Rabbits cannot cross it or see through it.
    #[serde(default)]
    pub solid: bool,
    /// It can be neither moved nor sold.
    #[serde(default)]
    pub fixed: bool,
    pub shop: Option<Offer>,
    /// What clearing it, restoring it or simply owning it costs and gives.
    pub task: Option<Task>,
    pub project: Option<Project>,
    /// It lies on the ground, under whatever passes.
    #[serde(default)]
    pub flat: bool,
    /// An animal leaves after this many harvests.
    lifespan: Option<u32>,
    /// How far a free-range animal strays from home.
    pub roams: Option<f32>,
    pub pen: Option<String>,
    pub herd: Option<u8>,
    pub chimney: Option<Vec2>,
    pub sails: Option<Vec2>,
    /// For the shop, if no state's picture shows the whole of it.
    portrait: Option<String>,
    picture: Option<String>,
    #[serde(default)]
    states: BTreeMap<Stage, Look>,
}

/// Which of the seven machines drives a unit.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Kind {
    Plant,
    Animal,
    Fish,
    Machine,
    Consumer,
    Decoration,
    Fruit,
}

impl Kind {
    pub const ALL: [Self; 7] =
        [Self::Plant, Self::Animal, Self::Fish, Self::Machine, Self::Consumer, Self::Decoration, Self::Fruit];

    pub fn label_in(self, state: &str) -> Option<&'static str> {
        LOOKS.get(&self)?.iter().find(|(stage, _)| format!("{stage:?}") == state)?.1.label.as_deref()
    }
}

/// What a unit does beyond its kind's machine. `units/roles` has a component for each.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Role {
    Bunny,
    Station,
    Board,
    LayBy,
    Stall,
    Fence,
    Lure,
    Scarecrow,
    Kennel,
    Ornament,
    Obstacle,
    Farmhouse,
    Barn,
    Silo,
    Hutch,
    Bell,
    Prize,
    Trimming,
}

/// The seven state components, as a plain value for data files, saves and the view.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Stage {
    Disable,
    Building,
    Free,
    Baking,
    Mature,
    Hungry,
    Gain,
}

#[derive(Clone, Debug, Default, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Look {
    label: Option<String>,
    picture: Option<String>,
    motion: Option<Motion>,
    seconds: Option<f32>,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Motion {
    #[default]
    Still,
    Sway,
    Breathe,
    Bounce,
    Shake,
}

#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Offer {
    pub cost: Goods,
    /// Each one already owned adds this share of `cost`.
    #[serde(default)]
    dearer: f32,
    /// The pedlar brings it at dusk on this day, whatever the farm's level.
    pub day: Option<u32>,
    /// From each level, how many a farm may own.
    allowed: Vec<(u32, u32)>,
}

#[derive(Debug, Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Task {
    pub needs: Goods,
    pub gives: Goods,
    pub xp: u32,
    pub seconds: f32,
}

type LooksByKind = BTreeMap<Kind, BTreeMap<Stage, Look>>;

pub(super) static LOOKS: DataFile<LooksByKind> = data_file!("states.toml");

impl Entry for Design {
    stored_in!(Design, "units.toml", "unit");

    fn check(&self) -> Result<(), &'static str> {
        require(
            self.size.min_element() >= 1 && self.size.max_element() <= 4,
            "its size must be 1 to 4 tiles",
        )?;
        let has_task = matches!(self.role, Some(Role::Ornament | Role::Obstacle | Role::Lure));
        require(
            has_task == self.task.is_some(),
            "ornaments, obstacles and lures, and only they, need a task",
        )?;
        require(
            self.task.as_ref().is_none_or(|task| task.check("").is_ok()),
            "its task must take from 0 s to a day",
        )?;
        require(
            self.states.keys().all(|&stage| self.usual_look(stage).is_some()),
            "its kind has no such state",
        )?;
        self.project.as_ref().map_or(Ok(()), |project| project.check(self.shop.is_some()))?;
        self.shop.as_ref().map_or(Ok(()), |offer| {
            require(!offer.cost.is_empty() && offer.dearer >= 0.0, "it must cost something")?;
            require(
                !offer.allowed.is_empty() && offer.allowed.is_sorted(),
                "`allowed` must list levels in order",
            )
        })
    }
}

impl Design {
    pub fn with_role(role: Role) -> Id<Self> {
        Id::<Self>::all().find(|design| design.role == Some(role)).expect("units.toml has every role")
    }

    /// How many times it can be emptied before it goes, if it ever does.
    pub fn lifespan(&self) -> Option<u32> {
        match (self.kind, self.role) {
            (Kind::Fruit, _) => Some(economy().crops.fruit.len() as u32),
            (_, Some(Role::Obstacle)) => Some(1),
            _ => self.lifespan,
        }
    }

    pub fn is_defence(&self) -> bool {
        matches!(self.role, Some(Role::Fence | Role::Lure | Role::Scarecrow | Role::Kennel))
    }

    /// The level at which the shop first has it.
    pub fn level(&self) -> u32 {
        self.shop
            .as_ref()
            .map(|offer| offer.allowed[0].0)
            .or(self.project.as_ref().and_then(|project| project.level))
            .unwrap_or(1)
    }

    pub fn label_in(&self, stage: Stage) -> &str {
        self.look(stage, |look| look.label.as_deref()).unwrap_or_default()
    }

    pub fn picture_in(&self, stage: Stage) -> String {
        let named = self.look(stage, |look| look.picture.as_ref()).or(self.picture.as_ref());
        named.cloned().unwrap_or_else(|| format!("{}_{stage:?}", self.name).to_lowercase())
    }

    /// A project's picture once so many stages are built.
    pub fn picture_at(&self, stages: u32) -> String {
        format!("{}_{stages}", self.name)
    }

    /// Its windows and lamps, for the night. Not every design has the picture.
    pub fn lights(&self) -> String {
        format!("{}_lit", self.name)
    }

    /// Whether it is laid along a drag.
    pub fn comes_in_rows(&self) -> bool {
        self.kind == Kind::Plant || matches!(self.role, Some(Role::Fence | Role::Trimming))
    }

    /// How it looks at its best, for the shop.
    pub fn portrait(&self) -> String {
        let best = if self.kind == Kind::Fruit { Stage::Gain } else { Stage::Free };
        self.portrait.clone().unwrap_or_else(|| self.picture_in(best))
    }

    pub fn motion_in(&self, stage: Stage) -> Motion {
        self.look(stage, |look| look.motion).unwrap_or_default()
    }

    pub fn seconds_in(&self, stage: Stage) -> f32 {
        self.look(stage, |look| look.seconds).unwrap_or_default()
    }

    fn look<'a, T>(&'a self, stage: Stage, key: impl Fn(&'a Look) -> Option<T>) -> Option<T> {
        self.states.get(&stage).and_then(&key).or_else(|| key(self.usual_look(stage)?))
    }

    fn usual_look(&self, stage: Stage) -> Option<&'static Look> {
        LOOKS.get(&self.kind)?.get(&stage)
    }
}

impl Id<Design> {
    /// The goods that are made here.
    pub fn products(self) -> impl Iterator<Item = Id<Good>> {
        Id::<Good>::all().filter(move |good| good.made.as_ref().is_some_and(|recipe| recipe.at == self))
    }
}

impl Offer {
    pub fn cost_after(&self, owned: u32) -> Goods {
        let scale = 1.0 + self.dearer * owned as f32;
        self.cost.iter().map(|(good, count)| (good, (count as f32 * scale).round() as u32)).collect()
    }

    pub fn allowed_at(&self, level: u32) -> u32 {
        self.allowed.iter().rfind(|&&(from, _)| from <= level).map_or(0, |&(_, count)| count)
    }

    /// The level at which a farm that owns this many may have another.
    pub fn next_level(&self, owned: u32) -> Option<u32> {
        self.allowed.iter().find(|&&(_, count)| count > owned).map(|&(level, _)| level)
    }
}
