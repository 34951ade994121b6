//! What makes a design a project: stages to pay for, and what it does once they are paid.

use serde::Deserialize;

use super::{Design, Goods, Id, Perks, table::require, upgrade::check_perks};

#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Project {
    /// The building that it is added to. Without one, it needs a site from the shop.
    pub on: Option<Id<Design>>,
    /// When an addition comes. A site comes when the shop has it.
    pub(super) level: Option<u32>,
    pub stages: Vec<Goods>,
    pub perks: Perks,
}

impl Project {
    pub(super) fn check(&self, has_a_site: bool) -> Result<(), &'static str> {
        require(
            self.on.is_some() != has_a_site && self.level.is_some() != has_a_site,
            "a project needs either `shop`, or `on` and `level`",
        )?;
        let are_paid_for = self.stages.iter().all(|cost| !cost.is_empty());
        require(!self.stages.is_empty() && are_paid_for, "a project needs stages that cost something")?;
        check_perks(&self.perks)
    }

    /// In file order.
    pub fn all() -> impl Iterator<Item = (Id<Design>, &'static Self)> {
        Id::<Design>::all().filter_map(|design| Some((design, design.get().project.as_ref()?)))
    }
}
