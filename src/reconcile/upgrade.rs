//! Tells what this release generates differently from what the source changed, for a base that has no mark.
//!
//! Where only the release changed a property, a person's value for it stays and is no conflict. Such a base
//! says nothing of its sources, so the evidence is whether what the property is worked out from changed too.

use rustc_hash::FxHashMap;

use super::generated::{CONVENTIONS, group_in_name};
use super::plan::ObjectOf;
use crate::cocos::Document;
use crate::convert::scene::{BACKGROUND, PLACEHOLDER_LABEL, TEXT_LABEL};
use crate::merge::{self, Finding, UNKNOWN};

/// The differences between such a base and what we generate now, by object.
#[derive(Default)]
pub struct Upgrade(FxHashMap<u32, Vec<Finding>>);

impl Upgrade {
    pub fn between(base: &Document, ours: &Document, object_of: ObjectOf) -> Upgrade {
        let mut upgrade = Upgrade::default();
        for difference in merge::differences(base, ours, &CONVENTIONS) {
            if let Some(object) = object_of(&difference.lineage) {
                upgrade.0.entry(object).or_default().push(difference);
            }
        }
        upgrade
    }

    pub fn explains(&self, conflict: &Finding, object_of: ObjectOf) -> bool {
        if conflict.kept_because.is_some() {
            return false;
        }
        let Some(object) = object_of(&conflict.lineage) else {
            // Each container has a name of its own now.
            let [old, new] = [&conflict.base, &conflict.incoming].map(|name| group_in_name(name.trim_matches('"')));
            return conflict.property == "name" && old.is_some() && old == new;
        };
        let differences = self.0.get(&object).map_or(&[][..], Vec::as_slice);
        let subject = &conflict.lineage[0];
        // Somebody added the component before we did.
        if conflict.base == UNKNOWN {
            return is_new_component(conflict.property.split('.').next().unwrap_or(""));
        }
        let is_concerned = |difference: &&Finding| match &*conflict.local {
            "deleted" => difference.lineage.contains(subject),
            _ => difference.lineage[0] == *subject && difference.property == conflict.property,
        };
        let mut concerned = differences.iter().filter(is_concerned).peekable();
        concerned.peek().is_some() && concerned.all(|difference| is_from_release(difference, differences))
    }
}

fn is_new_component(class: &str) -> bool {
    matches!(class, "Button" | "Sprite" | "Widget" | "EditBox")
}

/// `all` are the differences in its object.
fn is_from_release(difference: &Finding, all: &[Finding]) -> bool {
    let Finding { node, property, base, incoming, .. } = difference;
    let changed = |ending: &str| all.iter().any(|other| other.node != BACKGROUND && other.property.ends_with(ending));
    let is_input = all.iter().any(|other| other.node == PLACEHOLDER_LABEL || other.property.starts_with("EditBox"));
    let same_box = !changed("contentSize.height");
    let same_letters = !changed("Label.fontSize") && !changed("Label.lineHeight");
    let field = property.rsplit('.').next().unwrap_or("");
    let is_style = ["ontSize", "lineHeight", "isBold", "styleFlags"].iter().any(|name| field.ends_with(name));
    let is_colour = field.ends_with("olor") || field == "opacity";
    match (&**node, field) {
        // A type of text that the engine shows as an input.
        _ if all.iter().any(|other| other.node == PLACEHOLDER_LABEL && other.property == "node") => {
            !matches!(field, "x" | "y" | "name" | "active" | "width" | "height" | "string") || node == TEXT_LABEL
        }
        _ if base == "absent" => is_new_component(property) && (is_input || property == "Button"),
        (_, "Button") => true,
        (_, "backgroundImage" | "background" | "spriteFrame" | "type") => is_input,
        _ if is_input && is_style => same_box,
        _ if is_input && is_colour => matches!(&**incoming, "#000000FF" | "#FFFFFFFF" | "255"),
        // Its place, and its scale in y as each version saves that.
        (TEXT_LABEL, "y" | "top" | "scaleY" | "8") => same_box && same_letters,
        (TEXT_LABEL, "cacheMode") => true,
        (TEXT_LABEL, "string") => base.replace("\\r\\n", " ").replace("\\n", " ") == *incoming,
        (BACKGROUND, "y" | "height" | "bottom") => same_box && same_letters && !changed("Label.string"),
        _ => false,
    }
}
