//! A file of named entries, and the ids that point into it.

use std::{cmp::Ordering, collections::BTreeMap, fmt, marker::PhantomData, ops::Deref, sync::OnceLock};

use serde::{Deserialize, Deserializer, Serialize, Serializer, de};

use crate::sim::toml_text;

#[derive(Clone, Debug, PartialEq, thiserror::Error)]
#[error("assets/data/{file}: {cause}")]
pub struct ContentError {
    pub file: &'static str,
    pub cause: String,
}

/// One `[[section]]` of a content file.
pub trait Entry: de::DeserializeOwned + 'static {
    const FILE: &'static str;
    const SECTION: &'static str;

    fn text() -> &'static str;
    fn table() -> &'static Table<Self>;
    /// Whatever the types alone cannot promise.
    fn check(&self) -> Result<(), &'static str>;
}

/// Names are read apart from entries, so that files can refer to each other and to themselves.
pub struct Table<T> {
    pub(super) names: OnceLock<Vec<String>>,
    pub(super) entries: OnceLock<Result<Vec<T>, ContentError>>,
}

/// Ties an [`Entry`] to its file.
macro_rules! stored_in {
    ($Entry:ty, $file:literal, $section:literal) => {
        const FILE: &'static str = $file;
        const SECTION: &'static str = $section;

        fn text() -> &'static str {
            crate::asset_text::asset_text!("data/", $file)
        }

        fn table() -> &'static super::table::Table<Self> {
            use std::sync::OnceLock;
            static TABLE: super::table::Table<$Entry> =
                super::table::Table { names: OnceLock::new(), entries: OnceLock::new() };
            &TABLE
        }
    };
}
pub(super) use stored_in;

pub(super) fn require(holds: bool, otherwise: &'static str) -> Result<(), &'static str> {
    if holds { Ok(()) } else { Err(otherwise) }
}

pub(super) fn check<T: Entry>() -> Result<(), ContentError> {
    entries::<T>().as_ref().map(|_| ()).map_err(Clone::clone)
}

fn entries<T: Entry>() -> &'static Result<Vec<T>, ContentError> {
    T::table().entries.get_or_init(|| parse_entries(T::text()))
}

pub fn parse_entries<T: Entry>(text: &str) -> Result<Vec<T>, ContentError> {
    let names = parse_names::<T>(text);
    let blame = |index: usize, cause: &dyn fmt::Display| {
        let entry = names.get(index).map(|name| format!("{} `{name}`: ", T::SECTION));
        ContentError { file: T::FILE, cause: format!("{}{cause}", entry.unwrap_or_default()) }
    };
    let mut file: BTreeMap<String, Vec<T>> = toml_text::parse(text).map_err(|error| {
        let headers = text.lines().take(error.line).filter(|line| line.starts_with("[[")).count();
        blame(headers.saturating_sub(1), &error)
    })?;
    let entries = file.remove(T::SECTION).unwrap_or_default();
    if let Some(stranger) = file.keys().next() {
        return Err(blame(usize::MAX, &format!("[[{stranger}]] should be [[{}]]", T::SECTION)));
    }
    for (index, entry) in entries.iter().enumerate() {
        let unique = require(!names[..index].contains(&names[index]), "the name is used twice");
        unique.and_then(|()| entry.check()).map_err(|cause| blame(index, &cause))?;
    }
    Ok(entries)
}

/// Empty if the text is not TOML: [`parse_entries`] says why.
fn parse_names<T: Entry>(text: &str) -> Vec<String> {
    #[derive(Deserialize)]
    struct Named {
        #[serde(default)]
        name: String,
    }
    let mut file: BTreeMap<String, Vec<Named>> = toml::from_str(text).unwrap_or_default();
    file.remove(T::SECTION).unwrap_or_default().into_iter().map(|entry| entry.name).collect()
}

/// An entry of a content file. It reads like the entry itself, and is saved as its name.
pub struct Id<T>(u16, PhantomData<fn() -> T>);

impl<T: Entry> Id<T> {
    fn names() -> &'static [String] {
        T::table().names.get_or_init(|| parse_names::<T>(T::text()))
    }

    /// In file order.
    pub fn all() -> impl DoubleEndedIterator<Item = Self> + ExactSizeIterator + Clone {
        (0..Self::names().len() as u16).map(|index| Self(index, PhantomData))
    }

    pub fn named(name: &str) -> Option<Self> {
        Self::names().iter().position(|known| known == name).map(|index| Self(index as u16, PhantomData))
    }

    pub fn index(self) -> usize {
        self.0.into()
    }

    /// The entry, for as long as the program runs.
    pub fn get(self) -> &'static T {
        &entries::<T>().as_ref().expect("content is checked at start-up")[self.index()]
    }
}

impl<T: Entry> Deref for Id<T> {
    type Target = T;

    fn deref(&self) -> &T {
        self.get()
    }
}

impl<T: Entry> Serialize for Id<T> {
    fn serialize<S: Serializer>(&self, writer: S) -> Result<S::Ok, S::Error> {
        writer.serialize_str(&Self::names()[self.index()])
    }
}

impl<'de, T: Entry> Deserialize<'de> for Id<T> {
    fn deserialize<D: Deserializer<'de>>(reader: D) -> Result<Self, D::Error> {
        let name = String::deserialize(reader)?;
        Self::named(&name)
            .ok_or_else(|| de::Error::custom(format!("there is no {} called `{name:.40}`", T::SECTION)))
    }
}

impl<T: Entry> fmt::Debug for Id<T> {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        out.write_str(&Self::names()[self.index()])
    }
}

// Deriving these would ask the same of `T`.
impl<T> Copy for Id<T> {}
impl<T> Eq for Id<T> {}

impl<T> Clone for Id<T> {
    fn clone(&self) -> Self {
        *self
    }
}

impl<T> PartialEq for Id<T> {
    fn eq(&self, other: &Self) -> bool {
        self.0 == other.0
    }
}

impl<T> PartialOrd for Id<T> {
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

impl<T> Ord for Id<T> {
    fn cmp(&self, other: &Self) -> Ordering {
        self.0.cmp(&other.0)
    }
}
