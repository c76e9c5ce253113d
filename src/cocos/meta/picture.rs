//! The import settings that follow from what a picture is.

use crate::cocos::{Value, ids};

const PACKABLE: &str = "packable";
const FIX_FRINGE: &str = "fixAlphaTransparencyArtifacts";

/// Whether a picture may go into an atlas. An atlas is a PNG, which would make a JPEG several times
/// larger, and backdrops would spread the rest over more pages.
pub fn is_packable(ending: &str, [width, height]: [u32; 2]) -> bool {
    const LARGEST_SIDE: u32 = 512;
    ending != "jpg" && width.max(height) <= LARGEST_SIDE
}

/// Of a frame, or of a texture before Creator 3.
pub fn size_in(settings: &Value) -> [u32; 2] {
    ["width", "height"].map(|key| settings.get(key).and_then(Value::number).unwrap_or(0.0) as u32)
}

/// When the picture changes, so do those of these settings that were still ours for the `old` one.
pub fn follow(merged: &mut Value, old: &Value, fresh: &Value) {
    let was_jpeg = old.get("files").is_some_and(|files| files.items().contains(&".jpg".into()));
    let packing: &[&str] = if old.get("userData").is_some() { &["subMetas", ids::FRAME, "userData"] } else { &[] };
    if let Some(settings) = part(old, packing) {
        let ours = is_packable(if was_jpeg { "jpg" } else { "png" }, size_in(settings));
        if settings.get(PACKABLE) == Some(&ours.into()) {
            take(merged, fresh, packing, PACKABLE);
        }
    }
    if old.get("userData").is_some_and(|settings| settings.get(FIX_FRINGE) == settings.get("hasAlpha")) {
        take(merged, fresh, &["userData"], FIX_FRINGE);
    }
}

fn part<'a>(meta: &'a Value, path: &[&str]) -> Option<&'a Value> {
    path.iter().try_fold(meta, |part, key| part.get(key))
}

fn take(merged: &mut Value, fresh: &Value, path: &[&str], key: &'static str) {
    let settings = path.iter().try_fold(merged, |part, key| part.get_mut(key));
    if let (Some(settings), Some(value)) = (settings, part(fresh, path).and_then(|fresh| fresh.get(key))) {
        settings.set(key, value.clone());
    }
}
