//! Makes a unit's assets. This is no query, so that pixels and documents stay out of the memos.

use super::{Graph, Unit, model, ok, unit, views};
use crate::cocos::{self, Asset, Content, Kind, Output, Sheets, project, runtime};
use crate::convert::scene::Fit;
use crate::convert::{self, AssetId, game};
use crate::diagnostic::{Diagnostic, Result};
use crate::emit::picture;
use crate::gameabc::{drift, files};

/// With an error among its diagnostics, its assets are only good where there are none yet.
#[derive(Default)]
pub struct Rendered {
    pub assets: Vec<Asset>,
    pub diagnostics: Vec<Diagnostic>,
}

impl Graph {
    pub fn render(&self, unit: Unit, output: Output) -> Rendered {
        let mut diagnostics = Vec::new();
        let assets = self.assets(unit, output, &mut diagnostics).unwrap_or_else(|fault| {
            diagnostics.push(fault);
            Vec::new()
        });
        Rendered { assets, diagnostics }
    }

    fn assets(&self, unit: Unit, output: Output, diagnostics: &mut Vec<Diagnostic>) -> Result<Vec<Asset>> {
        let (db, inputs) = (&self.db, self.inputs);
        let (project, media) = (ok(model::project(db, inputs))?, ok(views::media(db, inputs))?);
        Ok(match unit {
            Unit::Folders => unit::folders(db, inputs)?.into_iter().map(project::folder).collect(),
            Unit::Support if !output.target.has_runtime() => picture::common(),
            Unit::Support => {
                let packer = (output.sheets == Sheets::Loose).then(project::auto_atlas);
                runtime::scripts(output).into_iter().chain(packer).chain(picture::common()).collect()
            }
            Unit::Texts => {
                let entries = ok(views::texts(db, inputs))?.records.iter();
                vec![runtime::texts(entries.map(|(&id, entry)| (id, entry.text.as_deref().unwrap_or(""), entry.color)))]
            }
            Unit::Sound(id) => {
                let file = media.sound_files[&id];
                let ending = file.path(db).rsplit('.').next().unwrap_or_default().to_lowercase();
                let content = Content::Binary(file.bytes(db)?.into());
                vec![Asset {
                    id: AssetId::Sound(id),
                    path: format!("sounds/{id:05}.{ending}"),
                    content,
                    kind: Kind::Sound,
                }]
            }
            Unit::Image(id) => {
                let (file, record) = (media.image_files[&id], &ok(model::images(db, inputs))?.records[&id]);
                let uses = ok(views::image_uses(db, inputs))?.get(&id);
                let recipe = picture::Recipe {
                    grid: media.grids[&id],
                    recorded: record.sheet_size(),
                    uses,
                    fps: project.fps,
                    output,
                };
                let mut warn = |warning: Diagnostic| diagnostics.push(warning.in_file(file.path(db)));
                recipe.assets(file.bytes(db)?, &mut warn).map_err(|fault| fault.in_file(file.path(db)))?
            }
            Unit::Names => {
                diagnostics.extend(
                    inputs.file(db, files::SAVED_IMAGES).and_then(|file| ok(model::saved_images(db, file)).err()),
                );
                vec![runtime::names(ok(views::name_tables(db, inputs))?, output)]
            }
            Unit::Game => {
                let options = &inputs.config(db).options;
                let images = ok(model::images(db, inputs))?.values();
                let tree = game::library(&game::GameStock {
                    project,
                    first_frame: options.first_frame,
                    grids: &media.grids,
                    image_files: &images.map(|image| (image.id, image.file.clone())).collect(),
                    sounds: &media.sounds,
                    is_bundle: options.shipping.bundle.is_some(),
                });
                vec![cocos::prefab(AssetId::Game, "runtime", &tree, output)]
            }
            Unit::Layer(id) => self.layer(id, output, diagnostics)?.into_iter().collect(),
            Unit::Scene => {
                let fit = Fit::of(&inputs.config(db).options.rules);
                let canvas =
                    game::canvas(project.screen, fit, ok(views::stems(db, inputs))?, output.target.has_runtime());
                vec![cocos::scene(AssetId::Scene, game::SCENE_STEM, &canvas, output)]
            }
        })
    }

    fn layer(&self, id: u32, output: Output, diagnostics: &mut Vec<Diagnostic>) -> Result<Option<Asset>> {
        let (db, inputs) = (&self.db, self.inputs);
        let saves = model::saved_layer_files(db, inputs);
        let saved = saves.get(&id).map(|&file| ok(model::saved_layer(db, file))).transpose();
        match &saved {
            Err(fault) => diagnostics.push(fault.clone().in_layer(id)),
            Ok(_) if saves.is_empty() || !model::has_export(db, inputs) => {}
            Ok(saved) => {
                let (layers, objects) = (model::exported_layers(db, inputs)?, model::exported_objects(db, inputs)?);
                let exported = layers
                    .get(id)
                    .map(|layer| (&**layer, layer.objects.iter().filter_map(|&id| Some(&**objects.get(id)?))));
                let built = if model::prefers_saves(db, inputs) { drift::Built::Saves } else { drift::Built::Export };
                diagnostics.extend(drift::of_layer(id, exported, *saved, built));
            }
        }
        Ok(ok(views::view(db, inputs, id))?.as_ref().map(|view| {
            diagnostics.extend(view.warnings.iter().cloned());
            let notes =
                saved.into_iter().flatten().flat_map(|layer| &layer.objects).map(|object| (object.id, &object.notes));
            cocos::prefab(AssetId::Layer(id), "prefabs", &convert::layer_tree(view, &notes.collect()), output)
        }))
    }
}
