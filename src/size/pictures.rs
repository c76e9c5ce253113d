//! The pictures that ship, with the cells of one image taken together, and whether anything names them.

use memchr::memmem;
use serde::{Deserialize, Serialize};

use super::stock::{Role, Selection, Stock};
use super::{LoadStage, parent};

#[derive(Debug, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct PictureSize {
    /// The file, or the folder of an image's cells.
    pub path: String,
    /// The legacy id, for a picture of a game.
    pub image: Option<u32>,
    #[cfg_attr(test, ts(type = "number"))]
    pub bytes: u64,
    pub stage: LoadStage,
    /// Whether a scene, prefab, clip or font shows it, or TypeScript has its typed id. A script may still choose
    /// any other by its number or path.
    pub named: bool,
}

/// What Game.prefab says of its images. It lists them all, and so names none.
#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct ImageTable {
    image_ids: Vec<u32>,
    frame_counts: Vec<usize>,
    #[serde(default)]
    frames: Vec<Option<FrameLink>>,
    /// In place of `frames`, in a bundle.
    #[serde(default)]
    frame_uuids: Vec<String>,
}

#[derive(Deserialize)]
struct FrameLink {
    #[serde(rename = "__uuid__")]
    uuid: String,
}

impl ImageTable {
    pub fn in_prefab(text: &[u8]) -> Option<ImageTable> {
        memmem::find(text, b"\"frameCounts\"")?;
        let elements: Vec<serde_json::Value> = serde_json::from_slice(text).ok()?;
        elements.iter().find_map(|element| ImageTable::deserialize(element).ok())
    }

    /// Each image's id, and the files that hold its pixels.
    fn images(&self, stock: &Stock) -> Vec<(u32, Selection)> {
        let held = self.frames.iter().map(|link| link.as_ref().map_or("", |link| &link.uuid));
        let mut frames = held.chain(self.frame_uuids.iter().map(String::as_str));
        let mut images = Vec::new();
        for (&id, &count) in self.image_ids.iter().zip(&self.frame_counts) {
            images.push((id, frames.by_ref().take(count).flat_map(|uuid| pictures_behind(uuid, stock)).collect()));
        }
        images
    }
}

/// The ids in `Images.coin_11`.
pub fn typed_images(script: &[u8]) -> Vec<u32> {
    let text = String::from_utf8_lossy(script);
    let id_of = |rest: &str| {
        let name = rest.split(|c: char| !c.is_alphanumeric() && c != '_').next()?;
        name.rsplit_once('_')?.1.parse().ok()
    };
    text.split("Images.").skip(1).filter_map(id_of).collect()
}

/// `stages` has an entry for each asset, which is `None` if it does not ship.
pub fn sizes(stock: &Stock, stages: &[Option<LoadStage>]) -> Vec<PictureSize> {
    let (mut shown, mut typed) = (Selection::new(), Vec::new());
    for asset in &stock.assets {
        typed.extend(&asset.typed_images);
        if asset.image_table.is_none() && !matches!(asset.role, Role::Picture | Role::Sheet) {
            shown.extend(asset.needs.iter().flat_map(|uuid| pictures_behind(uuid, stock)));
        }
    }
    let size_of = |image: Option<u32>, files: &Selection| {
        let first = &stock.assets[*files.first()?].path;
        Some(PictureSize {
            path: if files.len() == 1 { first.clone() } else { parent(first).to_owned() },
            image,
            bytes: stock.tally(files).total,
            stage: files.iter().filter_map(|&file| stages[file]).min()?,
            named: !files.is_disjoint(&shown) || image.is_some_and(|id| typed.contains(&id)),
        })
    };

    let mut loose: Selection = (0..stock.assets.len()).filter(|&at| stock.assets[at].role == Role::Picture).collect();
    let mut sizes = Vec::new();
    for table in stock.assets.iter().filter_map(|asset| asset.image_table.as_ref()) {
        for (id, mut files) in table.images(stock) {
            files.retain(|file| loose.remove(file));
            sizes.extend(size_of(Some(id), &files));
        }
    }
    sizes.extend(loose.into_iter().filter_map(|file| size_of(None, &Selection::from([file]))));
    sizes.sort_by(|a, b| b.bytes.cmp(&a.bytes).then_with(|| a.path.cmp(&b.path)));
    sizes
}

/// The picture with this uuid, or the one that a sheet with this uuid cuts up.
fn pictures_behind(uuid: &str, stock: &Stock) -> Vec<usize> {
    let Some(at) = stock.find(uuid) else { return Vec::new() };
    let mut files = vec![at];
    if stock.assets[at].role == Role::Sheet {
        files.extend(stock.assets[at].needs.iter().filter_map(|uuid| stock.find(uuid)));
    }
    files.retain(|&file| stock.assets[file].role == Role::Picture);
    files
}
