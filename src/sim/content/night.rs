//! What makes one night differ from another: breeds, weather and the dawn upgrades.

use serde::{Deserialize, Serialize};

use super::{
    Design, Entry, Id, Kind, Role,
    table::{require, stored_in},
};

fn one() -> f32 {
    1.0
}

#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Breed {
    pub name: String,
    pub label: String,
    pub about: String,
    /// The day of its first raid.
    pub day: u32,
    pub weight: f32,
    /// Never the night's featured breed.
    #[serde(default)]
    pub rare: bool,
    #[serde(default)]
    pub burrows: bool,
    #[serde(default = "one")]
    pub speed: f32,
    #[serde(default = "one")]
    pub nerve: f32,
    #[serde(default = "one")]
    pub bunching: f32,
    #[serde(default = "one")]
    pub bounty: f32,
}

impl Entry for Breed {
    stored_in!(Breed, "breeds.toml", "breed");

    fn check(&self) -> Result<(), &'static str> {
        require(self.weight > 0.0 && self.speed > 0.0, "`weight` and `speed` must be above 0")?;
        require(self.nerve > 0.0 && self.nerve <= 1.0, "`nerve` must be above 0 and at most 1")
    }
}

#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Weather {
    pub name: String,
    pub label: String,
    pub about: String,
    pub sky: Option<Sky>,
    #[serde(default = "one")]
    pub speed: f32,
    #[serde(default = "one")]
    pub sight: f32,
    #[serde(default = "one")]
    pub safe_distance: f32,
    #[serde(default = "one")]
    pub scent: f32,
    #[serde(default = "one")]
    pub rabbits: f32,
}

/// What drifts across the field.
#[derive(Clone, Copy, Debug, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Sky {
    Drops,
    Leaves,
    Mist,
    Sparkles,
}

impl Entry for Weather {
    stored_in!(Weather, "weather.toml", "weather");

    fn check(&self) -> Result<(), &'static str> {
        let factors = [self.speed, self.sight, self.safe_distance, self.scent, self.rabbits];
        require(
            factors.iter().all(|factor| (0.5..=2.0).contains(factor)),
            "each number must be from 0.5 to 2",
        )
    }
}

#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Upgrade {
    #[serde(rename = "name")]
    pub perk: Perk,
    pub label: String,
    pub about: String,
    pub amount: f32,
    pub most: u32,
    /// It is offered only to a farm that has one of these.
    pub needs: Option<Id<Design>>,
}

impl Id<Upgrade> {
    pub fn picture(self) -> String {
        format!("upgrade_{self:?}")
    }

    /// Whether units of this design are the better for it. The circle's upgrades improve none.
    pub fn improves(self, design: Id<Design>) -> bool {
        use Perk::*;
        match self.perk {
            RichSoil | BumperCrop | ToughCrops | Mud => design.kind == Kind::Plant,
            HotOvens => design.kind == Kind::Machine,
            HappyAnimals => matches!(design.kind, Kind::Animal | Kind::Fish),
            Haggler => design.kind == Kind::Consumer,
            BigShelves => matches!(design.role, Some(Role::Silo | Role::Barn)),
            WideHutch | Bounty | SoftFluff | Flocking => design.role == Some(Role::Hutch),
            _ => self.needs == Some(design),
        }
    }
}

/// The effect of an upgrade.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Perk {
    Trail,
    WideCircle,
    LongShadow,
    FastDog,
    DogStamina,
    DogNose,
    RichSoil,
    BumperCrop,
    ToughCrops,
    WideHutch,
    Bounty,
    SoftFluff,
    Mud,
    Flocking,
    ScaryScarecrow,
    SweetClover,
    HotOvens,
    HappyAnimals,
    Haggler,
    BigShelves,
}

impl Entry for Upgrade {
    stored_in!(Upgrade, "upgrades.toml", "upgrade");

    fn check(&self) -> Result<(), &'static str> {
        require(self.amount > 0.0 && self.most > 0, "`amount` and `most` must be above 0")
    }
}
