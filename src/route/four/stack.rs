//! A stack that can be pushed to without a branch.

/// Whether a neighbour is worth visiting is as good as random, and a wrong guess at a branch costs
/// more than the visit. So [`Self::push_if`] always writes, and only sometimes counts.
#[derive(Debug, Clone, Default)]
pub(super) struct Stack<T> {
    items: Vec<T>,
    len: usize,
}

impl<T: Copy + Default> Stack<T> {
    /// Makes room for `more` calls of [`Self::push_if`].
    #[inline]
    pub(super) fn reserve(&mut self, more: usize) {
        if self.len + more > self.items.len() {
            self.items = grown(std::mem::take(&mut self.items), self.len + more);
        }
    }

    #[inline]
    pub(super) fn push_if(&mut self, wanted: bool, item: T) {
        self.items[self.len] = item;
        self.len += usize::from(wanted);
    }

    #[inline]
    pub(super) fn pop(&mut self) -> Option<T> {
        self.len = self.len.checked_sub(1)?;
        Some(self.items[self.len])
    }

    /// Empties the stack, and lends out what it held.
    #[inline]
    pub(super) fn drain(&mut self) -> &[T] {
        &self.items[..std::mem::take(&mut self.len)]
    }
}

#[cold]
fn grown<T: Copy + Default>(mut items: Vec<T>, least: usize) -> Vec<T> {
    items.resize(least.next_power_of_two().max(64), T::default());
    items
}
