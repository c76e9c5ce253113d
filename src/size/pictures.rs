//! The pictures that ship, with the cells of one image taken together, and whether anything names them.

use memchr::memmem;
use serde::Serialize;

use super::stock::{Role, Selection, Stock};
use super::{LoadStage, parent};
use crate::cocos::{self, Unreadable, Value};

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
pub struct ImageTable {
    /// Each image's id and the uuids of its frames.
    images: Vec<(u32, Vec<String>)>,
}

impl ImageTable {
    pub fn in_prefab(text: &[u8]) -> Result<Option<ImageTable>, Unreadable> {
        if memmem::find(text, b"\"frameCounts\"").is_none() {
            return Ok(None);
        }
        let prefab = cocos::read_json(text)?;
        let Some(game) = prefab.items().iter().find(|element| element.get("imageIds").is_some()) else {
            return Ok(None);
        };
        let list = |key| game.get(key).map_or(&[][..], Value::items).iter();
        let numbers = |key| list(key).map(|item| item.number().unwrap_or(0.0) as u32);
        // A bundle has `frameUuids` in place of `frames`.
        let held = list("frames").map(|link| link.text_at("__uuid__"));
        let mut frames = held.chain(list("frameUuids").map(Value::text));
        let mut images = Vec::new();
        for (id, count) in numbers("imageIds").zip(numbers("frameCounts")) {
            images.push((id, frames.by_ref().take(count as usize).flatten().map(String::from).collect()));
        }
        Ok(Some(ImageTable { images }))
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
        for (id, frames) in &table.images {
            let mut files: Selection = frames.iter().flat_map(|uuid| pictures_behind(uuid, stock)).collect();
            files.retain(|file| loose.remove(file));
            sizes.extend(size_of(Some(*id), &files));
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
