//! A grid of arrows.

use std::str::FromStr;
use std::sync::Arc;
use std::{array, fmt};

use super::arrow::{CODES, Code, INTO_NODATA, LEAVE, NODATA, OFF_GRID, PIT, SUM_PIT};
use super::{Arrow, Encoding, Heading};
use crate::grid::parse_cells;
use crate::{Cell, Direction, Error, Field, Result, Shape, memory};

/// A rectangle of cells that each hold an [`Arrow`]. It takes one byte a cell, which clones share.
///
/// ```
/// use mazeway::Cell;
/// use mazeway::escape::{Arrow, Arrows, Heading};
///
/// let arrows: Arrows = "RD\nUL".parse()?;
/// assert_eq!(arrows.get(Cell::new(1, 0)), Arrow::Flow(Heading::South));
/// assert_eq!(arrows.next(Cell::new(1, 0)), Some(Cell::new(1, 1)));
/// # Ok::<(), mazeway::Error>(())
/// ```
#[derive(Clone, PartialEq, Eq)]
pub struct Arrows {
    shape: Shape,
    codes: Arc<Vec<Code>>,
    encoding: Option<Encoding>,
}

impl Arrows {
    /// A judge's grid, from one direction a cell in row order.
    ///
    /// # Errors
    ///
    /// If there is not one direction a cell.
    pub fn from_directions(shape: Shape, directions: Vec<Direction>) -> Result<Self> {
        shape.require_area(directions.len())?;
        let codes = directions.into_iter().map(|direction| 2 * direction as Code).collect();
        Ok(Self::from_codes(shape, codes, None))
    }

    /// A grid with whatever `arrow` gives for each cell. It is asked in row order.
    pub fn from_fn(shape: Shape, arrow: impl FnMut(Cell) -> Arrow) -> Self {
        let mut codes = memory::with_capacity(shape.area());
        codes.extend(shape.cells().map(arrow).map(Arrow::code));
        Self::from_codes(shape, codes, None)
    }

    /// Marks the arrows that leave the map, so that no later pass has to look where it steps.
    pub(super) fn from_codes(shape: Shape, mut codes: Vec<Code>, encoding: Option<Encoding>) -> Self {
        let (right, bottom) = (shape.width() - 1, shape.height() - 1);
        let rows = (0..=right).flat_map(|x| [Cell::new(x, 0), Cell::new(x, bottom)]);
        let columns = (1..bottom).flat_map(|y| [Cell::new(0, y), Cell::new(right, y)]);
        rows.chain(columns).for_each(|cell| {
            let code = &mut codes[shape.index(cell)];
            if *code < OFF_GRID && shape.offset(cell, Heading::ALL[usize::from(*code % 8)].delta()).is_none()
            {
                *code = OFF_GRID + *code % 8;
            }
        });
        if codes.contains(&NODATA) {
            let ahead = Links::below(OFF_GRID, shape);
            for index in 0..codes.len() {
                let code = codes[index];
                if code < OFF_GRID && codes[ahead.follow(index, code)] == NODATA {
                    codes[index] = INTO_NODATA + code % 8;
                }
            }
        }
        Self { shape, codes: Arc::new(codes), encoding }
    }

    /// The width and height.
    pub fn shape(&self) -> Shape {
        self.shape
    }

    /// The encoding that [`Self::decode`] used; `None` for a grid that was not decoded.
    pub fn encoding(&self) -> Option<Encoding> {
        self.encoding
    }

    /// What `cell` holds; nodata if it is off the grid.
    pub fn get(&self, cell: Cell) -> Arrow {
        Arrow::from_code(self.code(cell))
    }

    /// The next cell of a path, unless it ends at `cell`.
    pub fn next(&self, cell: Cell) -> Option<Cell> {
        self.shape.offset(cell, Heading::ALL.get(usize::from(self.code(cell)))?.delta())
    }

    /// How many cells are pits.
    pub fn pits(&self) -> usize {
        count(&self.codes, |code| code == PIT || code == SUM_PIT)
    }

    /// How many of the pits were written as a sum of ESRI's codes. Many hint at a wrong encoding.
    pub fn sum_pits(&self) -> usize {
        count(&self.codes, |code| code == SUM_PIT)
    }

    /// The cells that [`Self::sum_pits`] counts, in row order. ESRI leaves their direction undefined.
    pub fn undefined_sinks(&self) -> impl Iterator<Item = Cell> {
        self.cells_where(|code| code == SUM_PIT)
    }

    /// The cells of an [LDD](Encoding::Ldd) that point off the data, in row order. PCRaster and wflow accept
    /// only paths that end in a pit. Other encodings have no such rule, and so no such cells.
    pub fn missing_pits(&self) -> impl Iterator<Item = Cell> {
        let leaving = self.cells_where(|code| (LEAVE..PIT).contains(&code));
        (self.encoding == Some(Encoding::Ldd)).then_some(leaving).into_iter().flatten()
    }

    fn cells_where(&self, wanted: impl Fn(Code) -> bool) -> impl Iterator<Item = Cell> {
        let found = self.codes.iter().enumerate().filter(move |&(_, &code)| wanted(code));
        found.map(|(index, _)| self.shape.cell(index))
    }

    /// Each cell's number in `encoding`, with [`Encoding::nodata`] for nodata. Takes linear time.
    ///
    /// A cell that points off the data is written as the encoding's own tools expect: as a pit in an LDD,
    /// and as a negative number for GRASS. TauDEM has no pit, so there a pit becomes nodata.
    ///
    /// ```
    /// use mazeway::{Arrows, Encoding};
    ///
    /// let arrows: Arrows = "RRU".parse()?;
    /// assert_eq!(arrows.encode(Encoding::Esri), [1, 1, 64]);
    /// assert_eq!(arrows.encode(Encoding::Ldd), [6, 6, 5]);
    /// # Ok::<(), mazeway::Error>(())
    /// ```
    pub fn encode(&self, encoding: Encoding) -> Field<i16> {
        let numbers: [i16; CODES] = array::from_fn(|code| match (code as Code, encoding) {
            (NODATA.., _) => encoding.nodata(),
            (PIT.., _) | (LEAVE.., Encoding::Ldd) => encoding.pit().unwrap_or(encoding.nodata()),
            (LEAVE.., Encoding::Grass) => -encoding.numbers()[code % 8],
            _ => encoding.numbers()[code % 8],
        });
        self.field(encoding.nodata(), |code| numbers[usize::from(code) % CODES])
    }

    /// A field that holds `value` of each cell's code.
    pub(super) fn field<T>(&self, nodata: T, value: impl Fn(Code) -> T) -> Field<T> {
        let values = memory::collect(self.codes.iter().map(|&code| value(code)));
        Field { shape: self.shape, values, nodata: Some(nodata) }
    }

    pub(super) fn codes(&self) -> &[Code] {
        &self.codes
    }

    pub(super) fn links(&self) -> Links {
        Links::below(LEAVE, self.shape)
    }

    fn code(&self, cell: Cell) -> Code {
        if self.shape.contains(cell) { self.codes[self.shape.index(cell)] } else { NODATA }
    }
}

/// Counts in bytes, a run at a time, which compiles to far wider vector code than `filter().count()`.
pub(super) fn count<T: Copy>(values: &[T], wanted: impl Fn(T) -> bool) -> usize {
    let in_run = |run: &[T]| run.iter().map(|&value| u8::from(wanted(value))).sum::<u8>();
    values.chunks(128).map(in_run).map(usize::from).sum()
}

/// What each code adds to a cell's index. The last cell of a path leads to itself.
pub(super) struct Links([i32; CODES]);

impl Links {
    /// Links in which only the codes below `end` lead anywhere.
    fn below(end: Code, shape: Shape) -> Self {
        let mut offsets = [0; CODES];
        for (offset, heading) in offsets[..end.into()].iter_mut().zip(Heading::ALL.iter().cycle()) {
            let (dx, dy) = heading.delta();
            *offset = (dy * shape.width() as isize + dx) as i32;
        }
        Self(offsets)
    }

    #[inline]
    pub(super) fn offset(&self, code: Code) -> isize {
        self.0[usize::from(code) % CODES] as isize
    }

    #[inline]
    pub(super) fn follow(&self, index: usize, code: Code) -> usize {
        index.wrapping_add_signed(self.offset(code))
    }
}

/// Reads rows of `U`, `R`, `D` and `L`, ignoring blank lines, white space and letter case.
impl FromStr for Arrows {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        let (shape, directions) = parse_cells(text, "one of U, R, D and L", Direction::from_letter)?;
        Self::from_directions(shape, directions)
    }
}

/// Rows of arrows, with `o` for a pit and a space for nodata, each with its newline.
impl fmt::Display for Arrows {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let symbol = |&code: &Code| match Arrow::from_code(code) {
            Arrow::Flow(heading) | Arrow::Leave(heading) => heading.symbol(),
            Arrow::Pit => 'o',
            Arrow::Nodata => ' ',
        };
        let mut rows = self.codes.chunks(self.shape.width());
        rows.try_for_each(|row| writeln!(f, "{}", row.iter().map(symbol).collect::<String>()))
    }
}

impl fmt::Debug for Arrows {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "Arrows of {}\n{self}", self.shape)
    }
}
