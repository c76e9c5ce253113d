//! Resolves anchors and parents into each object's top-left corner on the screen.

use std::sync::Arc;

use rustc_hash::{FxHashMap, FxHashSet};

use super::Game;
use crate::diagnostic::{Code, Diagnostic};
use crate::gameabc::Object;
use crate::limits;

/// For the objects of one layer, whose anchors may lead into others.
pub struct Anchors<'g, 'a> {
    game: &'g Game<'a>,
    own: &'g FxHashSet<u32>,
    /// The corners of objects with an origin. The rest stand at their `Left` and `Top`.
    anchored: FxHashMap<u32, [f64; 2]>,
    foreign: usize,
    pub warnings: Vec<Diagnostic>,
}

impl<'g, 'a> Anchors<'g, 'a> {
    pub fn new(game: &'g Game<'a>, own: &'g FxHashSet<u32>) -> Self {
        Anchors { game, own, anchored: FxHashMap::default(), foreign: 0, warnings: Vec::new() }
    }

    /// A parent adds its own corner, one level deep.
    pub fn corner(&mut self, object: &Arc<Object>) -> [f64; 2] {
        for (field, id) in [("OriginID", object.origin), ("Parent", object.parent)] {
            if id != 0 && self.find(id).is_none() {
                let message = format!("has {field} {id}, which does not exist and is ignored");
                self.warnings.push(object.warning(Code::Dangling, message));
            }
        }
        if object.origin != 0 && (object.origin_point.is_unknown() || object.own_point.is_unknown()) {
            let message = "has an OriginPos or SelfPos other than 1 to 5 or 9; the top left is used";
            self.warnings.push(object.warning(Code::UnknownValue, message));
        }
        let own = self.anchor(object);
        let parent = self.find(object.parent).map_or([0.0; 2], |parent| self.anchor(&parent));
        [own[0] + parent[0], own[1] + parent[1]]
    }

    pub fn within_limit(&self) -> Result<(), String> {
        limits::within(
            self.foreign,
            limits::FOREIGN_ANCHORS,
            "anchored objects of other layers that its anchors lead through",
        )
    }

    fn find(&self, id: u32) -> Option<Arc<Object>> {
        if id == 0 { None } else { self.game.object(id) }
    }

    /// A loop, since chains of anchors may be far longer than the stack is deep.
    fn anchor(&mut self, start: &Arc<Object>) -> [f64; 2] {
        let mut chain: Vec<(Arc<Object>, Arc<Object>)> = Vec::new();
        let mut next = start.clone();
        while !self.anchored.contains_key(&next.id)
            && let Some(origin) = self.find(next.origin)
        {
            self.anchored.insert(next.id, [next.left, next.top]);
            self.foreign += usize::from(!self.own.contains(&next.id));
            chain.push((std::mem::replace(&mut next, origin.clone()), origin));
        }
        if let Some(cycle_start) = chain.iter().position(|(object, _)| object.id == next.id) {
            for (object, origin) in chain.drain(cycle_start..) {
                let message = format!("is anchored to itself through object {}; its Left and Top are used", origin.id);
                self.warnings.push(object.warning(Code::AnchorCycle, message));
            }
        }
        for (object, origin) in chain.into_iter().rev() {
            let corner = self.known_corner(&origin);
            let (to, from) = (object.origin_point.within(&origin), object.own_point.within(&object));
            self.anchored.insert(object.id, [0, 1].map(|i| corner[i] + to[i] + object.offset[i] - from[i]));
        }
        self.known_corner(start)
    }

    fn known_corner(&self, object: &Object) -> [f64; 2] {
        self.anchored.get(&object.id).copied().unwrap_or([object.left, object.top])
    }
}
