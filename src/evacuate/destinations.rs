//! The cells on which a route may end.

use super::error::HazardError;
use super::hazard::Hazard;
use super::rules::{Destinations, Rules};
use super::standoff::far_from_arrivals;
use crate::{Grid, Result, Shape, memory};

/// Whether each cell is a destination, and the indices of those on which a route can arrive from
/// a cell that is none.
pub(super) fn find(grid: &Grid, hazard: &Hazard, rules: &Rules) -> Result<(Vec<bool>, Vec<usize>)> {
    let shape = grid.shape();
    if let Destinations::Shelters(shelters) = &rules.to {
        let (mut found, mut indices) = (memory::zeroed(shape.area()), Vec::new());
        for &shelter in shelters {
            grid.require_open("shelter", shelter)?;
            found[shape.index(shelter)] = true;
            indices.push(shape.index(shelter));
        }
        return if indices.is_empty() { Err(HazardError::NoShelter.into()) } else { Ok((found, indices)) };
    }

    let mut found = memory::with_capacity(shape.area());
    for (far, open) in
        far_from_arrivals(shape, hazard.times(), 2.0 * rules.standoff).open_rows().zip(grid.open_rows())
    {
        found.extend(far.iter().zip(open).map(|(far, open)| far & open));
    }
    if !found.contains(&true) {
        return Err(HazardError::EverythingIsHit.into());
    }
    if rules.to == Destinations::Border {
        found = joined_to_border(shape, found);
    }
    let outline = outline(shape, &found);
    if found.contains(&true) { Ok((found, outline)) } else { Err(HazardError::BorderIsHit.into()) }
}

/// The cells of `region` that are joined to the raster's border, filled a run of a row at a time.
fn joined_to_border(shape: Shape, mut region: Vec<bool>) -> Vec<bool> {
    let (width, height) = (shape.width(), shape.height());
    let mut joined = memory::zeroed(shape.area());
    let sides = (0..height).flat_map(|y| [(y, 0..1), (y, width - 1..width)]);
    let mut beside_joined = Vec::new();
    for edge in [(0, 0..width), (height - 1, 0..width)].into_iter().chain(sides) {
        beside_joined.push(edge);
        while let Some((y, mut columns)) = beside_joined.pop() {
            let row = &mut region[y * width..][..width];
            while let Some(x) = columns.find(|&x| row[x]) {
                let start = x - row[..x].iter().rev().take_while(|&&is_in| is_in).count();
                let end = x + row[x..].iter().take_while(|&&is_in| is_in).count();
                row[start..end].fill(false);
                joined[y * width..][start..end].fill(true);
                let rows = [y.wrapping_sub(1), y + 1].into_iter().filter(|&y| y < height);
                beside_joined.extend(rows.map(|y| (y, start..end)));
                columns.start = end;
            }
        }
    }
    joined
}

/// The indices of the cells of `region` that have one of their eight neighbours outside it.
fn outline(shape: Shape, region: &[bool]) -> Vec<usize> {
    let width = shape.width();
    let row = |y: usize| &region[y.min(shape.height() - 1) * width..][..width];
    let (mut outline, mut whole_columns) = (Vec::new(), memory::filled(true, width + 2));
    for y in 0..shape.height() {
        let [above, here, below] = [y.saturating_sub(1), y, y + 1].map(row);
        for (x, is_whole) in whole_columns[1..=width].iter_mut().enumerate() {
            *is_whole = above[x] & here[x] & below[x];
        }
        let is_outline =
            |&x: &usize| here[x] & !(whole_columns[x] & whole_columns[x + 1] & whole_columns[x + 2]);
        outline.extend((0..width).filter(is_outline).map(|x| y * width + x));
    }
    outline
}
