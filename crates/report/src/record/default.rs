//! Leaves empty fields out of a store, so that they cost nothing and older releases can read it.

pub(super) fn is_default<T: Default + PartialEq>(value: &T) -> bool {
    *value == T::default()
}
