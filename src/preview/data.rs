//! What the page is told. `page/types.d.ts` mirrors it.

use std::sync::Arc;

use serde::Serialize;

use crate::diagnostic::{Diagnostic, Severity};
use crate::merge::Edit;
use crate::{Target, inspect};

/// Loaded at once. All else is loaded when it is looked at.
#[derive(Serialize)]
pub struct Overview<'a> {
    /// Set where a server will tell of changes.
    pub live: bool,
    /// How many files a build would change.
    pub stale: usize,
    pub problems: Vec<Problem<'a>>,
    pub games: &'a [Game],
}

#[derive(Serialize)]
pub struct Problem<'a> {
    pub severity: Severity,
    pub game: usize,
    #[serde(flatten)]
    pub diagnostic: &'a Diagnostic,
}

#[derive(Serialize)]
pub struct Game {
    pub name: String,
    pub target: Target,
    pub screen: [f64; 2],
    pub layers: Vec<Arc<Layer>>,
    pub sheets: Vec<Sheet>,
    pub sounds: usize,
    pub scene_edits: Vec<Edit>,
}

#[derive(Serialize)]
pub struct Layer {
    pub id: u32,
    pub name: String,
    pub prefab: Option<String>,
    /// The scripts that hold its SVG and its [`Details`].
    pub picture: Option<String>,
    pub details: Option<String>,
    /// Why they are absent.
    pub fault: Option<String>,
    pub objects: Vec<Object>,
    pub edits: Vec<Edit>,
}

#[derive(Serialize)]
pub struct Object {
    pub id: u32,
    pub name: String,
    pub kind: Kind,
    pub group: u32,
    pub text: String,
    pub image: u32,
    /// From 0. Absent where it uses the whole sheet.
    pub cell: Option<u32>,
    pub clickable: bool,
    pub carried: Vec<Carried>,
}

#[derive(Clone, Copy, Serialize)]
#[serde(rename_all = "kebab-case")]
pub enum Kind {
    Sprite,
    NineSlice,
    Digits,
    Progress,
    Animation,
    Label,
    Input,
    Empty,
}

/// What Cocos has no component for.
#[derive(Clone, Copy, Serialize)]
#[serde(rename_all = "kebab-case")]
pub enum Carried {
    Timer,
    Anchor,
    Velocity,
    Tags,
    Data,
    Layout,
}

#[derive(Serialize)]
pub struct Sheet {
    pub id: u32,
    pub name: String,
    pub file: String,
    /// Absent where the file is.
    pub link: Option<String>,
    pub cell: [u32; 2],
    pub columns: u32,
    pub count: u32,
}

#[derive(Serialize)]
pub struct Details {
    pub nodes: Vec<Node>,
    /// Each object's id, with its fields under their legacy names.
    pub legacy: Vec<(u32, Vec<(&'static str, String)>)>,
}

#[derive(Serialize)]
pub struct Node {
    #[serde(flatten)]
    pub node: inspect::Node,
    pub object: Option<u32>,
    /// It is a text, a background or the like that was generated for the object above it.
    pub is_part: bool,
    pub corners: Option<[[f64; 2]; 4]>,
}
