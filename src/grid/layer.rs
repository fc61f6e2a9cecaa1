//! The costs or the elevations of a terrain.

use std::borrow::Cow;

use super::Around;
use crate::{Number, memory};

/// One number a cell, in row order. Slices and vectors of `f32` or `f64` convert without a copy.
#[derive(Debug, Clone, PartialEq)]
#[allow(missing_docs)]
pub enum Layer<'a> {
    F32(Cow<'a, [f32]>),
    F64(Cow<'a, [f64]>),
}

/// Evaluates `body` with `values` bound to a layer's slice, in its own type.
macro_rules! with_layer {
    ($layer:expr, $values:ident => $body:expr) => {
        match $layer {
            $crate::Layer::F32($values) => $body,
            $crate::Layer::F64($values) => $body,
        }
    };
}
pub(crate) use with_layer;

impl Layer<'_> {
    /// Copies numbers of any type, with NaN in place of `nodata`. They take four bytes each if that
    /// loses nothing.
    pub fn convert<T: Number>(values: &[T], nodata: Option<f64>) -> Layer<'static> {
        let nodata = nodata.and_then(T::from_f64);
        let wide =
            || values.iter().map(|&value| if Some(value) == nodata { f64::NAN } else { value.to_f64() });
        if wide().all(|value| f64::from(value as f32) == value || value.is_nan()) {
            memory::collect(wide().map(|value| value as f32)).into()
        } else {
            memory::collect(wide()).into()
        }
    }

    /// The number at `index`, which must be in range.
    #[inline]
    pub(crate) fn at(&self, index: usize) -> f64 {
        with_layer!(self, values => values[index].to_f64())
    }

    /// The numbers of a cell and of its neighbours.
    #[inline(always)]
    pub(crate) fn around(&self, cell: Around) -> (f64, [f64; 8]) {
        with_layer!(self, values => (values[cell.index].to_f64(), cell.values(values)))
    }

    pub(crate) fn count(&self) -> usize {
        with_layer!(self, values => values.len())
    }

    /// The same numbers, borrowed.
    pub fn borrowed(&self) -> Layer<'_> {
        with_layer!(self, values => Layer::from(&**values))
    }

    /// The same numbers, copied if they were borrowed.
    pub fn into_owned(self) -> Layer<'static> {
        with_layer!(self, values => match values {
            Cow::Borrowed(values) => memory::collect(values.iter().copied()).into(),
            Cow::Owned(values) => values.into(),
        })
    }
}

macro_rules! conversions {
    ($($name:ident $type:ty),*) => {$(
        impl<'a> From<&'a [$type]> for Layer<'a> {
            fn from(values: &'a [$type]) -> Self {
                Self::$name(values.into())
            }
        }

        impl From<Vec<$type>> for Layer<'_> {
            fn from(values: Vec<$type>) -> Self {
                Self::$name(values.into())
            }
        }
    )*};
}
conversions!(F32 f32, F64 f64);
