//! Decoding as a browser does, slicing and encoding. Knows nothing of the rest.

mod codec;
mod color;
mod header;
mod pixels;

pub use codec::{decode, encode};
pub use header::{ImageFault, inspect, media_type};
pub use pixels::Pixels;
