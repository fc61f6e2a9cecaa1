//! Grids of `U`, `R`, `D` and `L`.

use super::header::read_shape;
use super::row::{Alphabet, direction, ending_of, is_ending};
use crate::escape::{Arrows, PackedArrows};
use crate::formats::{Result, Text};
use crate::{Shape, memory, parallel};

const ARROWS: Alphabet = Alphabet { letters: b"URDL", name: "an arrow (U, R, D or L)" };

/// A thread reads about this many bytes at a time, which stay in its cache.
const CHUNK_BYTES: usize = 128 << 10;
/// A grid with fewer cells is read sooner than threads can start.
const WORTH_THREADS: usize = 1 << 20;

/// Reads `rows columns` and the grid of arrows, in linear time.
///
/// # Errors
///
/// Points at the first line and column that do not fit.
pub fn read_arrows(text: &mut Text) -> Result<Option<Arrows>> {
    let Some(shape) = read_shape(text)? else { return Ok(None) };
    let mut directions = Vec::new();
    ARROWS.read_rows(text, shape, |rows| {
        memory::reserve(&mut directions, rows.count * rows.width);
        directions.extend(rows.bytes.iter().filter_map(|&letter| direction(letter)));
        Ok(())
    })?;
    Ok(Some(Arrows::from_directions(shape, directions)?))
}

/// As [`read_arrows`], in two bits a cell. A large file is read on all threads.
///
/// # Errors
///
/// The same as those of [`read_arrows`].
pub fn read_packed_arrows(text: &mut Text) -> Result<Option<PackedArrows>> {
    let Some(shape) = read_shape(text)? else { return Ok(None) };
    if let Some(arrows) = read_on_threads(text, shape)? {
        return Ok(Some(arrows));
    }
    // No memory is taken for a header that has no row below it.
    let mut arrows = None;
    ARROWS.read_rows(text, shape, |rows| {
        arrows.get_or_insert_with(|| PackedArrows::new(shape)).put_rows(rows.top, rows.bytes, rows.pitch);
        Ok(())
    })?;
    Ok(arrows)
}

/// Reads a large grid straight from its file, each thread its own rows. That needs valid rows with
/// only a line ending between them. For any other text it takes nothing, and gives `None`.
fn read_on_threads(text: &mut Text, shape: Shape) -> Result<Option<PackedArrows>> {
    let (width, height) = (shape.width(), shape.height());
    let unread = (shape.area() >= WORTH_THREADS).then(|| text.unread()).flatten();
    let Some(unread) = unread.filter(|unread| unread.len >= shape.area() as u64) else { return Ok(None) };
    let mut after_row = [0];
    let Ok(ending) = unread.read_at(width as u64, &mut after_row).map(|_| ending_of(&after_row)) else {
        return Ok(None);
    };
    let pitch = width + ending.len();

    let mut arrows = PackedArrows::new(shape);
    let chunk_rows = (CHUNK_BYTES / pitch).max(1);
    let is_valid = parallel::map(arrows.split(4 * parallel::threads()).collect(), |(rows, mut part)| {
        let mut buffer = memory::Buffer::<u8>::zeroed(chunk_rows * pitch);
        rows.clone().step_by(chunk_rows).all(|y| {
            let bytes = &mut buffer[..chunk_rows.min(rows.end - y) * pitch];
            // The file's last line may have no ending.
            let needed = bytes.len() - ending.len();
            bytes[needed..].copy_from_slice(ending);
            unread.read_at((y * pitch) as u64, bytes).is_ok_and(|read| read >= needed)
                && bytes.chunks_exact(pitch).all(|line| is_ending(&line[width..], ending))
                && part.put_rows(y - rows.start, bytes, pitch)
        })
    });
    if is_valid.contains(&false) {
        return Ok(None);
    }
    text.skip_unread(unread.len.min((height * pitch) as u64), height)?;
    Ok(Some(arrows))
}
