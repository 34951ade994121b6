//! The neighbours, and the requests that tell their stories.

use serde::Deserialize;

use super::{
    Entry, Good, Goods, Id, Perks,
    table::{require, stored_in},
};

#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Neighbour {
    pub name: String,
    pub label: String,
    pub about: String,
    pub says: String,
    pub likes: Vec<Id<Good>>,
    pub gift: String,
    pub gift_about: String,
    pub perks: Perks,
}

impl Neighbour {
    /// Whoever likes the dearest part of an order has placed it.
    pub fn who_wants(goods: &Goods) -> Id<Self> {
        let dearest = goods.iter().max_by_key(|&(good, count)| good.price.saturating_mul(count));
        let likes_it =
            |neighbour: &Id<Self>| dearest.is_some_and(|(good, _)| neighbour.likes.contains(&good));
        Id::all().find(likes_it).or(Id::all().next()).expect("neighbours.toml is not empty")
    }

    pub fn face(&self) -> String {
        format!("face_{}", self.name)
    }

    pub fn at_the_lay_by(&self) -> String {
        format!("buyer_{}", self.name)
    }

    pub fn gift_picture(&self) -> String {
        format!("gift_{}", self.name)
    }
}

impl Id<Neighbour> {
    /// In the order of their story.
    pub fn requests(self) -> impl DoubleEndedIterator<Item = Id<Request>> {
        Id::<Request>::all().filter(move |request| request.from == self)
    }
}

impl Entry for Neighbour {
    stored_in!(Neighbour, "neighbours.toml", "neighbour");

    fn check(&self) -> Result<(), &'static str> {
        require(!self.likes.is_empty(), "they must like something")?;
        super::upgrade::check_perks(&self.perks)
    }
}

#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Request {
    pub name: String,
    pub from: Id<Neighbour>,
    pub day: u32,
    pub wants: Goods,
    pub asks: String,
    pub thanks: String,
}

impl Entry for Request {
    stored_in!(Request, "requests.toml", "request");

    fn check(&self) -> Result<(), &'static str> {
        require(self.wants.worth() > 0, "it must ask for something that has a price")
    }
}
