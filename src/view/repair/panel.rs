//! The drawing of one run of the robot.

use foldhash::HashSet;

use super::RepairView;
use super::run::{Effect, Run, Turn, Version};
use crate::repair::Op;
use crate::view::Context;
use crate::view::figure::{CellSet, LegendEntry, Line, LineStyle, Marker, Panel, Symbol, Tile};
use crate::view::palette::Ink;
use crate::view::walls::walls;

/// A picture of more different steps and bumps than this only colours the cells that are visited.
const MOST_DRAWN: usize = 9000;

impl RepairView<'_> {
    /// A step or a bump that is made again is drawn once.
    pub(super) fn panel(&self, run: &Run, context: Context) -> Panel<'_> {
        let focus = run.at_edits.first().map_or(run.end, |&(_, cell)| cell);
        let shown = context.shown(self.grid.shape().into(), focus);
        let (mut lines, mut markers, mut drawn) = (Vec::new(), Vec::new(), HashSet::default());
        let (mut visited, mut after_insert) = (CellSet::default(), CellSet::default());
        let is_crowded = |drawn: usize| drawn > MOST_DRAWN && !context.is_text();
        visited.insert(self.start);
        let turns = (1..).zip(self.turns_to_exit(run.version));
        for (since, turn) in turns.filter(|(_, turn)| shown.contains(turn.from) || shown.contains(turn.to)) {
            let (Turn { way, from, to, effect, .. }, is_insert) = (turn, turn.op == Some(Op::Insert));
            if is_crowded(drawn.len()) {
                visited.insert(to);
                continue;
            }
            if !drawn.insert((from, way, effect, is_insert)) {
                continue;
            }
            let marker =
                |symbol, meaning| Marker { since, ..Marker::answer(from, symbol, Ink::Wrong, meaning) };
            match effect {
                Effect::Move => {
                    let (ink, meaning) =
                        if is_insert { (Ink::Inserted, "inserted step") } else { (Ink::Path, "step") };
                    lines.push(Line { since, ..Line::new(vec![from, to], LineStyle::Step, ink, meaning) });
                    if is_insert { &mut after_insert } else { &mut visited }.insert(to);
                }
                Effect::Bump => markers.push(marker(Symbol::Bump(way), "bump")),
                Effect::Absent if !is_insert => markers.push(marker(Symbol::Ring, "deleted command")),
                Effect::Absent | Effect::Ignored => {}
            }
        }
        // An inserted step is worth more to see than a plain one over the same cells.
        lines.sort_by_key(|line| line.ink == Ink::Inserted);

        let (ink, always_visible) = if is_crowded(drawn.len()) {
            (lines, markers) = Default::default();
            (Ink::Path, [visited.samples(), after_insert.samples()].concat())
        } else {
            (Ink::Visited, Vec::new())
        };
        let insert_ink = if ink == Ink::Path { ink } else { Ink::Clear };
        markers.extend(self.markers());
        if run.end != self.exit {
            markers.push(Marker::answer(run.end, Symbol::Badge('?'), Ink::Wrong, "where it ends"));
        }
        let mut panel = walls(self.grid, move |cell| {
            after_insert
                .contains(cell)
                .then_some(insert_ink)
                .or(visited.contains(cell).then_some(ink))
                .map(Tile::plain)
        });
        panel.caption = if run.version == Version::Original { "Original" } else { "Repaired" }.into();
        let legend = [(ink, "visited"), (Ink::Clear, "reached by an inserted step")];
        panel.legend.splice(..0, legend.map(|(ink, meaning)| LegendEntry::swatch(ink, meaning)));
        panel.focus_on(focus, run.bounds.corners());
        Panel { lines, markers, always_visible, ..panel }
    }
}
