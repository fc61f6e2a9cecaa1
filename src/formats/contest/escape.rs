//! Grids of `U`, `R`, `D` and `L`.

use super::header::{self, SHAPE};
use super::row::{Alphabet, RowOf};
use crate::escape::{Arrows, Tiles};
use crate::formats::{Result, Text};
use crate::{Direction, Shape, parallel};

const ARROWS: Alphabet = Alphabet { letters: b"URDL", name: "an arrow (U, R, D or L)" };

/// A thread reads about this many bytes at a time, which stay in its cache.
const CHUNK_BYTES: usize = 128 << 10;
/// A grid of fewer bytes is not worth threads.
const LARGE_BYTES: usize = 1 << 20;

/// Reads `rows columns` and the grid of arrows.
pub fn read_arrows(text: &mut Text) -> Result<Option<Arrows>> {
    let Some(line) = header::header(text, SHAPE)? else { return Ok(None) };
    let shape = header::shape(line)?;
    let mut directions = Vec::new();
    read_rows(text, shape, |_, letters| {
        let arrow = |&letter: &u8| Direction::from_letter(letter.into());
        directions.extend(letters.iter().map(|letter| arrow(letter).unwrap_or(Direction::Up)));
        letters.iter().fold(true, |valid, letter| valid & arrow(letter).is_some())
    })?;
    Ok(Some(Arrows::from_directions(shape, directions)?))
}

/// Reads a case as [`read_arrows`] does, and counts the cells that escape. It holds two bits a
/// cell, and never the text.
pub fn next_escaping_count(text: &mut Text) -> Result<Option<usize>> {
    let Some(line) = header::header(text, SHAPE)? else { return Ok(None) };
    let shape = header::shape(line)?;
    if let Some(tiles) = read_in_parallel(text, shape)? {
        return Ok(Some(tiles.count_escaping()));
    }
    let mut tiles = None;
    read_rows(text, shape, |y, letters| tiles.get_or_insert_with(|| Tiles::new(shape)).put_row(y, letters))?;
    Ok(tiles.map(|tiles| tiles.count_escaping()))
}

/// Hands each row to `put`, which says whether all its letters are arrows.
fn read_rows(text: &mut Text, shape: Shape, mut put: impl FnMut(usize, &[u8]) -> bool) -> Result<()> {
    let mut spare = Vec::new();
    for y in 0..shape.height() {
        let line = text.require_line(RowOf { y, height: shape.height() })?;
        if !put(y, ARROWS.cells(line, shape.width(), &mut spare)?) {
            return Err(ARROWS.fault(line, shape.width()));
        }
    }
    Ok(())
}

/// Reads a large grid straight from its file, each thread its own rows. That needs rows of one
/// length with nothing between them; for any others it takes nothing and gives `None`.
fn read_in_parallel(text: &mut Text, shape: Shape) -> Result<Option<Tiles>> {
    let (width, height) = (shape.width(), shape.height());
    if shape.area() < LARGE_BYTES || height == 1 {
        return Ok(None);
    }
    let Some(ahead) = text.ahead().filter(|ahead| ahead.len >= shape.area() as u64) else {
        return Ok(None);
    };
    let mut ending = [0; 2];
    let ending: &[u8] = match (ahead.read_at(width as u64, &mut ending), ending) {
        (Ok(_), [b'\n', _]) => b"\n",
        (Ok(_), [b'\r', b'\n']) => b"\r\n",
        _ => return Ok(None),
    };
    let pitch = width + ending.len();

    let mut tiles = Tiles::new(shape);
    let (chunk, part) =
        ((CHUNK_BYTES / pitch).max(1), height.div_ceil(4 * parallel::threads()).next_multiple_of(8));
    let regular = parallel::map((0..).step_by(part).zip(tiles.parts(part)).collect(), |(top, mut bands)| {
        let (rows, mut bytes) = (part.min(height - top), vec![0; chunk * pitch]);
        (0..rows).step_by(chunk).all(|y| {
            let bytes = &mut bytes[..chunk.min(rows - y) * pitch];
            // The file's last line may have no ending.
            let least = bytes.len() - ending.len();
            bytes[least..].copy_from_slice(ending);
            ahead.read_at(((top + y) * pitch) as u64, bytes).is_ok_and(|read| read >= least)
                && bytes.chunks_exact(pitch).all(|line| line[width] == ending[0] && line[pitch - 1] == b'\n')
                && bands.put_rows(y, bytes.chunks_exact(pitch).map(|line| &line[..width]))
        })
    });
    if regular.contains(&false) {
        return Ok(None);
    }
    text.skip(ahead.len.min((height * pitch) as u64), height)?;
    Ok(Some(tiles))
}
