//! Creator's files: writing them in each version's dialect, and reading them.
//! Knows nothing of gameabc, salsa or the disk.

#[macro_use]
mod value;

mod animation;
mod asset;
pub mod builder;
mod builtin;
mod dialect;
mod document;
mod font;
mod ids;
mod instance;
pub mod meta;
mod plist;
pub mod project;
mod references;
pub mod runtime;
mod structure;
pub mod transform;

pub use crate::convert::{Sheets, Target};
pub use animation::clip;
pub use asset::{Asset, Content, Kind, Output};
pub use builtin::builtin_name;
pub use dialect::{prefab, scene};
pub use document::{Document, Unreadable};
pub use font::font;
pub use ids::{Ids, frame_name};
pub use instance::Instance;
pub use plist::{AtlasIds, atlas};
pub use references::{References, declared_uuids, file_ids};
pub use structure::FlawKind;
pub use transform::Affine;
pub use value::Value;
