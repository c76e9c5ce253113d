//! A recipe into files. Knows nothing of the model or of salsa.

pub mod picture;
