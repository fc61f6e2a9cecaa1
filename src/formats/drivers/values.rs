//! A raster's cells, in any of the ten number types, without widening them.

use bytemuck::{Pod, cast_slice, cast_slice_mut};

use crate::memory::{self, Buffer};
use crate::{Number, parallel};

/// A number type that a cell may have.
pub(crate) trait Sample: Number + Pod + Send + Sync {
    /// The nearest value, or for an integer the next toward zero.
    fn nearest(value: f64) -> Self;
    /// Appends the shortest text that reads back as the same value.
    fn print(self, text: &mut Vec<u8>);

    fn is_zero(self) -> bool {
        self == Self::zeroed()
    }
}

macro_rules! number_types {
    ($($name:ident $type:ident $printer:ident),*) => {
        /// One value a cell, in row order.
        #[derive(Debug, Clone, Copy, PartialEq)]
        #[allow(missing_docs)]
        pub enum Values<'a> { $($name(&'a [$type])),* }

        #[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
        pub(crate) enum Kind { $($name),* }

        impl Values<'_> {
            pub(crate) fn kind(self) -> Kind {
                match self { $(Self::$name(_) => Kind::$name),* }
            }
        }

        impl Kind {
            /// The bytes of a value.
            pub(crate) fn size(self) -> usize {
                match self { $(Self::$name => size_of::<$type>()),* }
            }

            fn view(self, bytes: &[u8]) -> Values<'_> {
                match self { $(Self::$name => Values::$name(cast_slice(bytes))),* }
            }

            /// Replaces each value in `bytes` that `is_old` with `new`.
            fn replace(self, bytes: &mut [u8], is_old: impl Fn(f64) -> bool, new: f64) {
                match self { $(Self::$name => for cell in cast_slice_mut::<u8, $type>(bytes) {
                    *cell = if is_old(cell.to_f64()) { $type::nearest(new) } else { *cell };
                }),* }
            }

            /// What `value` becomes in a cell of this type.
            pub(crate) fn round(self, value: f64) -> f64 {
                match self { $(Self::$name => $type::nearest(value).to_f64()),* }
            }

            /// Fills `bytes` with `values` in this type.
            pub(crate) fn store(self, bytes: &mut [u8], values: impl Iterator<Item = f64>) {
                match self { $(Self::$name => for (cell, value) in cast_slice_mut(bytes).iter_mut().zip(values) {
                    *cell = $type::nearest(value);
                }),* }
            }
        }

        $(impl Sample for $type {
            #[inline]
            fn nearest(value: f64) -> Self { value as Self }
            #[inline]
            fn print(self, text: &mut Vec<u8>) {
                text.extend_from_slice($printer::Buffer::new().format(self).as_bytes());
            }
        }

        impl<'a> From<&'a [$type]> for Values<'a> {
            fn from(values: &'a [$type]) -> Self { Self::$name(values) }
        })*
    };
}

number_types!(
    U8 u8 itoa, I8 i8 itoa, U16 u16 itoa, I16 i16 itoa, U32 u32 itoa, I32 i32 itoa, U64 u64 itoa, I64 i64 itoa,
    F32 f32 zmij, F64 f64 zmij
);

/// Evaluates `body` with `slice` bound to the [`Values`] in their own type.
macro_rules! with_values {
    ($values:expr, $slice:ident => $body:expr) => {
        $crate::formats::raster::with_values!($values, $slice => $body; U8 I8 U16 I16 U32 I32 U64 I64 F32 F64)
    };
    ($values:expr, $slice:ident => $body:expr; $($name:ident)*) => {
        match $values { $($crate::formats::raster::Values::$name($slice) => $body),* }
    };
}
pub(crate) use with_values;

impl<'a> Values<'a> {
    /// The values as `f64`.
    pub fn to_f64(self) -> Vec<f64> {
        with_values!(self, values => memory::collect(values.iter().map(|value| value.to_f64())))
    }

    /// A nodata value that no cell has: the type's greatest or least integer, or else NaN.
    pub(crate) fn unused(self) -> f64 {
        let is_unused = |&end: &f64| !self.any(|value| value == end);
        let ends = [f64::INFINITY, f64::NEG_INFINITY].map(|end| self.kind().round(end));
        ends.into_iter().filter(|end| end.is_finite() && *end != 0.0).find(is_unused).unwrap_or(f64::NAN)
    }

    /// Whether any value passes `test`.
    pub(crate) fn any(self, test: impl Fn(f64) -> bool) -> bool {
        with_values!(self, values => values.iter().any(|value| test(value.to_f64())))
    }

    pub(crate) fn bytes(self) -> &'a [u8] {
        with_values!(self, values => cast_slice(values))
    }

    pub(crate) fn count(self) -> usize {
        with_values!(self, values => values.len())
    }

    /// `nodata` as a file should state it: just as a cell that holds it is printed.
    pub(crate) fn spell(self, nodata: f64) -> String {
        fn print_like<T: Sample>(_: &[T], value: f64, text: &mut Vec<u8>) {
            T::nearest(value).print(text);
        }
        let mut text = Vec::new();
        if self.kind().holds(nodata) {
            with_values!(self, values => print_like(values, nodata, &mut text));
        } else {
            text.extend(nodata.to_string().bytes());
        }
        String::from_utf8_lossy(&text).to_lowercase()
    }

    /// Copies the values into `bytes` as `kind`.
    pub(crate) fn copy_as(self, kind: Kind, bytes: &mut [u8]) {
        if self.kind() == kind {
            bytes.copy_from_slice(self.bytes());
        } else {
            with_values!(self, values => kind.store(bytes, values.iter().map(|value| value.to_f64())));
        }
    }
}

impl Kind {
    /// Each holds all that the ones before it hold, and is greater.
    const WIDENING: [Self; 4] = [Self::U8, Self::I16, Self::I32, Self::F64];

    pub(crate) fn is_float(self) -> bool {
        matches!(self, Self::F32 | Self::F64)
    }

    pub(crate) fn holds(self, value: f64) -> bool {
        let rounded = self.round(value);
        rounded == value || rounded.is_nan()
    }

    /// The first of `u8`, `i16`, `i32` and `f64` that holds all the `values`.
    pub(crate) fn narrowest(values: &[f64]) -> Self {
        // A loop with no early exit becomes vector code.
        const ROUNDER: f64 = (3_u64 << 51) as f64;
        let all_within = |low: f64, high: f64| {
            let fits = |value: f64| (value + ROUNDER - ROUNDER == value) & (low <= value) & (value <= high);
            values.chunks(256).all(|chunk| chunk.iter().fold(true, |all, &value| all & fits(value)))
        };
        let fitting = |kind: &Self| all_within(kind.round(f64::MIN), kind.round(f64::MAX));
        Self::WIDENING[..3].iter().copied().find(fitting).unwrap_or(Self::F64)
    }
}

/// Values with their own memory.
pub(crate) struct Samples {
    kind: Kind,
    count: usize,
    words: Buffer<u64>,
}

impl Samples {
    pub(crate) fn zeroed(kind: Kind, count: usize) -> Self {
        let len = (count * kind.size()).div_ceil(8);
        // Only a vector can be handed on without a copy.
        let words = if kind == Kind::F64 { Buffer::Heap(memory::zeroed(len)) } else { Buffer::zeroed(len) };
        Self { kind, count, words }
    }

    /// The values as `f64`, with no copy if that is their type.
    pub(crate) fn into_f64(self) -> Vec<f64> {
        match self.words {
            Buffer::Heap(words) if self.kind == Kind::F64 => bytemuck::cast_vec(words),
            _ => self.values().to_f64(),
        }
    }

    pub(crate) fn values(&self) -> Values<'_> {
        self.kind.view(&cast_slice(&self.words)[..self.count * self.kind.size()])
    }

    pub(crate) fn bytes_mut(&mut self) -> &mut [u8] {
        &mut cast_slice_mut(&mut self.words)[..self.count * self.kind.size()]
    }

    /// Replaces each value that `is_old` with `new`, which the type must hold.
    pub(crate) fn replace(&mut self, is_old: impl Fn(f64) -> bool + Sync, new: f64) {
        let kind = self.kind;
        parallel::map(self.bytes_mut().chunks_mut(1 << 20).collect(), |part| {
            kind.replace(part, &is_old, new)
        });
    }

    /// Puts `value` at each of the `indices`, widening the type if need be.
    pub(crate) fn fill(&mut self, indices: impl Iterator<Item = usize>, value: f64) {
        for index in indices {
            if !self.kind.holds(value) {
                let kind = Kind::narrowest(&self.values().to_f64()).max(Kind::narrowest(&[value]));
                let mut wider = Self::zeroed(kind, self.count);
                self.values().copy_as(kind, wider.bytes_mut());
                *self = wider;
            }
            let kind = self.kind;
            kind.store(&mut self.bytes_mut()[index * kind.size()..], [value].into_iter());
        }
    }
}
