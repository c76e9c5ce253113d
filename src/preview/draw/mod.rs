//! The one renderer: a prefab as SVG, from its own files and metas.

mod assets;
mod label;
mod png;
mod property;
mod sprite;
mod svg;

use std::cell::Cell;
use std::collections::BTreeMap;

use assets::Assets;
pub use assets::{DrawingInputs, Texture};
pub use png::png;
use property::{color, flag, number, pair};
use svg::{Rect, Svg};

use crate::catalog::Catalog;
use crate::cocos::{Affine, Document, Instance, Value};

/// Levels of nodes, and of prefabs within prefabs.
const DEEPEST: usize = 120;
const DEEPEST_INSTANCE: usize = 8;
/// Prefabs that each hold many of the next would otherwise never end.
const MOST_INSTANCES: usize = 2_000;

pub struct Drawing {
    screen: [f64; 2],
    svg: Svg,
    pub inputs: DrawingInputs,
    /// The corners of each node on the screen, y down, by its `__id__`.
    pub corners: BTreeMap<usize, [[f64; 2]; 4]>,
}

/// What becomes of inactive nodes.
#[derive(Clone, Copy, PartialEq)]
pub enum Inactive {
    LeftOut,
    Drawn,
    /// There, but with `display="none"`.
    Marked,
}

/// The prefab's root stands at the centre of the screen.
pub fn draw(document: &Document, screen: [f64; 2], inactive: Inactive, catalog: &Catalog) -> Drawing {
    let mut painter =
        Painter { svg: Svg::default(), assets: Assets::new(catalog), inactive, corners: BTreeMap::new(), instances: 0 };
    let [x, y] = screen.map(|side| side / 2.0);
    painter.svg.open_group(Affine([1.0, 0.0, 0.0, 1.0, x, -y]), "");
    let above = Above { to_screen: Affine([1.0, 0.0, 0.0, -1.0, x, y]), opacity: 1.0, depth: 0 };
    if let Some(root) = document.root() {
        painter.node(&DrawnDocument::new(document, None), root, above);
    }
    painter.svg.close_group();
    Drawing { screen, svg: painter.svg, inputs: painter.assets.inputs, corners: painter.corners }
}

impl Drawing {
    /// `link` gives the address of each picture.
    pub fn to_svg(&self, link: impl Fn(&Texture) -> String) -> String {
        self.svg.finish(self.screen, self.inputs.textures.iter().map(|texture| (texture, link(texture))))
    }
}

struct Painter<'a> {
    svg: Svg,
    assets: Assets<'a>,
    inactive: Inactive,
    corners: BTreeMap<usize, [[f64; 2]; 4]>,
    instances: usize,
}

/// A document whose nodes are each drawn once, however they are linked.
struct DrawnDocument<'a> {
    document: &'a Document,
    met: Vec<Cell<bool>>,
    nesting: Option<Nesting<'a>>,
}

/// How a prefab comes to be drawn inside another.
struct Nesting<'a> {
    prefab: &'a str,
    outer: &'a DrawnDocument<'a>,
    /// A node of this tree, and a child of the outer one that was added under it.
    mounts: Vec<(usize, usize)>,
}

/// What a node inherits.
#[derive(Clone, Copy)]
struct Above {
    to_screen: Affine,
    opacity: f64,
    depth: usize,
}

/// A node as its components see it.
#[derive(Clone, Copy)]
struct Surface {
    size: [f64; 2],
    anchor: [f64; 2],
    /// Creator 1 and 2 keep the colour on the node.
    color: [u8; 3],
    opacity: f64,
}

impl<'a> DrawnDocument<'a> {
    fn new(document: &'a Document, nesting: Option<Nesting<'a>>) -> Self {
        DrawnDocument { document, met: vec![Cell::new(false); document.len()], nesting }
    }

    /// Innermost first.
    fn nestings(&self) -> impl Iterator<Item = &Nesting<'a>> {
        std::iter::successors(self.nesting.as_ref(), |nesting| nesting.outer.nesting.as_ref())
    }
}

impl Painter<'_> {
    fn node(&mut self, tree: &DrawnDocument, index: usize, above: Above) {
        let (document, node) = (tree.document, tree.document.at(index));
        if above.depth > DEEPEST || tree.met.get(index).is_none_or(|met| met.replace(true)) {
            return;
        }
        let instance = Instance::at(document, index);
        let active = document.is_active(index);
        if !active && self.inactive == Inactive::LeftOut {
            return;
        }
        let is_own = tree.nesting.is_none();
        let id = if is_own { format!(" data-node=\"{index}\"") } else { String::new() };
        let hiding = if !active && self.inactive == Inactive::Marked { " display=\"none\"" } else { "" };
        let place = if instance.is_some() { Affine::IDENTITY } else { Affine::of(node) };
        self.svg.open_group(place, &format!("{id}{hiding}"));
        let above = Above { to_screen: above.to_screen.around(place), depth: above.depth + 1, ..above };
        let (to_screen, area) = match instance {
            Some(instance) => self.instance(tree, &instance, above),
            None => (above.to_screen, self.content(tree, index, above)),
        };
        if is_own {
            self.corners.insert(index, area.corners().map(|[x, y]| to_screen.apply([x, -y])));
        }
        self.svg.close_group();
    }

    /// Draws the components and the children, and gives the node's own box.
    fn content(&mut self, tree: &DrawnDocument, index: usize, above: Above) -> Rect {
        let document = tree.document;
        let surface = Surface::of(document, index, above.opacity);
        let above = Above { opacity: surface.opacity, ..above };
        // Only Creator 1 saves an order, and draws those below zero behind their parent.
        let order = |child: &usize| number(document.at(*child), "localZOrder", 0.0) as i64;
        let mut children: Vec<_> = document.members(index, "_children").collect();
        children.sort_by_key(order);
        let (behind, before) = children.split_at(children.partition_point(|child| order(child) < 0));

        let enabled = |class| document.component(index, class).filter(|component| flag(component, "enabled", true));
        let is_rectangle = |mask| number(mask, "type", 0.0) == 0.0 && !flag(mask, "inverted", false);
        let is_masked = enabled("cc.Mask").is_some_and(is_rectangle);
        if is_masked {
            self.svg.open_clip(&surface.area().corners());
        }
        for &child in behind {
            self.node(tree, child, above);
        }
        if let Some(sprite) = enabled("cc.Sprite") {
            self.sprite(sprite, surface);
        }
        if let Some(label) = enabled("cc.Label") {
            self.label(label, enabled("cc.LabelOutline"), surface);
        }
        if let Some(edit_box) = enabled("cc.EditBox").filter(|edit_box| edit_box.property("fontColor").is_some()) {
            self.self_drawn_edit_box(edit_box, surface);
        }
        for &child in before {
            self.node(tree, child, above);
        }
        if let Some(Nesting { outer, mounts, .. }) = &tree.nesting {
            for &(host, child) in mounts {
                if host == index {
                    self.node(outer, child, above);
                }
            }
        }
        if is_masked {
            self.svg.close_group();
        }
        surface.area()
    }

    /// Gives the place and the box of the prefab's root. One that cannot be had is drawn as an outline.
    fn instance(&mut self, tree: &DrawnDocument, instance: &Instance, above: Above) -> (Affine, Rect) {
        self.instances += 1;
        let is_endless = tree.nestings().count() >= DEEPEST_INSTANCE
            || self.instances > MOST_INSTANCES
            || tree.nestings().any(|open| open.prefab == instance.prefab);
        let found = if is_endless { None } else { self.assets.prefab(instance.prefab) };
        let is_outline = found.is_none();
        let mut prefab = found.unwrap_or_else(|| instance.stand_in());
        let nesting = Nesting { prefab: instance.prefab, outer: tree, mounts: instance.apply_to(&mut prefab) };
        let root = prefab.root().unwrap_or(0);
        let place = Affine::of(prefab.at(root));

        let above = Above { to_screen: above.to_screen.around(place), ..above };
        self.svg.open_group(place, "");
        let area = self.content(&DrawnDocument::new(&prefab, Some(nesting)), root, above);
        if is_outline {
            self.svg.outline(area);
        }
        self.svg.close_group();
        (above.to_screen, area)
    }
}

impl Surface {
    fn of(document: &Document, index: usize, opacity_above: f64) -> Surface {
        let node = document.at(index);
        let [sized, faded] =
            ["cc.UITransform", "cc.UIOpacity"].map(|class| document.component(index, class).unwrap_or(node));
        let [red, green, blue, _] = color(node, "color").unwrap_or([255; 4]);
        Surface {
            size: pair(sized, "contentSize", ["width", "height"], 0.0),
            anchor: pair(sized, "anchorPoint", ["x", "y"], 0.5),
            color: [red, green, blue],
            opacity: opacity_above * (number(faded, "opacity", 255.0) / 255.0).clamp(0.0, 1.0),
        }
    }

    /// From the anchor, y down.
    fn area(self) -> Rect {
        let Surface { size: [width, height], anchor: [x, y], .. } = self;
        Rect { corner: [-x * width, (y - 1.0) * height], size: self.size }
    }

    /// Creator 3 keeps the colour on the component.
    fn colored_by(self, component: &Value, property: &str) -> Surface {
        color(component, property).map_or(self, |[red, green, blue, alpha]| Surface {
            color: [red, green, blue],
            opacity: self.opacity * f64::from(alpha) / 255.0,
            ..self
        })
    }
}
