//! Queries that project the model onto each layer and image. An equal result stops the wave.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

use super::{Db, File, Inputs, model, ok};
use crate::cocos::{AtlasIds, Sheets};
use crate::convert::layer::{self, Game, View};
use crate::convert::names::{self, Name, NameTable, Section};
use crate::convert::place::Places;
use crate::convert::{Grid, Use, frames, rules};
use crate::diagnostic::{Code, Diagnostic, Result};
use crate::gameabc::files::{self, Part};
use crate::gameabc::{GameText, Table, audit};
use crate::image::Pixels;
use crate::limits;

/// The images and sounds whose files are there.
#[derive(Default, PartialEq)]
pub struct Media {
    pub grids: BTreeMap<u32, Grid>,
    pub image_files: BTreeMap<u32, File>,
    pub sounds: BTreeMap<u32, String>,
    pub sound_files: BTreeMap<u32, File>,
    pub warnings: Vec<Diagnostic>,
}

#[salsa::tracked]
pub fn media(db: &dyn Db, inputs: Inputs) -> Result<Media> {
    let mut media = Media::default();
    let mut find = |part: Part, noun: &str, id: u32, folder, name: &str| {
        let refusal =
            || Diagnostic::new(Code::UnsafePath, format!("{noun} {id} names \"{name}\", which is outside {folder}/"));
        let path = files::media_path(folder, name).ok_or_else(|| refusal().in_file(part.path()))?;
        let file = inputs.file(db, &path);
        if file.is_none() {
            media
                .warnings
                .push(Diagnostic::new(Code::MissingFile, format!("the file of {noun} {id} is missing")).in_file(path));
        }
        Ok(file)
    };
    let (mut cells, mut pixels) = (0, 0_u64);
    for image in ok(model::images(db, inputs))?.values() {
        let grid = Grid::of(image);
        cells += u64::from(grid.count);
        pixels = pixels.saturating_add(grid.source_size().map(u64::from).iter().product());
        within_limits(&grid, cells, pixels).map_err(|fault| fault.in_file(Part::Image.path()))?;
        if let Some(file) = find(Part::Image, "image", image.id, files::IMAGE_FOLDER, &image.file)? {
            media.grids.insert(image.id, grid);
            media.image_files.insert(image.id, file);
        }
    }
    for sound in model::sounds(db, inputs)?.values() {
        if let Some(file) = find(Part::Voice, "sound", sound.id, files::SOUND_FOLDER, &sound.file)? {
            media.sounds.insert(sound.id, sound.file.trim().replace('\\', "/"));
            media.sound_files.insert(sound.id, file);
        }
    }
    for (id, Grid { cell: [width, height], .. }) in media.grids.extract_if(.., |_, grid| grid.cell.contains(&0)) {
        let message = format!("image {id} has frames of {width} x {height}, so nothing of it shows");
        media.warnings.push(Diagnostic::new(Code::OddSize, message).in_file(Part::Image.path()));
    }
    Ok(media)
}

fn within_limits(grid: &Grid, cells_so_far: u64, pixels_so_far: u64) -> Result<()> {
    let Grid { image, count, .. } = *grid;
    let message = if count > limits::CELLS_PER_IMAGE {
        format!("image {image} has {count} cells; the limit is {}", limits::CELLS_PER_IMAGE)
    } else if cells_so_far > limits::CELLS_PER_GAME {
        format!("with image {image} the game is past the limit of {} cells", limits::CELLS_PER_GAME)
    } else if !Pixels::fits(grid.source_size()) {
        format!("image {image} {}", crate::emit::picture::too_large(grid.source_size()))
    } else if pixels_so_far > limits::PIXELS_PER_GAME {
        format!("with image {image} the game is past the limit of {} pixels", limits::PIXELS_PER_GAME)
    } else {
        return Ok(());
    };
    Err(Diagnostic::new(Code::Limit, message))
}

#[salsa::tracked]
fn places(db: &dyn Db, inputs: Inputs) -> Result<Places> {
    Ok(Places::resolve(ok(model::objects(db, inputs))?))
}

#[salsa::tracked]
pub fn texts(db: &dyn Db, inputs: Inputs) -> Result<Arc<Table<GameText>>> {
    model::texts(db, inputs)
}

/// The layers that get a prefab, in drawing order, each with its file's stem.
#[salsa::tracked]
pub fn stems(db: &dyn Db, inputs: Inputs) -> Result<Vec<(u32, String)>> {
    let (layers, rules) = (ok(model::layers(db, inputs))?, &inputs.config(db).options.rules);
    let refusal = |cause| Diagnostic::new(Code::Limit, cause).in_file(Part::Layer.path());
    limits::within(layers.records.len(), limits::LAYERS, "layers").map_err(refusal)?;
    for layer in layers.values() {
        let within = limits::within(layer.objects.len(), limits::OBJECTS_PER_LAYER, "objects");
        within.map_err(|cause| refusal(format!("layer {} is too large: {cause}", layer.id)))?;
    }
    Ok(layers
        .values()
        .filter(|layer| !rules::skips_layer(rules, layer.id))
        .map(|layer| (layer.id, layer::stem(layer)))
        .collect())
}

/// `None` for a layer that gets no prefab.
#[salsa::tracked]
pub fn view(db: &dyn Db, inputs: Inputs, id: u32) -> Result<Option<View>> {
    let (media, options) = (ok(media(db, inputs))?, &inputs.config(db).options);
    let game = Game {
        screen: ok(model::project(db, inputs))?.screen,
        objects: ok(model::objects(db, inputs))?,
        places: ok(places(db, inputs))?,
        grids: &media.grids,
        sounds: &media.sounds,
        texts: ok(texts(db, inputs))?,
        options,
    };
    let layer = ok(model::layers(db, inputs))?.get(id).filter(|_| !rules::skips_layer(&options.rules, id));
    Ok(layer.map(|layer| View::of(layer, &game)))
}

pub fn all_views(db: &dyn Db, inputs: Inputs) -> Result<Vec<&View>> {
    ok(stems(db, inputs))?
        .iter()
        .filter_map(|&(id, _)| ok(view(db, inputs, id)).map(Option::as_ref).transpose())
        .collect()
}

#[salsa::tracked]
pub fn image_uses(db: &dyn Db, inputs: Inputs) -> Result<BTreeMap<u32, BTreeSet<Use>>> {
    let mut uses: BTreeMap<u32, BTreeSet<Use>> = BTreeMap::new();
    for (image, purpose) in all_views(db, inputs)?.into_iter().flat_map(View::image_uses) {
        uses.entry(image).or_default().insert(purpose);
    }
    Ok(uses)
}

#[salsa::tracked]
pub fn atlas_ids(db: &dyn Db, inputs: Inputs) -> Result<Arc<AtlasIds>> {
    let mut ids = AtlasIds::default();
    if inputs.config(db).sheets == Sheets::Atlas {
        let uses = ok(image_uses(db, inputs))?;
        for grid in ok(media(db, inputs))?.grids.values().filter(|grid| grid.count > 1) {
            ids.add(&frames(grid, uses.get(&grid.image)));
        }
    }
    Ok(Arc::new(ids))
}

/// Its objects, and their groups.
#[salsa::tracked]
fn layer_names(db: &dyn Db, inputs: Inputs, id: u32) -> Result<(Vec<Name>, BTreeSet<u32>)> {
    let objects = || Ok(ok(view(db, inputs, id))?.iter().flat_map(|view| &view.placed).map(|placed| &placed.object));
    let mut named: Vec<_> = objects()?.map(|object| names::name(&object.name, "object", object.id)).collect();
    named.sort_by_key(|&(_, id)| id);
    Ok((named, objects()?.map(|object| object.group).filter(|&group| group != 0).collect()))
}

/// Images go by their id alone where their saved names cannot be read.
#[salsa::tracked]
pub fn name_tables(db: &dyn Db, inputs: Inputs) -> Result<Vec<NameTable>> {
    let (stems, layers, media) = (ok(stems(db, inputs))?, ok(model::layers(db, inputs))?, ok(media(db, inputs))?);
    let saved = inputs.file(db, files::SAVED_IMAGES).and_then(|file| model::saved_images(db, file).as_ref().ok());
    let image_name = |id| saved.and_then(|saved| saved.get(&id)).map_or("", |image| &image.name);
    let (mut sections, mut groups, mut named) = (Vec::new(), BTreeSet::new(), rustc_hash::FxHashSet::default());
    for &(id, _) in stems {
        let (names, own_groups) = ok(layer_names(db, inputs, id))?;
        let names = names.iter().filter(|(_, object)| named.insert(*object)).cloned().collect();
        sections.push(Section { heading: Some(format!("layer {id}")), names });
        groups.extend(own_groups.iter().copied());
    }
    let layers = stems.iter().filter_map(|&(id, _)| layers.get(id));
    Ok(vec![
        NameTable::flat("Layers", layers.map(|layer| names::name(&layer.name, "layer", layer.id))),
        NameTable { title: "Objects", sections },
        NameTable::flat("Groups", groups.into_iter().map(|id| names::name("", "group", id))),
        NameTable::flat("Images", media.grids.keys().map(|&id| names::name(image_name(id), "image", id))),
        NameTable::flat("Sounds", media.sounds.keys().map(|&id| names::name("", "sound", id))),
    ])
}

/// What is amiss with the game as a whole, rather than with one output.
#[salsa::tracked]
pub fn findings(db: &dyn Db, inputs: Inputs) -> Result<Vec<Diagnostic>> {
    let (layers, objects) = (ok(model::layers(db, inputs))?, ok(model::objects(db, inputs))?);
    let (groups, exported) = (model::groups(db, inputs)?, model::exported_objects(db, inputs)?);
    let mut found = audit::layer_lists(layers, objects);
    found.extend(audit::group_lists(&groups, &exported));
    found.extend(audit::repeated_ids(layers, Part::Layer).chain(audit::repeated_ids(objects, Part::Object)));
    found.extend(
        audit::repeated_ids(&groups, Part::GroupList)
            .chain(audit::repeated_ids(ok(model::images(db, inputs))?, Part::Image)),
    );
    found.extend(audit::repeated_ids(&*model::sounds(db, inputs)?, Part::Voice));
    found.extend(ok(media(db, inputs))?.warnings.iter().chain(&ok(places(db, inputs))?.warnings).cloned());
    let drawn = layers
        .records
        .values()
        .flat_map(|layer| layer.objects.iter().filter_map(|&id| Some((&**objects.get(id)?, layer.id))));
    found.extend(rules::unmatched(&inputs.config(db).options.rules, drawn));
    found.extend(model::project_save(db, inputs).err());
    Ok(found)
}
