//! The ground under a route: its walls, the band that a radius closes, its costs and its elevations.

use std::mem::replace;

use super::RouteView;
use crate::view::figure::{Extent, LegendEntry, Panel, Shading, Tile};
use crate::view::palette::Ink;
use crate::view::walls::walls;
use crate::{Cell, Layer};

/// Costs that spread over a wider ratio than this are shaded by their logarithm.
const WIDE_SPREAD: f64 = 100.0;

impl RouteView<'_> {
    /// A panel for the costs and one for the elevations, or with neither, one for the walls.
    pub(super) fn ground_panels(&self) -> Vec<Panel<'_>> {
        let (terrain, mut panels) = (self.searched(), Vec::new());
        if let Some(costs) = terrain.costs() {
            panels.push(match (self.terrain.costs(), self.penalised) {
                (_, None) => self.shaded(costs, Ink::Cost, "cost", f64::MIN),
                (Some(_), Some(_)) => {
                    self.shaded(costs, Ink::Cost, "cost, with the clearance's penalty", f64::MIN)
                }
                (None, Some(_)) => self.shaded(costs, Ink::Cost, "cost near a wall, for the clearance", 1.0),
            });
        }
        panels.extend(
            terrain.elevation().map(|heights| self.shaded(heights, Ink::Elevation, "elevation", f64::MIN)),
        );
        if panels.is_empty() {
            panels.push(self.panel(|_| None));
        }
        panels
    }

    /// The walls, the radius's band, the starts and the goals, with whatever `tile` gives on open cells.
    pub(super) fn panel<'p>(&'p self, tile: impl Fn(Cell) -> Option<Tile> + 'p) -> Panel<'p> {
        let (terrain, mut panel) = (self.searched(), walls(self.terrain.grid(), tile));
        panel.markers = self.markers();
        self.show_radius(&mut panel);
        for (label, layer) in [("cost {}", terrain.costs()), ("elevation {}", terrain.elevation())] {
            if let Some(layer) = layer {
                panel.describe(label, |cell| self.value(layer, cell));
            }
        }
        panel
    }

    /// Tells the cells that only the radius closes from the walls.
    pub(super) fn show_radius<'p>(&'p self, panel: &mut Panel<'p>) {
        let Some(bare) = self.bare_walls else { return };
        let tile = replace(&mut panel.tile, Box::new(|_| Tile::plain(Ink::Open)));
        let is_too_near = |cell| bare.is_open(cell) && !self.terrain.grid().is_open(cell);
        panel.tile =
            Box::new(move |cell| if is_too_near(cell) { Tile::plain(Ink::TooNear) } else { tile(cell) });
        panel.legend.push(LegendEntry::swatch(Ink::TooNear, "within the radius of a wall"));
    }

    /// Shades the values of `layer` that are above `plain`.
    fn shaded<'p>(&'p self, layer: &'p Layer, ink: Ink, meaning: &'static str, plain: f64) -> Panel<'p> {
        // A sample can miss a narrow road, but a path that takes the road does not.
        let cells = Extent::from(self.terrain.shape()).samples();
        let cells = cells.chain(self.path.iter().flat_map(|path| path.iter().copied()));
        let values = cells.filter_map(|cell| self.value(layer, cell));
        let range =
            values.fold([f64::MAX, f64::MIN], |[least, most], value| [least.min(value), most.max(value)]);
        let shading = Shading::over(ink, range.into_iter().filter(|_| range[0] <= range[1]));
        let is_wide = ink == Ink::Cost && range[1] > WIDE_SPREAD * range[0];
        let shading = if is_wide { shading.logarithmic() } else { shading };

        let tile = move |cell| {
            self.value(layer, cell).filter(|&value| value > plain).map(|value| shading.tile(value))
        };
        let mut panel = self.panel(tile);
        panel.caption = if ink == Ink::Cost { "Costs" } else { "Elevations" }.into();
        panel.legend.insert(0, shading.legend(meaning));
        panel
    }

    fn value(&self, layer: &Layer, cell: Cell) -> Option<f64> {
        self.terrain.grid().is_open(cell).then(|| layer.at(self.terrain.shape().index(cell)))
    }
}
