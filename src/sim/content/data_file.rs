//! A file of tuning values, in which a misspelt key or a number out of range is an error.

use std::{
    collections::BTreeMap,
    fmt::Display,
    ops::{Deref, RangeInclusive},
    sync::OnceLock,
};

use bevy::math::IVec2;
use serde::de::DeserializeOwned;

use super::{ContentError, Id};
use crate::sim::toml_text::{self, Flaw};

/// Made by [`data_file!`]. It reads like its contents.
pub struct DataFile<T> {
    name: &'static str,
    text: fn() -> &'static str,
    contents: OnceLock<Result<T, ContentError>>,
}

macro_rules! data_file {
    ($name:literal) => {
        crate::sim::content::DataFile::new($name, || crate::asset_text::asset_text!("data/", $name))
    };
}
pub(in crate::sim) use data_file;

impl<T: DeserializeOwned + Checked> DataFile<T> {
    pub const fn new(name: &'static str, text: fn() -> &'static str) -> Self {
        Self { name, text, contents: OnceLock::new() }
    }

    pub fn parse(&self, text: &str) -> Result<T, ContentError> {
        let checked = |contents: T| contents.check("").map(|()| contents).map_err(|flaw| flaw.locate(text));
        let contents = toml_text::parse(text).and_then(checked);
        contents.map_err(|error| ContentError { file: self.name, cause: error.to_string() })
    }

    pub fn check(&self) -> Result<(), ContentError> {
        self.load().as_ref().map(|_| ()).map_err(Clone::clone)
    }

    fn load(&self) -> &Result<T, ContentError> {
        self.contents.get_or_init(|| self.parse((self.text)()))
    }
}

impl<T: DeserializeOwned + Checked> Deref for DataFile<T> {
    type Target = T;

    fn deref(&self) -> &T {
        self.load().as_ref().expect("content is checked at start-up")
    }
}

/// A value that knows its own limits. No number does, so [`tables!`] needs a range for each.
pub trait Checked {
    /// `key` is its dotted path in the file.
    fn check(&self, _key: &str) -> Result<(), Flaw> {
        Ok(())
    }
}

impl<T> Checked for Id<T> {}
impl<T> Checked for Vec<T> {}
impl<K, V> Checked for BTreeMap<K, V> {}
impl Checked for IVec2 {}
impl Checked for [IVec2; 2] {}

/// A number, or a rising list of them.
pub trait Numbers<N: PartialOrd + Display> {
    fn numbers(&self) -> &[N];

    fn check_within(&self, range: RangeInclusive<N>, key: &str) -> Result<(), Flaw> {
        let numbers = self.numbers();
        Flaw::unless(!numbers.is_empty() && numbers.is_sorted(), key, || {
            format!("{key} must list numbers from the least up")
        })?;
        numbers.iter().try_for_each(|number| {
            Flaw::unless(range.contains(number), key, || {
                format!("{key} is {number}, but must be from {} to {}", range.start(), range.end())
            })
        })
    }
}

impl<N: PartialOrd + Display> Numbers<N> for N {
    fn numbers(&self) -> &[N] {
        std::slice::from_ref(self)
    }
}

impl<N: PartialOrd + Display, const COUNT: usize> Numbers<N> for [N; COUNT] {
    fn numbers(&self) -> &[N] {
        self
    }
}

impl<N: PartialOrd + Display> Numbers<N> for Vec<N> {
    fn numbers(&self) -> &[N] {
        self
    }
}

/// Declares the tables of a [`DataFile`], as `Table { key: f32 = 0.0..=9.0, inner: OtherTable }`.
macro_rules! tables {
    ($($Table:ident { $($key:ident: $Type:ty $(= $range:expr)?),+ $(,)? })+) => {$(
        #[derive(Debug, serde::Deserialize)]
        #[serde(deny_unknown_fields)]
        pub struct $Table { $(pub $key: $Type),+ }

        impl crate::sim::content::Checked for $Table {
            fn check(&self, table: &str) -> Result<(), crate::sim::toml_text::Flaw> {
                $(
                    let key = format!("{table}.{}", stringify!($key));
                    crate::sim::content::tables!(@check &self.$key, key.trim_start_matches('.') $(, $range)?)?;
                )+
                Ok(())
            }
        }
    )+};
    (@check $value:expr, $key:expr) => { crate::sim::content::Checked::check($value, $key) };
    (@check $value:expr, $key:expr, $range:expr) => { crate::sim::content::Numbers::check_within($value, $range, $key) };
}
pub(in crate::sim) use tables;
