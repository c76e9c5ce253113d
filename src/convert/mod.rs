//! Every mapping decision: places, order, frames, text and rules.
//! Knows nothing of file formats, salsa or the disk.

mod asset;
mod fields;
pub mod game;
mod grid;
pub mod layer;
mod look;
pub mod names;
mod node;
mod options;
pub mod place;
pub mod rules;
pub mod scene;
mod unit;

pub use asset::{AssetId, Frame, ScriptClass};
pub use grid::{Grid, frames};
pub use look::{Look, Use};
pub use node::layer_tree;
pub use options::{Bundle, Options, Sheets, Shipping, Target, TextSize};
pub use unit::Unit;
