//! The old game's scripts.
