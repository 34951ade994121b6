//! The edges of the rabbit's machine that have been cut, to see what breaks.

use serde::{Deserialize, Serialize};

use super::RabbitState;
use crate::fsm::{Edge, StateEnum};

const EDGES: &[Edge] = RabbitState::DIAGRAM.edges;

/// A bit for each edge. A file has it as a list of names, such as `["Seek->Flee"]`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(from = "Vec<Named>", into = "Vec<String>")]
pub struct Cuts(u8);

impl Cuts {
    #[inline]
    fn bit(edge: &Edge) -> u8 {
        EDGES
            .iter()
            .position(|known| known.from == edge.from && known.to == edge.to)
            .map_or(0, |index| 1 << index)
    }

    #[inline]
    pub fn has(self, edge: &Edge) -> bool {
        !self.is_empty() && self.0 & Self::bit(edge) != 0
    }

    #[inline]
    pub fn is_empty(&self) -> bool {
        self.0 == 0
    }

    pub fn edges(self) -> impl Iterator<Item = &'static Edge> {
        EDGES.iter().filter(move |edge| self.has(edge))
    }

    pub fn with(self, edge: &Edge, is_cut: bool) -> Self {
        Self(if is_cut { self.0 | Self::bit(edge) } else { self.0 & !Self::bit(edge) })
    }
}

fn name_of(edge: &Edge) -> String {
    format!("{}->{}", edge.from, edge.to)
}

#[derive(Deserialize)]
#[serde(try_from = "String")]
struct Named(&'static Edge);

/// It takes an edge as the lens and `diagram` write it too, and in any case.
impl TryFrom<String> for Named {
    type Error = String;

    fn try_from(text: String) -> Result<Self, String> {
        let plain = text.replace(char::is_whitespace, "").replace("-->", "->").replace('→', "->");
        EDGES.iter().find(|edge| name_of(edge).eq_ignore_ascii_case(&plain)).map(Self).ok_or_else(|| {
            let names: Vec<_> = EDGES.iter().map(name_of).collect();
            format!("the rabbit has no edge `{text:.40}`; its edges are {}", names.join(", "))
        })
    }
}

impl From<Vec<Named>> for Cuts {
    fn from(names: Vec<Named>) -> Self {
        names.into_iter().fold(Self::default(), |cuts, Named(edge)| cuts.with(edge, true))
    }
}

impl From<Cuts> for Vec<String> {
    fn from(cuts: Cuts) -> Self {
        cuts.edges().map(name_of).collect()
    }
}
