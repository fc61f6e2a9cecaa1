//! The story of an evacuation: the walk and its time to spare, or where the walker is cut off.

mod replay;
mod threat;

pub use threat::Threat;

use std::cell::LazyCell;

use foldhash::HashSet;

use super::Story;
use super::figure::{Figure, Key, Label, Mark, Panel, Sign, Table, Tile, Walk, Window};
use super::json::Object;
use super::page::Act;
use super::palette::{Ink, Tone};
use super::words::{at, brief, count, decimal};
use crate::evacuate::Evacuation;
use crate::evacuate::reference::Step;
use crate::{Cell, Direction};

pub struct Flight<'a> {
    pub threat: Threat<'a>,
    pub start: Cell,
    pub depart: f64,
    pub walk: Option<&'a Evacuation>,
}

/// The first and the last time at which a drawn cell is hit.
#[derive(Clone, Copy)]
struct Period([f64; 2]);

impl Period {
    fn of(strikes: &[(Cell, f64)]) -> Self {
        let times = || strikes.iter().map(|&(_, time)| time);
        Self([times().reduce(f64::min), times().reduce(f64::max)].map(Option::unwrap_or_default))
    }

    fn tone(self, time: f64) -> Tone {
        let Self([first, last]) = self;
        Ink::Hit.at(time - first, last - first)
    }
}

impl Story for Flight<'_> {
    fn answer(&self) -> Option<usize> {
        self.walk.map(Evacuation::steps)
    }

    fn witness(&self, object: &mut Object) {
        object.path(self.walk.map(|walk| &walk.path[..]));
        object.field("leave_before", self.walk.and_then(|walk| walk.leave_before));
    }

    fn figure(&self) -> Figure<'_> {
        let reached = LazyCell::new(|| self.reached());
        let (window, outside) = self.threat.window(|| reached.iter().map(|&(cell, _)| cell).collect());
        let mut figure = match self.walk {
            Some(walk) => self.escaped(window, walk),
            None => self.cut_off(window, &reached),
        };
        if outside > 0 {
            figure.notes.push(format!("Not drawn: {} beyond the walker's reach.", count(outside, "meteor")));
        }
        figure
    }

    fn replay(&self, figure: &Figure) -> Vec<Act> {
        vec![Act { name: "Search for safety", tracks: vec![self.track(figure)] }]
    }
}

impl Flight<'_> {
    /// When the walker has taken `steps`.
    fn time(&self, steps: usize) -> f64 {
        self.depart + steps as f64 * self.threat.step_time()
    }

    /// The cells that the search gets to, each with its steps, in order.
    fn reached(&self) -> Vec<(Cell, usize)> {
        let mut reached = Vec::new();
        self.threat.search(self.start, self.depart, |step| {
            if let Step::Push { cell, steps } = step {
                reached.push((cell, steps));
            }
        });
        reached
    }

    fn escaped(&self, window: Window, Evacuation { path, leave_before }: &Evacuation) -> Figure<'_> {
        let spare = |step: usize| Some(self.threat.arrival(path[step])? - self.time(step));
        let spares = (0..path.len()).filter_map(|step| Some((step, spare(step)?)));
        let closest = spares.min_by(|(_, one), (_, other)| one.total_cmp(other));
        let (steps, end) = (path.len().saturating_sub(1), path.last().copied().unwrap_or(self.start));

        let (start, depart, arrive) = (at(self.start), decimal(self.depart), decimal(self.time(steps)));
        let (headline, mut note) = match steps {
            0 => ("The walker needs 0 steps.".into(), format!("It starts on {start}, which is a refuge.")),
            _ => (
                format!("The walker reaches safety in {}.", count(steps, "step")),
                format!("It leaves {start} at time {depart}, and is on {} at time {arrive}.", at(end)),
            ),
        };
        if let Some(((step, spare), deadline)) = closest.zip(*leave_before) {
            let (cell, spare, deadline) = (at(path[step]), decimal(spare), decimal(deadline));
            note += &format!(" The closest call is on {cell}, with {spare} to spare.");
            note += &format!(" The walk must start before time {deadline}.");
        }
        let closest = closest.map(|(step, _)| step);
        let head = ["step", "cell", "time", "hit at", "to spare"];
        let table = Table::abridged(&head, path.len(), closest.unwrap_or(0), |step| {
            let hit = self.threat.arrival(path[step]).map_or("never".into(), decimal);
            let spare = spare(step).map_or(String::new(), decimal);
            vec![step.to_string(), path[step].to_string(), decimal(self.time(step)), hit, spare]
        });

        let mut panel = self.panel(window, HashSet::default());
        let closest = closest.map(|step| path[step]);
        panel.walks.push(Walk::answer(path.clone(), "the walk"));
        panel.marks.extend(closest.map(|cell| Mark::finding(cell, Sign::Ring, Ink::Text, "closest call")));
        panel.marks.push(Mark::finding(end, Sign::Badge('G'), Ink::Goal, "safety"));
        panel.focus_on(closest.unwrap_or(end), path.iter().copied());
        Figure { table, ..Figure::new(headline, vec![note], vec![panel]) }
    }

    fn cut_off(&self, window: Window, reached: &[(Cell, usize)]) -> Figure<'_> {
        let cells: HashSet<Cell> = reached.iter().map(|&(cell, _)| cell).collect();
        let mut panel = self.panel(window, cells.clone());
        let Some(&(last, steps)) = reached.last() else {
            let hit = self.threat.arrival(self.start).map_or("0".into(), decimal);
            let note = format!(
                "The walker sets out at time {}, and {} is hit at time {hit}.",
                decimal(self.depart),
                at(self.start)
            );
            panel.focus_on(self.start, []);
            return Figure::new(
                "There is no way out: the start is hit already.".into(),
                vec![note],
                vec![panel],
            );
        };

        let mut rows = Vec::new();
        for &(cell, steps) in reached {
            for way in Direction::ALL {
                let (dx, dy) = way.delta();
                let next = cell.x.checked_add_signed(dx).zip(cell.y.checked_add_signed(dy));
                let next = next.map(|(x, y)| Cell::new(x, y)).filter(|next| !cells.contains(next));
                if let Some((next, hit)) = next.and_then(|next| Some((next, self.threat.arrival(next)?))) {
                    panel.marks.push(Mark::finding(cell, Sign::Bump(way), Ink::Wrong, "too late to cross"));
                    rows.push((cell, next, self.time(steps + 1), hit));
                }
            }
        }
        let table = Table::abridged(&["from", "to", "there at", "hit at"], rows.len(), 0, |row| {
            let (cell, next, time, hit) = rows[row];
            vec![cell.to_string(), next.to_string(), decimal(time), decimal(hit)]
        });
        let cause = if rows.is_empty() { "walls shut the walker in" } else { "the walker is cut off" };
        let note = format!(
            "It can reach {}, the last of them {} at time {}. None is a refuge, and every cell beside them is {}.",
            count(cells.len(), "cell"),
            at(last),
            decimal(self.time(steps)),
            if rows.is_empty() { "a wall" } else { "closed by the time that it could get there" }
        );
        panel.marks.push(Mark::finding(last, Sign::Ring, Ink::Text, "last cell reached"));
        panel.focus_on(last, cells);
        Figure { table, ..Figure::new(format!("There is no way out: {cause}."), vec![note], vec![panel]) }
    }

    /// A cell, in whatever `tone` gives for the time at which it is hit.
    fn tile(&self, cell: Cell, tone: impl Fn(f64) -> Tone) -> Tile {
        match self.threat.arrival(cell) {
            _ if self.threat.is_wall(cell) => Tile::plain(Ink::Wall),
            Some(time) if self.threat.is_shelter(cell) => Tile::labelled(Ink::Safe, Label::Number(time)),
            Some(time) => Tile::labelled(tone(time), Label::Number(time)),
            None if self.threat.is_destination(cell) => Tile::plain(Ink::Safe),
            None => Tile::plain(Ink::Open),
        }
    }

    fn panel(&self, window: Window, reached: HashSet<Cell>) -> Panel<'_> {
        let period = Period::of(&self.threat.strikes(window));
        let meanings = vec![
            Key::ramp(Ink::Hit, period.0.map(brief), "the time when it is hit"),
            Key::swatch(Ink::Visited, "can be reached"),
            Key::swatch(Ink::Safe, "a refuge"),
            Key::swatch(Ink::Open, "never hit, but no refuge"),
            Key::swatch(Ink::Wall, "wall"),
        ];
        // Thin trails of meteors would vanish between the samples.
        let spots = self.threat.centres().collect();
        let tile = move |cell| {
            let tile = self.tile(cell, |time| period.tone(time));
            if reached.contains(&cell) { Tile { tone: Ink::Visited.into(), ..tile } } else { tile }
        };
        let marks = vec![Mark::badge(self.start, 'S', Ink::Start, "start")];
        Panel { spots, marks, ..Panel::new(window, meanings, tile) }
    }
}
