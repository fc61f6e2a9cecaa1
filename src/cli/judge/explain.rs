//! The right answer to a case of a built-in problem, in words and drawn.

use anyhow::Result;

use crate::judge::{Case, Letters, Shower};
use crate::repair::Maze;
use crate::view::Scene;

/// A case whose right answer can be put in words and drawn.
pub trait Explained: Case {
    fn explain(&self, in_colour: bool) -> Result<String>;
}

impl Explained for Maze {
    fn explain(&self, in_colour: bool) -> Result<String> {
        let Self { grid, start, exit, commands } = self;
        let repair = crate::repair(grid, *start, *exit, commands)?;
        Ok(Scene::repair(grid, *start, *exit, commands, repair.as_ref()).explain(in_colour))
    }
}

impl Explained for Letters {
    fn explain(&self, in_colour: bool) -> Result<String> {
        Ok(Scene::escape(&crate::escape(&self.arrows())).explain(in_colour))
    }
}

impl Explained for Shower {
    fn explain(&self, in_colour: bool) -> Result<String> {
        Ok(Scene::meteors(self, crate::meteor_shower(self)?.as_ref()).explain(in_colour))
    }
}
