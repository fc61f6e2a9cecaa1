//! From a raster's numbers to arrows, without guessing.

use std::array;
use std::sync::OnceLock;

use super::arrow::{Code, PIT, SUM_PIT};
use super::{Arrow, ArrowError, Arrows, Encoding, Reading, escape};
use crate::{Number, Result, Shape, memory};

/// A value's place in a [`Table`]: the numbers that any encoding uses, then two more for the rest.
type Key = usize;
const LOWEST: i16 = -128;
const NODATA_KEY: Key = (256 - LOWEST) as Key;
const OTHER_KEY: Key = NODATA_KEY + 1;

/// What each key stands for in one encoding.
type Table = [Code; OTHER_KEY + 1];
const INVALID: Code = Code::MAX;

fn table(encoding: Encoding) -> &'static Table {
    static TABLES: [OnceLock<Table>; Encoding::ALL.len()] = [const { OnceLock::new() }; _];
    let code = |key: Key| match (key, key as i16 + LOWEST) {
        (NODATA_KEY, _) => Arrow::Nodata.code(),
        (OTHER_KEY, _) => INVALID,
        (_, number) => match encoding.arrow(number) {
            Some(Arrow::Pit) if encoding == Encoding::Esri && number > 0 => SUM_PIT,
            arrow => arrow.map_or(INVALID, Arrow::code),
        },
    };
    TABLES[encoding as usize].get_or_init(|| array::from_fn(code))
}

impl Arrows {
    /// Decodes a D8 raster's values, given in row order. A value equal to `nodata` is nodata whatever
    /// the encoding makes of it; `nodata` may be NaN.
    ///
    /// Without an `encoding` it succeeds only if all that fit the values agree on every arrow. ESRI's
    /// is never chosen for values that it can read only as sums of codes. Takes linear time.
    ///
    /// ```
    /// use mazeway::Shape;
    /// use mazeway::escape::{Arrows, Encoding};
    ///
    /// let (shape, values) = (Shape::new(4, 1)?, [1, 0, 16, 255]);
    /// assert_eq!(Arrows::decode(shape, &values, Some(Encoding::Esri), Some(255.0))?.to_string(), "→o← \n");
    /// assert!(Arrows::decode(shape, &values, None, Some(255.0)).is_err()); // Whitebox fits too.
    /// # Ok::<(), mazeway::Error>(())
    /// ```
    ///
    /// # Errors
    ///
    /// If there is not one value a cell, if a value is not in the encoding, or if no encoding is given and
    /// the values do not settle it.
    pub fn decode<T: Number>(
        shape: Shape,
        values: &[T],
        encoding: Option<Encoding>,
        nodata: Option<f64>,
    ) -> Result<Self> {
        shape.require_area(values.len())?;
        let (nan_is_nodata, nodata) = (nodata.is_some_and(f64::is_nan), nodata.and_then(T::from_f64));
        let raster = Raster { shape, values, nodata, nan_is_nodata };
        let encoding = encoding.map_or_else(|| raster.only_encoding(), Ok)?;
        Ok(raster.decode(encoding)?)
    }
}

struct Raster<'a, T> {
    shape: Shape,
    values: &'a [T],
    nodata: Option<T>,
    nan_is_nodata: bool,
}

impl<T: Number> Raster<'_, T> {
    fn keys(&self) -> impl ExactSizeIterator<Item = Key> {
        let Self { nodata, nan_is_nodata, .. } = *self;
        self.values.iter().map(move |&value| match value.to_i16() {
            _ if Some(value) == nodata => NODATA_KEY,
            Some(number @ LOWEST..=255) => (number - LOWEST) as Key,
            _ if nan_is_nodata && value.to_f64().is_nan() => NODATA_KEY,
            _ => OTHER_KEY,
        })
    }

    fn decode(&self, encoding: Encoding) -> Result<Arrows, ArrowError> {
        let table = table(encoding);
        let codes = memory::collect(self.keys().map(|key| table[key]));
        if codes.contains(&INVALID) {
            let index = self.first_misfit(encoding);
            let (cell, value) = (self.shape.cell(index), self.values[index].to_f64());
            return Err(self.unless_elevations(ArrowError::NotInEncoding { cell, value, encoding }));
        }
        Ok(Arrows::from_codes(self.shape, codes, Some(encoding)))
    }

    /// The index of the first value that `encoding` lacks.
    fn first_misfit(&self, encoding: Encoding) -> usize {
        let table = table(encoding);
        self.keys().take_while(|&key| table[key] != INVALID).count()
    }

    /// `error`, unless most values are in no encoding and are too varied to be an undeclared nodata value.
    fn unless_elevations(&self, error: ArrowError) -> ArrowError {
        let is_code: [bool; OTHER_KEY + 1] = array::from_fn(|key| {
            Encoding::ALL.iter().any(|&encoding| !matches!(table(encoding)[key], INVALID | SUM_PIT))
        });
        let others = || self.values.iter().zip(self.keys()).filter(|&(_, key)| !is_code[key]);
        let mut numbers = others().map(|(value, _)| value.to_f64().to_bits());
        let is_varied = numbers.next().is_some_and(|first| numbers.any(|number| number != first));
        let cells = self.keys().filter(|&key| key != NODATA_KEY).count();
        if is_varied && 2 * others().count() > cells { ArrowError::Elevations } else { error }
    }

    /// An encoding that fits, provided that every other one that fits means the same.
    fn only_encoding(&self) -> Result<Encoding, ArrowError> {
        let mut present = [false; OTHER_KEY + 1];
        self.keys().for_each(|key| present[key] = true);
        let meaning = |encoding| {
            let codes = table(encoding).iter().zip(present).filter(|&(_, present)| present);
            codes.map(|(&code, _)| if code == SUM_PIT { PIT } else { code })
        };
        let fits = |&encoding: &Encoding| meaning(encoding).all(|code| code != INVALID);
        let fitting: Vec<Encoding> = Encoding::ALL.into_iter().filter(fits).collect();
        let has_sums = table(Encoding::Esri).iter().zip(present).any(|(&code, is)| is && code == SUM_PIT);
        let chosen = fitting.iter().copied().find(|&encoding| !(has_sums && encoding == Encoding::Esri));
        match chosen {
            None if !fitting.is_empty() => {
                let sums = self.decode(Encoding::Esri)?.sum_pits();
                Err(self.unless_elevations(ArrowError::OnlySums(sums)))
            }
            None => {
                let index =
                    Encoding::ALL.iter().fold(0, |last, &encoding| last.max(self.first_misfit(encoding)));
                let (cell, value) = (self.shape.cell(index), self.values[index].to_f64());
                Err(self.unless_elevations(ArrowError::NoEncoding { cell, value }))
            }
            Some(chosen) if fitting.iter().all(|&other| meaning(other).eq(meaning(chosen))) => Ok(chosen),
            Some(_) => {
                let reading = |encoding| {
                    let arrows = self.decode(encoding)?;
                    Ok(Reading { encoding, loops: escape(&arrows).loops().len(), pits: arrows.pits() })
                };
                Err(ArrowError::Ambiguous(
                    fitting.into_iter().map(reading).collect::<Result<_, ArrowError>>()?,
                ))
            }
        }
    }
}
