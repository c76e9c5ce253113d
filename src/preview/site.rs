//! The report as a set of files, brought up to date by redoing only the layers that changed.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

use rayon::prelude::*;

use super::layer::LayerPage;
use super::outputs::catalog_of;
use super::{Content, Files, data};
use crate::convert::Unit;
use crate::convert::{AssetId, Grid};
use crate::diagnostic::{Diagnostic, Result};
use crate::gameabc::Image;
use crate::hash::Hash;
use crate::merge::Edit;
use crate::schedule::{Builder, GameView};

macro_rules! page_files {
    ($($name:literal),*) => { [$(($name, include_bytes!(concat!("page/", $name)).as_slice())),*] };
}

const PAGE: [(&str, &[u8]); 8] =
    page_files!("index.html", "report.css", "core.js", "stage.js", "layer.js", "lists.js", "summary.js", "main.js");

#[derive(Default)]
pub struct Site {
    games: Vec<data::Game>,
    /// By the game's folder and the layer's id.
    pages: BTreeMap<(String, u32), LayerPage>,
    sheet_files: Vec<(String, Content)>,
    /// Each game's name in the settings, which its diagnostics end with.
    labels: Vec<Option<String>>,
    /// How many layers the last refresh drew.
    pub drawn: usize,
}

impl Site {
    /// Stays as it was where the sources cannot be read.
    pub fn refresh(&mut self, builder: &mut Builder) -> Result<()> {
        let (mut sheet_files, mut labels, mut folders) = (Vec::new(), Vec::new(), BTreeSet::new());
        self.drawn = 0;
        let games = builder.view(|game| {
            labels.push(game.settings.name.clone());
            folders.insert(game.settings.folder.clone());
            Ok(data::Game {
                name: game.name().into(),
                target: game.target,
                screen: game.survey.project.screen,
                layers: self.layers(game)?,
                sheets: sheets(game, &mut sheet_files)?,
                sounds: game.survey.units.iter().filter(|(unit, _)| matches!(unit, Unit::Sound(_))).count(),
                scene_edits: scene_edits(game),
            })
        })?;
        self.games = games.into_iter().collect::<Result<_>>()?;
        self.pages.retain(|(folder, _), _| folders.contains(folder));
        (self.sheet_files, self.labels) = (sheet_files, labels);
        Ok(())
    }

    pub fn files(&self, diagnostics: &[Diagnostic], stale: usize, live: bool) -> Files {
        let problems = diagnostics.iter().map(|diagnostic| data::Problem {
            severity: diagnostic.code.severity(),
            game: self.game_of(diagnostic),
            diagnostic,
        });
        let problems = problems.collect();
        let overview = Content::Bytes(super::delivery(&data::Overview { live, stale, problems, games: &self.games }));
        let own = self.pages.values().flat_map(|page| &page.files).chain(&self.sheet_files).cloned();
        let page = PAGE.iter().map(|&(name, bytes)| (name.into(), Content::Bytes(bytes.into())));
        own.chain(page).chain([(super::OVERVIEW.into(), overview)]).collect()
    }

    fn game_of(&self, diagnostic: &Diagnostic) -> usize {
        self.labels.iter().position(|label| *label == diagnostic.game).unwrap_or(0)
    }

    fn layers(&mut self, game: &GameView) -> Result<Vec<Arc<data::Layer>>> {
        let (views, folder, project, ids) = (game.graph.views()?, &game.settings.folder, game.project, &game.ids);
        let keys: BTreeMap<Unit, Hash> = game.survey.units.iter().copied().collect();
        let key_of = |id| keys.get(&Unit::Layer(id)).copied().unwrap_or_default();
        let is_current =
            |id| self.pages.get(&(folder.clone(), id)).is_some_and(|page| page.is_current(key_of(id), project));
        let stale: Vec<_> = views.par_iter().filter(|view| !is_current(view.layer.id)).collect();
        if !stale.is_empty() {
            let names: BTreeSet<_> = stale.iter().map(|view| AssetId::Layer(view.layer.id).to_string()).collect();
            let statuses = game.status_of_those(|name| names.contains(name));
            let edits: BTreeMap<_, _> = statuses.iter().map(|status| (status.layer, &status.edits)).collect();
            let catalog = catalog_of(game);
            let pages = stale.par_iter().map(|view| {
                let id = view.layer.id;
                let edits = edits.get(&Some(id)).map_or_else(Vec::new, |edits| edits.to_vec());
                ((folder.clone(), id), LayerPage::new(view, key_of(id), edits, ids, &catalog))
            });
            self.pages.par_extend(pages);
            self.drawn += stale.len();
        }
        let present: BTreeSet<_> = views.iter().map(|view| view.layer.id).collect();
        self.pages.retain(|(own, id), _| own != folder || present.contains(id));
        Ok(present.into_iter().map(|id| self.pages[&(folder.clone(), id)].card.clone()).collect())
    }
}

fn scene_edits(game: &GameView) -> Vec<Edit> {
    let scene = AssetId::Scene.to_string();
    game.status_of_those(|name| name == scene).into_iter().flat_map(|status| status.edits).collect()
}

fn sheets(game: &GameView, files: &mut Vec<(String, Content)>) -> Result<Vec<data::Sheet>> {
    let sheet = |image: &Arc<Image>| {
        let Grid { cell, columns, count, .. } = Grid::of(image);
        let file =
            game.graph.image_file(image.id).map(|(path, hash)| Content::image(&game.settings.source, path, hash));
        let link = file.as_ref().map(|(link, _)| link.clone());
        files.extend(file);
        let name = game.graph.image_name(image.id).unwrap_or("").into();
        data::Sheet { id: image.id, name, file: image.file.clone(), link, cell, columns, count }
    };
    Ok(game.graph.images()?.values().map(sheet).collect())
}
