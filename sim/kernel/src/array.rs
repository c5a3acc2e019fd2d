//! Arrays of a fixed capacity, with which a game plays without allocating.

use arrayvec::ArrayVec;
use serde::Serialize;

use crate::game::Choices;

impl<C: Copy + PartialEq, const N: usize> Choices<C> for ArrayVec<C, N> {
    fn count(&self) -> usize {
        self.len()
    }

    fn nth(&self, index: usize) -> C {
        self[index]
    }

    fn contains(&self, choice: C) -> bool {
        self.as_slice().contains(&choice)
    }
}

/// An array that is `Default` at any length.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct DefaultArray<T, const N: usize>([T; N]);

impl<T: Copy + Default, const N: usize> Default for DefaultArray<T, N> {
    fn default() -> Self {
        DefaultArray([T::default(); N])
    }
}

/// The unused slots at the end are left out, so that `N` can grow without changing the rules' encoding.
impl<T: Default + PartialEq + Serialize, const N: usize> Serialize for DefaultArray<T, N> {
    fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let used = self.0.iter().rposition(|slot| *slot != T::default()).map_or(0, |at| at + 1);
        self.0[..used].serialize(serializer)
    }
}

impl<T, const N: usize> std::ops::Deref for DefaultArray<T, N> {
    type Target = [T; N];

    fn deref(&self) -> &[T; N] {
        &self.0
    }
}

impl<T, const N: usize> std::ops::DerefMut for DefaultArray<T, N> {
    fn deref_mut(&mut self) -> &mut [T; N] {
        &mut self.0
    }
}
