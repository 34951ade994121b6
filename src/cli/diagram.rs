//! `burrowfield diagram`: a machine's declaration, as Mermaid.

use std::io::Write;

use super::Failure;
use crate::sim::farm::diagrams;

/// Print a state machine as a Mermaid diagram, or list the machines
#[derive(clap::Args)]
pub struct Diagram {
    /// The machine to print [default: list their names]
    name: Option<String>,
}

impl Diagram {
    pub(super) fn execute(self, out: &mut impl Write) -> Result<(), Failure> {
        let names: Vec<_> = diagrams().map(|diagram| diagram.name).collect();
        let Some(name) = self.name else { return Ok(writeln!(out, "{}", names.join("\n"))?) };
        let unknown =
            || Failure::Input(format!("there is no machine called `{name}`; try {}", names.join(", ")));
        Ok(write!(out, "{}", diagrams().find(|diagram| diagram.name == name).ok_or_else(unknown)?)?)
    }
}
