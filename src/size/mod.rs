//! What a player has to fetch, and when.
