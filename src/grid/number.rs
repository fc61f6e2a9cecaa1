//! The types that the values of a raster or an array may have.

/// A type that a raster's values may have: any integer or float.
pub trait Number: Copy + PartialEq {
    /// The value as an `f64`, rounded if need be.
    fn to_f64(self) -> f64;
    /// The value, if it is whole and small.
    fn to_i16(self) -> Option<i16>;
    /// How a raster of this type would store `value`, if it can.
    fn from_f64(value: f64) -> Option<Self>;
}

macro_rules! numbers {
    ($($type:ty)*, rounds: $rounds:literal) => {$(
        impl Number for $type {
            #[inline]
            fn to_f64(self) -> f64 {
                self as f64
            }
            #[inline]
            fn to_i16(self) -> Option<i16> {
                let small = self as i16;
                // The second test is for an unsigned type's top values, which wrap to negatives and back.
                (small as Self == self && (small < 0) == (self < 0 as Self)).then_some(small)
            }
            fn from_f64(value: f64) -> Option<Self> {
                ($rounds || value as Self as f64 == value).then_some(value as Self)
            }
        }
    )*};
}
numbers!(u8 i8 u16 i16 u32 i32 u64 i64 usize isize, rounds: false);
numbers!(f32 f64, rounds: true);
