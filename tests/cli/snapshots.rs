//! What each dialect writes, byte for byte.
