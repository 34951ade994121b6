//! The dawn upgrades.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use super::{
    Design, Entry, HerdingTool, Id, Kind, Role,
    table::{require, stored_in},
};

#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Upgrade {
    #[serde(rename = "name")]
    pub perk: Perk,
    pub label: String,
    pub about: String,
    pub amount: f32,
    #[serde(default)]
    pub cost: f32,
    pub most: u32,
    #[serde(default)]
    pub rare: bool,
    /// It is offered only to a farm that has one of these.
    pub needs: Option<Id<Design>>,
    pub tool: Option<Id<HerdingTool>>,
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
            WideHutch | Bounty | SoftFluff | Flocking | PiedPiper | OpenHouse => {
                design.role == Some(Role::Hutch)
            }
            _ => self.needs == Some(design),
        }
    }
}

/// How much of each effect a project or a gift adds.
pub type Perks = BTreeMap<Perk, f32>;

pub(super) fn check_perks(perks: &Perks) -> Result<(), &'static str> {
    let are_sane = perks.values().all(|&amount| amount > 0.0 && amount <= 500.0);
    require(!perks.is_empty() && are_sane, "it needs `perks`, each above 0 and at most 500")
}

/// The effect of an upgrade, a project or a neighbour's gift.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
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
    CarrotCake,
    TwinMoons,
    WideTunnel,
    ShortFuse,
    LoneLantern,
    PiedPiper,
    SheepdogTrials,
    OpenHouse,
    BitterRind,
    RichCompost,
    ExtraBatch,
    DoubleCatch,
    RareCoats,
    Grooming,
    PumpkinGrowth,
    SecondHutch,
    Lantern,
    ThirdHand,
    Watering,
    Compost,
    Willow,
    Helpers,
    Tables,
    Polish,
    MoreOrders,
}

impl Entry for Upgrade {
    stored_in!(Upgrade, "upgrades.toml", "upgrade");

    fn check(&self) -> Result<(), &'static str> {
        require(self.amount > 0.0 && self.most > 0, "`amount` and `most` must be above 0")
    }
}
