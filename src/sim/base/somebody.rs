//! What makes one rabbit somebody: its looks and, once it is penned, its name.

use serde::{Deserialize, Serialize};

use crate::sim::content::{Breed, Coat, Id, yard};

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Looks {
    pub breed: Id<Breed>,
    pub coat: Option<Id<Coat>>,
}

impl Default for Looks {
    fn default() -> Self {
        Self { breed: Id::all().next().expect("breeds.toml is not empty"), coat: None }
    }
}

impl Looks {
    /// Its pictures are `rabbit_THIS_POSE`.
    pub fn name(self) -> &'static str {
        self.coat.map_or(&self.breed.get().name, |coat| &coat.get().name)
    }

    pub fn label(self) -> String {
        self.coat.map_or(self.breed.label.clone(), |coat| format!("{} coat", coat.label))
    }

    pub fn portrait(self) -> String {
        format!("rabbit_{}_wander", self.name())
    }
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Somebody {
    pub name: String,
    pub looks: Looks,
}

impl Somebody {
    /// With the first name from `number` on that is not taken.
    pub fn new(looks: Looks, number: u64, is_taken: impl Fn(&str) -> bool) -> Self {
        let names = &yard().names;
        let (before, after) = names.split_at((number % names.len().max(1) as u64) as usize);
        let name = after.iter().chain(before).find(|name| !is_taken(name));
        Self { name: name.map_or("Rabbit", String::as_str).into(), looks }
    }

    pub fn is_possible(&self) -> bool {
        (1..=24).contains(&self.name.len()) && !self.name.contains(char::is_control)
    }
}
