//! Which version a file descends from.
