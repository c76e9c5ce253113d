//! Decoding, slicing and encoding. Knows nothing of the rest.

mod codec;
mod pixels;

pub use codec::{ImageFault, ImageKind, decode, encode, inspect};
pub use pixels::Pixels;
