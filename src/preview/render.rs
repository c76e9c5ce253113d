//! A layer, or any prefab or scene, as a picture that stands alone.

use std::path::Path;

use base64::Engine;
use base64::engine::general_purpose::STANDARD;

use super::draw::{self, Inactive, Texture};
use super::outputs::{catalog_of, read_prefab};
use crate::catalog::{Catalog, project_of};
use crate::cocos::{Document, Value};
use crate::diagnostic::{Code, Diagnostic, Result};
use crate::disk::{self, ProjectDir};
use crate::limits;
use crate::schedule::GameView;

/// A root whose sides are both this long stands for the screen.
const SMALLEST_SCREEN: f64 = 320.0;

pub struct Rendering {
    pub prefab: String,
    pub size: [f64; 2],
    /// With its images inside.
    pub svg: String,
    /// The uuids of the assets that are drawn as outlines.
    pub missing: Vec<String>,
}

pub fn render_layer(game: &GameView, layer: u32, inactive: Inactive) -> Result<Rendering> {
    let catalog = catalog_of(game);
    let (file, document) = read_prefab(&catalog, &game.ids, layer)?;
    Ok(render(file.path, &document, game.survey.project.screen, inactive, &catalog))
}

/// Assets are looked up in `project`, or else in the one that the file lies in.
pub fn render_file(path: &Path, project: Option<&Path>, inactive: Inactive) -> Result<Rendering> {
    let fault = |message: String| Diagnostic::new(Code::BadOutput, message).in_file(path.display());
    let bytes = disk::read_limited(path, limits::FILE_BYTES)
        .map_err(|error| Diagnostic::io("read it", path.display(), &error))?;
    let mut document =
        Document::parse_loosely(&bytes).map_err(|cause| Diagnostic { line: cause.line, ..fault(cause.cause) })?;
    let root = document.root().filter(|&root| root < document.len());
    let root = root.ok_or_else(|| fault("it is no prefab or scene, since it has no root node".into()))?;
    // Creator 2 saves a scene as inactive, and a prefab may wait to be shown.
    document.edit(root, |root| root.set("_active", true));

    let folder = project.map(Path::to_owned).or_else(|| project_of(path));
    let project = ProjectDir::new(&folder.unwrap_or_else(|| path.with_file_name("")));
    let catalog = Catalog::scanning(&project);
    let frame = frame_of(&document, root, inactive, &catalog);

    // A drawing has its root at the centre, so the root is hung under a node that moves the frame there.
    let [x, y] = frame.centre();
    let (position, children) = (object! { "x": -x, "y": y }, Value::list([Value::Link(root)]));
    let holder = document.push(object! { "__type__": "cc.Node", "_lpos": position, "_children": children });
    document.edit(0, |asset| asset.set("data", holder));
    Ok(render(path.display().to_string(), &document, frame.size(), inactive, &catalog))
}

fn render(prefab: String, document: &Document, size: [f64; 2], inactive: Inactive, catalog: &Catalog) -> Rendering {
    let drawing = draw::draw(document, size, inactive, catalog);
    let embed = |texture: &Texture| {
        let bytes = catalog.project.read(&texture.path).ok().flatten().map_or_else(Vec::new, |found| found.bytes);
        format!("data:{};base64,{}", super::image_type(&bytes), STANDARD.encode(&bytes))
    };
    let svg = drawing.to_svg(embed);
    Rendering { prefab, size, svg, missing: drawing.inputs.missing.into_iter().collect() }
}

/// What to show: the canvas, or a root that stands for the screen, or else every node.
fn frame_of(document: &Document, root: usize, inactive: Inactive, catalog: &Catalog) -> Extent {
    let mut corners = draw::draw(document, [0.0; 2], inactive, catalog).corners;
    if let Some((_, canvas)) = corners.iter().find(|(node, _)| document.component(**node, "cc.Canvas").is_some()) {
        return Extent::around(canvas);
    }
    if let Some(own) = corners.get(&root).map(Extent::around)
        && own.size().iter().all(|&side| side >= SMALLEST_SCREEN)
    {
        return own;
    }
    // A node with no size draws nothing, wherever it stands.
    corners.retain(|_, [first, _, opposite, _]| first != opposite);
    Extent::around(corners.values().flatten())
}

/// An upright rectangle, y down.
struct Extent {
    least: [f64; 2],
    most: [f64; 2],
}

impl Extent {
    fn around<'a>(points: impl IntoIterator<Item = &'a [f64; 2]>) -> Extent {
        let mut points = points.into_iter();
        let first = points.next().copied().unwrap_or_default();
        let (mut least, mut most) = (first, first);
        for &[x, y] in points {
            least = [least[0].min(x), least[1].min(y)];
            most = [most[0].max(x), most[1].max(y)];
        }
        Extent { least, most }
    }

    fn centre(&self) -> [f64; 2] {
        [0, 1].map(|axis| (self.least[axis] + self.most[axis]) / 2.0)
    }

    /// In whole pixels.
    fn size(&self) -> [f64; 2] {
        [0, 1].map(|axis| (self.most[axis] - self.least[axis]).round().max(1.0))
    }
}
