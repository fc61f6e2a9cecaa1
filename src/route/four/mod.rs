//! Four moves on ground where every cell costs the same, so that a route's cost is its number of steps.

pub(super) mod astar;
pub(super) mod distances;
pub(super) mod heuristic;
mod stack;
