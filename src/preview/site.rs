//! The report as a set of files, brought up to date by redoing only the layers that changed.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

use rayon::prelude::*;

use super::data::{EditCard, GameCard, LayerCard, Overview, SheetCard};
use super::layer::LayerPage;
use super::outputs::catalog_of;
use super::problems::ProblemList;
use super::{ReportFile, ReportFiles};
use crate::Settings;
use crate::convert::Unit;
use crate::convert::layer::View;
use crate::convert::{AssetId, Grid};
use crate::diagnostic::Result;
use crate::gameabc::Image;
use crate::hash::Fingerprint;
use crate::merge::Edit;
use crate::schedule::{Builder, GameView};

const PAGE: [(&str, &[u8]); 3] = [
    ("index.html", include_bytes!("../../ts/preview/index.html")),
    ("report.css", include_bytes!("../../ts/preview/report.css")),
    ("main.js", include_bytes!("../../ts/preview/dist/main.js")),
];

#[derive(Default)]
pub struct ReportSite {
    games: Vec<Arc<GameCard>>,
    /// By the game's folder and the layer's id.
    pages: BTreeMap<(String, u32), LayerPage>,
    sheet_files: Vec<(String, ReportFile)>,
    /// Each game's name in the settings, which its diagnostics carry.
    labels: Vec<Option<String>>,
    settings: Option<Arc<Settings>>,
    pub problems: ProblemList,
    /// How many layers the last refresh drew.
    pub drawn: usize,
}

impl ReportSite {
    /// Stays as it was where the sources cannot be read.
    pub fn refresh(&mut self, builder: &mut Builder) -> Result<()> {
        let mut sheet_files = Vec::new();
        let mut labels = Vec::new();
        let mut folders = BTreeSet::new();
        self.drawn = 0;
        self.settings = Some(builder.settings().clone().into());
        let games = builder.view(|game| {
            labels.push(game.settings.name.clone());
            folders.insert(game.settings.folder.clone());
            Ok(Arc::new(GameCard {
                name: game.name().into(),
                folder: game.settings.folder.clone(),
                target: game.target,
                screen: game.survey.project.screen,
                layers: self.layers(game)?,
                sheets: sheets(game, &mut sheet_files)?,
                sounds: game
                    .graph
                    .memory
                    .units()
                    .filter(|(unit, memo)| matches!(unit, Unit::Sound(_) | Unit::SoundFile(_)) && !memo.lacks_file)
                    .count(),
                scene_edits: scene_edits(game),
            }))
        })?;
        self.games = games.into_iter().collect::<Result<_>>()?;
        self.pages.retain(|(folder, _), _| folders.contains(folder));
        self.sheet_files = sheet_files;
        self.labels = labels;
        Ok(())
    }

    /// For a folder. `stale` is how many files a build would change.
    pub fn files_to_write(&self, stale: usize) -> ReportFiles {
        self.files(&Overview { stale, ..self.overview() })
    }

    pub fn files_to_serve(&self) -> ReportFiles {
        self.files(&Overview { live: true, ..self.overview() })
    }

    fn overview(&self) -> Overview {
        Overview { live: false, stale: 0, problems: self.problems.for_page(&self.labels), games: self.games.clone() }
    }

    fn files(&self, overview: &Overview) -> ReportFiles {
        let mut files: ReportFiles = self.pages.values().flat_map(|page| &page.files).cloned().collect();
        files.extend(self.sheet_files.iter().cloned());
        files.extend(PAGE.map(|(name, bytes)| (name.into(), ReportFile::Bytes(bytes.into()))));
        if let Some(settings) = &self.settings {
            files.insert(super::SIZES.into(), ReportFile::Sizes(settings.clone()));
        }
        files.insert(super::OVERVIEW.into(), ReportFile::Bytes(super::delivery(overview)));
        files
    }

    fn layers(&mut self, game: &GameView) -> Result<Vec<Arc<LayerCard>>> {
        let views = game.views();
        let folder = &game.settings.folder;
        let (project, ids) = (game.project, &game.ids);
        // The page also shows the legacy fields that have no bearing on the prefab.
        let key = |view: &&View| {
            let objects: Vec<_> = view.placed.iter().map(|placed| &placed.object).collect();
            (view.layer.id, Fingerprint::of(&(game.graph.memory.key(Unit::Layer(view.layer.id)), objects)))
        };
        let keys: BTreeMap<u32, Fingerprint> = views.iter().map(key).collect();
        let key_of = |id| keys[&id];
        let page_of = |id| self.pages.get(&(folder.clone(), id));
        let is_current = |id| page_of(id).is_some_and(|page| page.is_current(key_of(id), project));
        let stale: Vec<_> = views.par_iter().filter(|view| !is_current(view.layer.id)).collect();
        if !stale.is_empty() {
            let names: BTreeSet<_> = stale.iter().map(|view| AssetId::Layer(view.layer.id).to_string()).collect();
            let statuses = game.status_of_those(|name| names.contains(name));
            let edits: BTreeMap<_, _> = statuses.iter().map(|status| (status.layer, &status.edits)).collect();
            let catalog = catalog_of(game);
            let pages = stale.par_iter().map(|view| {
                let id = view.layer.id;
                let edits = edits.get(&Some(id)).map_or_else(Vec::new, |edits| edit_cards(edits));
                ((folder.clone(), id), LayerPage::new(view, key_of(id), edits, ids, &catalog, page_of(id)))
            });
            let pages: Vec<_> = pages.collect();
            self.drawn += pages.len();
            self.pages.extend(pages);
        }
        let present: BTreeSet<_> = views.iter().map(|view| view.layer.id).collect();
        self.pages.retain(|(own, id), _| own != folder || present.contains(id));
        Ok(present.into_iter().map(|id| self.pages[&(folder.clone(), id)].card.clone()).collect())
    }
}

fn scene_edits(game: &GameView) -> Vec<EditCard> {
    let scene = AssetId::Scene.to_string();
    game.status_of_those(|name| name == scene).iter().flat_map(|status| edit_cards(&status.edits)).collect()
}

fn edit_cards(edits: &[Edit]) -> Vec<EditCard> {
    edits
        .iter()
        .map(|edit| EditCard { node: edit.node.clone(), what: edit.what.clone(), object: edit.object })
        .collect()
}

fn sheets(game: &GameView, files: &mut Vec<(String, ReportFile)>) -> Result<Vec<SheetCard>> {
    let sheet = |image: &Arc<Image>| {
        let Grid { cell, columns, count, .. } = Grid::of(image);
        let file =
            game.image_file(image.id).map(|file| ReportFile::image(&game.settings.source, &file.path, file.print));
        let link = file.as_ref().map(|(link, _)| link.clone());
        files.extend(file);
        let name = game.image_name(image.id).unwrap_or("").into();
        SheetCard { id: image.id, name, file: image.file.clone(), link, cell, columns, count }
    };
    Ok(game.images()?.iter().map(sheet).collect())
}
