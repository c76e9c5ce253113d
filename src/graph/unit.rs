//! Units of work, and the key of each: a hash of all that its outputs depend on.

use std::collections::BTreeSet;
use std::sync::Arc;

use super::{Db, Inputs, model, ok, views};
use crate::cocos::{AtlasIds, Sheets};
use crate::convert::scene::Fit;
use crate::convert::{Unit, Use};
use crate::diagnostic::{Diagnostic, Result};
use crate::gameabc::{Project, files};
use crate::hash::Hash;

pub struct Survey {
    pub project: Project,
    pub has_export: bool,
    /// Sorted.
    pub units: Vec<(Unit, Hash)>,
    pub atlas_ids: Arc<AtlasIds>,
    pub diagnostics: Vec<Diagnostic>,
}

pub(super) fn survey(db: &dyn Db, inputs: Inputs) -> Result<Survey> {
    let project = ok(model::project(db, inputs))?.clone();
    let (stems, diagnostics) = (ok(views::stems(db, inputs))?, ok(views::findings(db, inputs))?.clone());
    let (media, runtime) = (ok(views::media(db, inputs))?, inputs.config(db).target.has_runtime());
    let saved = model::saved_layer_files(db, inputs).keys().copied();
    let layers: BTreeSet<u32> = stems.iter().map(|&(id, _)| id).chain(saved).collect();

    let units = [Unit::Folders, Unit::Support, Unit::Texts]
        .into_iter()
        .chain(media.sounds.keys().copied().map(Unit::Sound))
        .chain(media.grids.keys().copied().map(Unit::Image))
        .chain([Unit::Names, Unit::Game])
        .chain(layers.into_iter().map(Unit::Layer))
        .chain([Unit::Scene])
        .filter(|unit| runtime || !matches!(unit, Unit::Texts | Unit::Names | Unit::Game));
    Ok(Survey {
        units: units.map(|unit| Ok((unit, *ok(key(db, inputs, unit))?))).collect::<Result<_>>()?,
        atlas_ids: ok(views::atlas_ids(db, inputs))?.clone(),
        has_export: model::has_export(db, inputs),
        project,
        diagnostics,
    })
}

/// The target, the game's ids and its folder bear on every unit, and are added by the caller.
#[salsa::tracked]
fn key(db: &dyn Db, inputs: Inputs, unit: Unit) -> Result<Hash> {
    let (project, media) = (ok(model::project(db, inputs))?, ok(views::media(db, inputs))?);
    let identity = |file: Option<super::File>| file.map(|file| (file.path(db), file.hash(db)));
    Ok(match unit {
        Unit::Folders => Hash::of(&folders(db, inputs)?),
        Unit::Support => Hash::default(),
        Unit::Texts => Hash::of(&ok(views::texts(db, inputs))?.records),
        Unit::Sound(id) => Hash::of(&identity(media.sound_files.get(&id).copied())),
        Unit::Image(id) => {
            let uses = ok(views::image_uses(db, inputs))?.get(&id);
            let record = ok(model::images(db, inputs))?.get(id);
            Hash::of(&(record, uses, identity(media.image_files.get(&id).copied()), project.fps))
        }
        Unit::Names => Hash::of(&(ok(views::name_tables(db, inputs))?, identity(inputs.file(db, files::SAVED_IMAGES)))),
        Unit::Game => Hash::of(&(project, inputs.config(db).options.first_frame, &media.grids, &media.sounds)),
        // The save counts by its hash, so that a new process need not parse the ones that did not change.
        Unit::Layer(id) => {
            let saves = model::saved_layer_files(db, inputs);
            let save = (identity(saves.get(&id).copied()), saves.is_empty(), model::prefers_saves(db, inputs));
            Hash::of(&(ok(views::view(db, inputs, id))?, save, ok(exported_key(db, inputs, id))?))
        }
        Unit::Scene => {
            Hash::of(&(project.screen, Fit::of(&inputs.config(db).options.rules), ok(views::stems(db, inputs))?))
        }
    })
}

/// Drift is judged against exported objects, of which rules and saves may hide some from the view.
#[salsa::tracked]
fn exported_key(db: &dyn Db, inputs: Inputs, id: u32) -> Result<Option<Hash>> {
    if !model::prefers_saves(db, inputs) && inputs.config(db).options.rules.is_empty() {
        return Ok(None);
    }
    let (layers, objects) = (model::exported_layers(db, inputs)?, model::exported_objects(db, inputs)?);
    Ok(layers
        .get(id)
        .map(|layer| Hash::of(&(layer, layer.objects.iter().map(|&id| objects.get(id)).collect::<Vec<_>>()))))
}

/// The folders that something goes into. The first is the game's own.
pub(super) fn folders(db: &dyn Db, inputs: Inputs) -> Result<Vec<&'static str>> {
    let (config, media) = (inputs.config(db), ok(views::media(db, inputs))?);
    let uses = ok(views::image_uses(db, inputs))?;
    let used = |wanted: fn(&Use) -> bool| uses.values().flatten().any(wanted);
    let optional = [
        ("animations", used(|purpose| matches!(purpose, Use::Clip { .. }))),
        ("atlases", config.sheets == Sheets::Atlas && media.grids.values().any(|grid| grid.count > 1)),
        ("fonts", used(|purpose| *purpose == Use::Font)),
        ("runtime", config.target.has_runtime()),
        ("sounds", !media.sounds.is_empty()),
        ("texts", config.target.has_runtime()),
    ];
    let needed = optional.into_iter().filter_map(|(folder, needed)| needed.then_some(folder));
    Ok(["", "common", "images", "prefabs", "scenes"].into_iter().chain(needed).collect())
}
