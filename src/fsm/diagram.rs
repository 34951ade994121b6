//! A machine's declaration as plain data.

use std::fmt;

use super::{MachineState, StateEnum};

#[derive(Debug, PartialEq, Eq, Hash)]
pub struct Edge {
    pub machine: &'static str,
    pub from: &'static str,
    pub to: &'static str,
    pub reason: &'static str,
}

impl Edge {
    pub fn leaves<S: MachineState>(&self) -> bool {
        self.from == name_of::<S>()
    }

    pub fn enters<S: MachineState>(&self) -> bool {
        self.to == name_of::<S>()
    }

    pub fn is_of<M: StateEnum>(&self) -> bool {
        self.machine == M::DIAGRAM.name
    }
}

/// A state's name in its diagrams. Unlike a literal, this stops compiling when the state is renamed.
pub fn name_of<S: MachineState>() -> &'static str {
    let path = std::any::type_name::<S>();
    path.rsplit_once(':').map_or(path, |(_, name)| name)
}

#[derive(Debug, PartialEq)]
pub struct Diagram {
    pub name: &'static str,
    /// The first is the default.
    pub states: &'static [&'static str],
    pub edges: &'static [Edge],
}

impl Diagram {
    pub fn edges_from(&self, state: &str) -> impl Iterator<Item = &'static Edge> {
        self.edges.iter().filter(move |edge| edge.from == state)
    }

    pub fn edge(&self, from: &str, to: &str) -> Option<&'static Edge> {
        self.edges_from(from).find(|edge| edge.to == to)
    }
}

/// Mermaid's `stateDiagram-v2`.
impl fmt::Display for Diagram {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        writeln!(out, "stateDiagram-v2\n    [*] --> {}", self.states[0])?;
        self.edges
            .iter()
            .try_for_each(|edge| writeln!(out, "    {} --> {}: {}", edge.from, edge.to, edge.reason))
    }
}
