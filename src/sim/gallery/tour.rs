//! Finding a way round all of a machine's edges.

use std::collections::VecDeque;

use crate::fsm::{Edge, Reading};

/// The first step of the shortest way to an edge that has not been shown.
pub(super) fn next_on_tour(reading: &Reading, toured: &[&'static Edge]) -> Option<&'static Edge> {
    let mut ways: VecDeque<_> = reading.diagram.edges_from(reading.state).map(|edge| (edge, edge)).collect();
    let mut passed = vec![reading.state];
    while let Some((first, last)) = ways.pop_front() {
        if !toured.contains(&last) {
            return Some(first);
        }
        if !passed.contains(&last.to) {
            passed.push(last.to);
            ways.extend(reading.diagram.edges_from(last.to).map(|edge| (first, edge)));
        }
    }
    None
}
