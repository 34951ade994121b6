//! Goods, the recipes that make them, and bags of them.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use super::{
    Design, Entry, Id, Kind, Role, economy,
    table::{require, stored_in},
};

#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Good {
    pub name: String,
    pub label: String,
    pub store: Store,
    #[serde(default)]
    pub level: u32,
    /// Coins for one, sold from the store.
    #[serde(default)]
    pub price: u32,
    /// For collecting one batch.
    #[serde(default)]
    pub xp: u32,
    /// How much rabbits like it as a crop.
    #[serde(default)]
    pub appeal: f32,
    pub made: Option<Recipe>,
    ordered: Option<bool>,
    picture: Option<String>,
    source: Option<String>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Store {
    Silo,
    Barn,
    /// Coins and the like, with no limit.
    Purse,
}

#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Recipe {
    pub at: Id<Design>,
    #[serde(default)]
    pub needs: Goods,
    pub count: u32,
    pub seconds: f32,
    #[serde(default)]
    pub also: Goods,
}

impl Entry for Good {
    stored_in!(Good, "goods.toml", "good");

    fn check(&self) -> Result<(), &'static str> {
        require(self.level <= economy().top_level(), "its level is past the last one")?;
        require(self.store == Store::Purse || self.price > 0, "it needs a price")?;
        let Some(recipe) = &self.made else {
            return require(self.source.is_some(), "it needs `made` or `source`");
        };
        require(recipe.count > 0 && recipe.seconds > 0.0, "`count` and `seconds` must be above 0")?;
        require(!matches!(recipe.at.kind, Kind::Consumer | Kind::Decoration), "that unit makes nothing")?;
        require(
            (recipe.at.kind == Kind::Plant) == (self.appeal > 0.0),
            "crops, and only crops, need an appeal",
        )
    }
}

impl Good {
    pub fn coins() -> Id<Self> {
        Self::known("coins")
    }

    pub fn fluff() -> Id<Self> {
        Self::known("fluff")
    }

    pub fn fertiliser() -> Id<Self> {
        Self::known("fertiliser")
    }

    pub fn friend() -> Id<Self> {
        Self::known("friend")
    }

    fn known(name: &str) -> Id<Self> {
        Id::named(name).expect("the purse's goods head goods.toml")
    }

    pub fn picture(&self) -> String {
        self.picture.clone().unwrap_or_else(|| format!("good_{}", self.name))
    }

    pub fn is_crop(&self) -> bool {
        self.appeal > 0.0
    }

    /// Whether orders and buyers may ask for it.
    pub fn is_ordered(&self) -> bool {
        self.ordered.unwrap_or(self.store != Store::Purse)
    }

    /// Where a player gets it.
    pub fn source(&self) -> String {
        match &self.made {
            Some(recipe) if recipe.at.role == Some(Role::Bunny) => "Pen a rabbit and feed it carrots".into(),
            Some(_) if self.is_crop() => "Sow it on a plot".into(),
            Some(recipe) => format!("From the {}", recipe.at.label.to_lowercase()),
            None => self.source.clone().unwrap_or_default(),
        }
    }
}

/// A count for each good.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Goods(BTreeMap<Id<Good>, u32>);

impl Goods {
    /// A count stops here, so that no farm can outgrow what a save may hold.
    pub const MOST: u32 = 999_999_999;
    pub fn of(good: Id<Good>, count: u32) -> Self {
        Self::from_iter([(good, count)])
    }

    pub fn count(&self, good: Id<Good>) -> u32 {
        self.0.get(&good).copied().unwrap_or(0)
    }

    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    pub fn iter(&self) -> impl Iterator<Item = (Id<Good>, u32)> {
        self.0.iter().map(|(&good, &count)| (good, count))
    }

    pub fn add(&mut self, good: Id<Good>, count: u32) {
        if count > 0 {
            self.0.insert(good, self.count(good).saturating_add(count).min(Self::MOST));
        }
    }

    pub fn times(&self, factor: u32) -> Self {
        self.iter().map(|(good, count)| (good, count.saturating_mul(factor))).collect()
    }

    pub fn add_all(&mut self, goods: &Self) {
        goods.iter().for_each(|(good, count)| self.add(good, count));
    }

    /// Each good that this bag has too few of, and how many more it would take.
    pub fn shortfalls(&self, wanted: &Self) -> impl Iterator<Item = (Id<Good>, u32)> {
        wanted
            .iter()
            .map(|(good, count)| (good, count.saturating_sub(self.count(good))))
            .filter(|&(_, short)| short > 0)
    }

    /// The first of the shortfalls.
    pub fn lacks(&self, wanted: &Self) -> Option<(Id<Good>, u32)> {
        self.shortfalls(wanted).next()
    }

    /// Takes all of `wanted`, or nothing.
    pub fn take(&mut self, wanted: &Self) -> Result<(), (Id<Good>, u32)> {
        self.lacks(wanted).map_or(Ok(()), Err)?;
        for (good, count) in wanted.iter() {
            let left = self.0.remove(&good).unwrap_or(0) - count;
            self.add(good, left);
        }
        Ok(())
    }

    pub fn total_in(&self, store: Store) -> u32 {
        self.iter()
            .filter(|(good, _)| good.store == store)
            .fold(0, |total, (_, count)| total.saturating_add(count))
    }

    /// What the bag sells for at plain prices.
    pub fn worth(&self) -> u32 {
        self.iter().fold(0, |total, (good, count)| total.saturating_add(good.price.saturating_mul(count)))
    }
}

impl FromIterator<(Id<Good>, u32)> for Goods {
    fn from_iter<I: IntoIterator<Item = (Id<Good>, u32)>>(counts: I) -> Self {
        let mut goods = Self::default();
        counts.into_iter().for_each(|(good, count)| goods.add(good, count));
        goods
    }
}
