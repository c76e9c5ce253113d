//! JSON and XML into one typed model, and the drift between them.
//! Knows nothing of Cocos, salsa or the disk.

pub mod audit;
pub mod drift;
mod field;
pub mod files;
pub mod json;
mod model;
mod object;
pub mod overlay;
mod scalar;
pub mod xml;

pub use field::FieldValue;
pub use model::{GameText, Group, Image, Layer, Project, Sound, Table};
pub use object::{Insets, Object, ObjectType};

use crate::diagnostic::{Code, Diagnostic, Result};
use crate::text::{self, Undecodable};

fn decode(bytes: &[u8]) -> Result<std::borrow::Cow<'_, str>> {
    text::decode(bytes).map_err(|fault| Diagnostic::new(Code::BadSource, Undecodable::CAUSE).at_line(fault.line))
}
