//! The views of a whole plan: the latest departure from each cell, and many starts by their deadlines.

use serde_json::json;

use super::report::{PlanReport, Start};
use super::situation::Situation;
use crate::evacuate::Status;
use crate::view::figure::{
    Extent, Figure, LegendEntry, Line, LineStyle, Marker, Panel, Shading, Symbol, Table, Tile,
};
use crate::view::page::Tab;
use crate::view::palette::Ink;
use crate::view::words::{decimal, escape_controls, grouped};
use crate::view::{Answer, Context, View, World, json};

/// With more starts than this, their routes would hide the map.
const MOST_ROUTES: usize = 100;
const LIMITS: &str = "This comes from a simulation, which says nothing about the time after it ends.";

pub struct Overview<'a> {
    /// Always a plan.
    pub situation: Situation<'a>,
    pub report: &'a PlanReport<'a>,
    /// `None` for the latest departures.
    pub starts: Option<&'a [Start<'a>]>,
}

impl View for Overview<'_> {
    fn answer(&self) -> Option<Answer> {
        Some(self.starts.map_or_else(|| self.report.plan.count_cells(0.0).iter().sum(), <[_]>::len).into())
    }

    fn write_json(&self, _: Option<World>, out: &mut Vec<u8>) {
        let clear_until = self.report.plan.hazard().last_arrival();
        let fields = match self.starts {
            Some(starts) => {
                json!({ "starts": starts.len(), "summary": self.report.summary(starts), "clear_until": clear_until })
            }
            None => {
                let [safe, in_time, too_late] = self.report.plan.count_cells(self.report.depart);
                let cells = safe + in_time + too_late;
                json!({ "cells": cells, "safe": safe, "in_time": in_time, "too_late": too_late, "clear_until": clear_until })
            }
        };
        json::write(out, &fields);
    }

    fn figure(&self, context: Context) -> Figure<'_> {
        self.starts.map_or_else(|| self.latest(), |starts| self.by_deadline(starts, context))
    }

    fn replay(&self, _: &Figure, _: Context) -> Vec<Tab> {
        Vec::new()
    }

    fn has_search(&self) -> bool {
        false
    }
}

impl Overview<'_> {
    fn latest(&self) -> Figure<'_> {
        let (report, plan) = (self.report, self.report.plan);
        let extent = Extent::from(plan.shape());
        let in_time = move |cell| {
            plan.latest_at(cell).filter(|time| time.is_finite() && plan.has_route(cell, report.depart))
        };
        let shading = Shading::over(Ink::Deadline, plan.shape().cells().filter_map(in_time));
        let legend = vec![
            shading.legend(format!("leave before{}", report.unit_in_brackets())),
            LegendEntry::swatch(Ink::Wrong, format!("no way out at {}", report.time(report.depart))),
            LegendEntry::swatch(Ink::Clear, report.clear()),
            LegendEntry::swatch(Ink::Wall, "wall"),
        ];
        let mut panel = Panel::new(extent, legend, move |cell| match plan.latest_at(cell) {
            None => Tile::plain(Ink::Wall),
            Some(f64::INFINITY) => Tile::plain(Ink::Clear),
            Some(_) => in_time(cell).map_or(Tile::plain(Ink::Wrong), |time| shading.tile(time)),
        });
        panel.describe("leave before {}", in_time);
        panel.describe("hit at {}", |cell| plan.hazard().arrival(cell));
        let touched = || extent.samples().filter(|&cell| plan.latest_at(cell).is_some_and(f64::is_finite));
        let urgency = |&cell: &_| plan.latest_at(cell).unwrap_or(0.0);
        if let Some(most_urgent) = touched().min_by(|a, b| urgency(a).total_cmp(&urgency(b))) {
            panel.focus_on(most_urgent, touched());
        }
        let headline = format!("The latest time to leave each cell, with {}.", report.precautions());
        Figure::new(headline, vec![format!("Of {}. {LIMITS}", report.summary_of_cells())], vec![panel])
    }

    fn by_deadline<'f>(&'f self, starts: &'f [Start], context: Context) -> Figure<'f> {
        let report = self.report;
        // The most urgent first: those with no route, then by deadline, then the clear ones.
        let urgency = |start: &Start| {
            if start.status == Status::TooLate { -1.0 } else { start.leave_before().unwrap_or(f64::INFINITY) }
        };
        let mut placed: Vec<_> =
            starts.iter().zip(1..).filter_map(|(start, number)| Some((start, number, start.cell?))).collect();
        placed.sort_by(|a, b| urgency(a.0).total_cmp(&urgency(b.0)));
        let name = |start: &Start, number: usize| {
            if start.name.is_empty() { format!("start {number}") } else { escape_controls(&start.name) }
        };
        let table = Table::abridged(
            &["start", "at", "status", "leave before", "travel time"],
            placed.len(),
            5,
            |row| {
                let (start, number, cell) = placed[row];
                let [deadline, time] = [start.leave_before(), start.route.map(|route| route.travel_time)]
                    .map(|time| time.map_or(String::new(), decimal));
                vec![
                    name(start, number),
                    context.coordinates(cell),
                    start.status.name().replace('_', " "),
                    deadline,
                    time,
                ]
            },
        );

        let mut panel = self.situation.panel(report.plan.shape().into(), |_| false);
        let shading = Shading::over(Ink::Deadline, starts.iter().filter_map(Start::leave_before));
        panel.legend.insert(0, shading.legend(format!("a start's deadline{}", report.unit_in_brackets())));
        panel.markers.extend(placed.iter().rev().map(|&(start, number, cell)| {
            let (tone, meaning, says) = match (start.status, start.leave_before()) {
                (_, Some(time)) => (shading.tone(time), "", format!("leave before {}", report.time(time))),
                (Status::Clear, _) => (Ink::Inserted.into(), "a start with no deadline", report.clear()),
                _ => (Ink::Start.into(), "a start with no route", "no route".into()),
            };
            let symbol = if start.status == Status::TooLate { Symbol::Badge('X') } else { Symbol::Dot };
            Marker {
                description: format!("{}: {says}", name(start, number)),
                ..Marker::answer(cell, symbol, tone, meaning)
            }
        }));
        let routes = || starts.iter().filter_map(|start| start.route).filter(|route| route.steps() > 0);
        if routes().count() <= MOST_ROUTES && !context.is_text() {
            panel.lines.extend(
                routes().map(|route| Line::new(&route.path[..], LineStyle::Width(1.5), Ink::Path, "a route")),
            );
        }
        if let Some(&(_, _, most_urgent)) = placed.first() {
            let threatened =
                placed.iter().filter(|(start, ..)| start.status != Status::Clear).map(|&(_, _, cell)| cell);
            panel.focus_on(most_urgent, threatened.chain(routes().map(|route| route.path[route.steps()])));
        }

        let too_late = placed.iter().filter(|(start, ..)| start.status == Status::TooLate);
        let helped =
            too_late.filter_map(|&(_, _, cell)| report.has_route_without_standoff(cell)).map(usize::from);
        let helped = helped.reduce(|sum, one| sum + one).map(|helped| {
            format!("Without the standoff, {} of the starts with no route would have one.", grouped(helped))
        });
        Figure {
            table,
            ..Figure::new(
                report.summary(starts),
                helped.into_iter().chain([LIMITS.into()]).collect(),
                vec![panel],
            )
        }
    }
}
