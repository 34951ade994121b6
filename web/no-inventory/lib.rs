//! A registry that keeps nothing.
//!
//! bevy_egui turns on a feature that lists every type of Bevy's for reflection. The game never reads that
//! list, but it would keep all of their code in the download.

#![no_std]

#[macro_export]
macro_rules! submit {
    ($($entry:tt)*) => {};
}

#[macro_export]
macro_rules! collect {
    ($kind:ty) => {};
}

/// Only a variant can be written as callers write it: `iter::<T>`.
#[allow(non_camel_case_types)]
pub enum Entries<T> {
    iter,
    Unused(core::marker::PhantomData<T>),
}

pub use Entries::iter;

impl<T: 'static> IntoIterator for Entries<T> {
    type Item = &'static T;
    type IntoIter = core::iter::Empty<&'static T>;

    fn into_iter(self) -> Self::IntoIter {
        core::iter::empty()
    }
}
