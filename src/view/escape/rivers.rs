//! Rivers, drawn over a grid that is too large for its arrows to be seen.

use crate::Cell;
use crate::escape::Drainage;
use crate::view::Context;
use crate::view::figure::{Panel, Shading, Tile};
use crate::view::palette::Ink;

/// Up to this many cells, the arrows show the rivers well enough.
const SMALL: usize = 64 * 64;
/// Rivers take at most one cell in this many.
const RIVER_SHARE: usize = 24;
/// They also take at most this many cells, which a picture's pixels can still show as lines.
pub(super) const MOST_CELLS: usize = 80_000;

pub(super) fn are_drawn(drainage: &Drainage, context: Context) -> bool {
    drainage.arrows().shape().area() > SMALL && !context.is_text()
}

/// Adds the rivers to `panel`, and crops it to the cells that are not nodata. No river is drawn on a
/// cell whose index `is_trapped`.
pub(super) fn draw<'a>(
    mut panel: Panel<'a>,
    drainage: &Drainage,
    is_trapped: impl Fn(usize) -> bool,
) -> Panel<'a> {
    let (shape, mut upstream) = (drainage.arrows().shape(), drainage.upstream().into_values());
    let ends = upstream.chunks_exact(shape.width()).enumerate().flat_map(|(y, row)| {
        let ends = [row.iter().position(|&cells| cells > 0), row.iter().rposition(|&cells| cells > 0)];
        ends.into_iter().flatten().map(move |x| Cell::new(x, y))
    });
    panel.extent = panel.extent.around(ends, 2);

    // The cells, counted by the bits that their upstream counts take.
    let (mut by_bits, mut most) = ([0; 33], 0);
    for (index, cells) in upstream.iter_mut().enumerate() {
        *cells *= u32::from(!is_trapped(index));
        by_bits[(u32::BITS - cells.leading_zeros()) as usize] += 1;
        most = most.max(*cells);
    }
    let at_least = |power: usize| by_bits[power + 1..].iter().sum::<usize>();
    let allowed = MOST_CELLS.min(at_least(0) / RIVER_SHARE);
    let least: u32 = 1 << (5..31).find(|&power| at_least(power) <= allowed).unwrap_or(31);

    let shading = Shading::new(Ink::River, [least.into(), most.into()]).logarithmic();
    panel.legend.push(shading.legend("river, by cells upstream"));
    let rivers = (0..upstream.len()).filter(|&index| upstream[index] >= least);
    panel.always_visible = rivers.map(|index| shape.cell(index)).collect();
    let ground = panel.tile;
    panel.tile = Box::new(move |cell| match upstream[shape.index(cell)] {
        cells if cells >= least => Tile { tone: shading.tone(cells.into()), ..ground(cell) },
        _ => ground(cell),
    });
    panel
}
