//! Large allocations. Those that fail stop the work with [`Stopped::OutOfMemory`], and do not abort.

mod budget;

use std::ops::{Deref, DerefMut};

pub(crate) use budget::begin_work;
use bytemuck::{Pod, Zeroable};
use memmap2::MmapMut;

use crate::stop::Stopped;

const HUGE_PAGE: usize = 2 << 20;

/// As [`Vec::with_capacity`].
pub(crate) fn with_capacity<T>(len: usize) -> Vec<T> {
    let mut values = Vec::new();
    require::<T>(len);
    values.try_reserve_exact(len).unwrap_or_else(|_| out_of_memory::<T>(len));
    values
}

/// As `vec![value; len]`.
pub(crate) fn filled<T: Clone>(value: T, len: usize) -> Vec<T> {
    let mut values = with_capacity(len);
    values.resize(len, value);
    values
}

/// As `vec![0; len]`: pages that are never touched take no memory.
pub(crate) fn zeroed<T: Zeroable>(len: usize) -> Vec<T> {
    require::<T>(len);
    bytemuck::try_zeroed_vec(len).unwrap_or_else(|()| out_of_memory::<T>(len))
}

/// Replaces `values` with `items`, in the same memory if that is large enough.
pub(crate) fn refill<T>(values: &mut Vec<T>, items: impl ExactSizeIterator<Item = T>) {
    if values.capacity() < items.len() {
        *values = with_capacity(items.len());
    }
    values.clear();
    values.extend(items);
}

/// As [`Iterator::collect`].
pub(crate) fn collect<T>(items: impl ExactSizeIterator<Item = T>) -> Vec<T> {
    let mut values = with_capacity(items.len());
    values.extend(items);
    values
}

/// As [`Vec::reserve`].
#[inline]
pub(crate) fn reserve<T>(values: &mut Vec<T>, more: usize) {
    if more > values.capacity() - values.len() {
        // The capacity at least doubles.
        let growth = more.max(values.capacity());
        require::<T>(growth);
        values.try_reserve(more).unwrap_or_else(|_| out_of_memory::<T>(growth));
    }
}

/// Stops the work unless the machine has room for `len` more values.
#[inline]
fn require<T>(len: usize) {
    if !budget::allows(len.saturating_mul(size_of::<T>())) {
        out_of_memory::<T>(len);
    }
}

#[cold]
fn out_of_memory<T>(len: usize) -> ! {
    Stopped::OutOfMemory { bytes: len.saturating_mul(size_of::<T>()) }.raise()
}

/// A slice of zeros. A large one asks for huge pages, because a fault for every 4 KiB costs more
/// than most searches do. Either way, pages that are never touched take no memory.
pub(crate) enum Buffer<T> {
    Heap(Vec<T>),
    Mapped { pages: MmapMut, bytes: usize },
}

impl<T: Pod> Buffer<T> {
    pub(crate) fn zeroed(len: usize) -> Self {
        let bytes = len * size_of::<T>();
        if bytes >= HUGE_PAGE / 2
            && let Ok(pages) = MmapMut::map_anon(bytes.next_multiple_of(HUGE_PAGE))
        {
            require::<T>(len);
            // Only advice: small pages work as well.
            #[cfg(target_os = "linux")]
            let _ = pages.advise(memmap2::Advice::HugePage);
            return Self::Mapped { pages, bytes };
        }
        Self::Heap(zeroed(len))
    }
}

impl<T> Default for Buffer<T> {
    fn default() -> Self {
        Self::Heap(Vec::new())
    }
}

impl<T: Pod> Deref for Buffer<T> {
    type Target = [T];

    #[inline]
    fn deref(&self) -> &[T] {
        match self {
            Self::Heap(values) => values,
            Self::Mapped { pages, bytes } => bytemuck::cast_slice(&pages[..*bytes]),
        }
    }
}

impl<T: Pod> DerefMut for Buffer<T> {
    #[inline]
    fn deref_mut(&mut self) -> &mut [T] {
        match self {
            Self::Heap(values) => values,
            Self::Mapped { pages, bytes } => bytemuck::cast_slice_mut(&mut pages[..*bytes]),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::stop;

    #[test]
    fn a_lack_of_memory_is_an_error_if_it_is_caught_and_otherwise_a_readable_panic() {
        let bytes = 1 << 60;
        assert_eq!(stop::catch(|| zeroed::<u8>(bytes)), Err(Stopped::OutOfMemory { bytes }));
        let panic = std::panic::catch_unwind(|| filled(0_u8, bytes)).unwrap_err();
        assert!(panic.downcast_ref::<String>().unwrap().contains("needs at least 1073741824.0 GiB"));
    }
}
