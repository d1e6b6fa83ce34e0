//! Lookup tables that are filled in at compile time.

/// `std::array::from_fn`, for constants.
macro_rules! table {
    ($length:expr, |$index:ident| $entry:expr) => {{
        let mut $index: usize = 0;
        let mut entries = [$entry; $length];
        while $index < $length {
            entries[$index] = $entry;
            $index += 1;
        }
        entries
    }};
}
