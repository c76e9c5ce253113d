//! Read-only views of a game and its outputs: for `explain`, `status` and the report.

use std::collections::BTreeMap;

use serde::Serialize;

use super::worker::object_of;
use super::{Builder, Mode, Subject};
use crate::cocos::{Ids, Output, frame_name};
use crate::diagnostic::{Code, Diagnostic, Result};
use crate::disk::ProjectDir;
use crate::disk::ledger::{self, Ledger};
use crate::graph::{Graph, Survey, Unit};
use crate::merge::Edit;
use crate::reconcile::index::{Index, is_document};
use crate::reconcile::plan::{ObjectOf, Planner};
use crate::settings::Game;

/// One game as its sources and its ledger stand.
pub struct GameView<'a> {
    pub settings: &'a Game,
    pub graph: &'a Graph,
    pub survey: Survey,
    pub project: &'a ProjectDir,
    pub ledger: Ledger,
    pub ids: Ids,
    pub target: crate::Target,
}

#[derive(Debug, Serialize)]
pub struct Explanation {
    pub subject: String,
    pub description: String,
    /// Source files, and the records in them.
    pub made_from: Vec<String>,
    /// Paths in the Cocos project, each with its uuid.
    pub outputs: BTreeMap<String, String>,
    pub used_by: Vec<String>,
}

#[derive(Debug, Serialize)]
pub struct PrefabStatus {
    pub path: String,
    pub layer: Option<u32>,
    /// Where we would have put it, if the user moved it.
    pub moved_from: Option<String>,
    pub edits: Vec<Edit>,
    /// Why its edits cannot be told.
    pub fault: Option<Diagnostic>,
}

impl Builder {
    /// Calls `look` for each game, while no build writes.
    pub(crate) fn view<T>(&mut self, mut look: impl FnMut(&GameView) -> T) -> Result<Vec<T>> {
        let project = &ProjectDir::new(&self.settings.out);
        let _lock = project.lock_for_reading();
        let (target, _) = super::target(project, self.settings.target)?;
        let views = self.games.iter_mut().zip(&self.settings.games).map(|(game, settings)| {
            let (graph, survey) = game.read_sources(project, &settings.config(target)?)?;
            let name = settings.name.as_ref().unwrap_or(&survey.project.name);
            let ledger = Ledger::find(project, &settings.folder, None, &[])?
                .unwrap_or_else(|| Ledger::new(name, &settings.folder));
            let ids = Ids::new(&ledger.header.name, ledger.adopted.clone());
            Ok(look(&GameView { settings, graph, survey, project, ledger, ids, target }))
        });
        views.collect()
    }
}

impl GameView<'_> {
    pub fn name(&self) -> &str {
        self.settings.name.as_ref().unwrap_or(&self.survey.project.name)
    }

    /// Each asset that the ledger knows of a unit, by name, with its path.
    pub fn outputs_of(&self, unit: Unit) -> impl Iterator<Item = (&str, &str)> {
        let own = self.ledger.claims.iter().filter(move |(name, _)| Unit::of_asset(name) == Some(unit));
        own.filter_map(|(name, claims)| Some((&**name, claims.last()?.place())))
    }

    /// What was done by hand to each prefab and to the scene.
    pub fn status(&self) -> Vec<PrefabStatus> {
        self.status_of_those(|_| true)
    }

    /// `wanted` chooses by the asset's name.
    pub fn status_of_those(&self, wanted: impl Fn(&str) -> bool) -> Vec<PrefabStatus> {
        let (index, folders) = (Index::new(self.project), Default::default());
        let output = Output {
            target: self.target,
            sheets: self.settings.sheets,
            folder: &self.settings.folder,
            shipping: &self.settings.options.shipping,
            ids: &self.ids,
            atlas_ids: &self.survey.atlas_ids,
        };
        let Self { project, ledger, .. } = self;
        let planner = Planner {
            project,
            mode: &Mode::Check,
            output,
            unborn: false,
            folders: &folders,
            ledger,
            index: &index,
            arriving: &[],
            departed: &[],
            patient: false,
        };
        let documents = ledger
            .claims
            .iter()
            .filter_map(|(name, claims)| Some((name, &claims.last()?.path)))
            .filter(|(name, home)| is_document(home) && wanted(name));
        let object_of = object_of(self.graph, &self.ids);
        let mut statuses: Vec<_> =
            documents.map(|(name, home)| self.status_of(&planner, name, home, &object_of)).collect();
        statuses.sort_by(|a, b| a.path.cmp(&b.path));
        statuses
    }

    fn status_of(&self, planner: &Planner, name: &str, home: &str, object_of: ObjectOf) -> PrefabStatus {
        let unit = Unit::of_asset(name).unwrap_or(Unit::Scene);
        let layer = unit.layer();
        let mut status = PrefabStatus { path: home.into(), layer, moved_from: None, edits: Vec::new(), fault: None };
        let mut edits = || {
            let site = planner.locate(name, home.into(), true)?;
            (status.path, status.moved_from) = (site.path().into(), site.moved_to.as_ref().map(|_| home.into()));
            let lost = |what: &str| Diagnostic::new(Code::BadOutput, format!("{what} is missing")).in_file(site.path());
            let file = site.file.as_ref().ok_or_else(|| lost("the file"))?;
            let base = self
                .project
                .read(&ledger::base_path(&self.ledger.mark.folder, name))?
                .ok_or_else(|| lost("its base for merging"))?;
            if crate::reconcile::content::same_text(&base.bytes, &file.bytes) {
                return Ok(Vec::new());
            }
            planner.hand_edits(name, file, &base, object_of)
        };
        match edits() {
            Ok(edits) => PrefabStatus { edits, ..status },
            Err(fault) => PrefabStatus { fault: Some(fault), ..status },
        }
    }

    pub fn explain(&self, subject: &Subject) -> Vec<Explanation> {
        let exists = |unit: &Unit| self.survey.units.iter().any(|(known, _)| known == unit);
        match subject {
            Subject::Object(id) => self.explain_object(*id),
            Subject::Other(text) => {
                let uuid = text.split('@').next().unwrap_or(text).to_lowercase();
                let has_uuid = |name: &str| {
                    uuid.len() == 36
                        && [name.to_owned(), frame_name(name)].iter().any(|name| self.ids.uuid(name) == uuid)
                };
                let named = self.ledger.claims.iter().find(|(name, claims)| {
                    claims.iter().any(|claim| subject.names_path(claim.place())) || has_uuid(name)
                });
                match named.and_then(|(name, _)| Some((name, Unit::of_asset(name)?))) {
                    Some((name, unit)) => vec![self.explain_unit(unit, Some(name))],
                    None => self.explain_source(subject).into_iter().collect(),
                }
            }
            _ => subject.unit().filter(exists).map(|unit| self.explain_unit(unit, None)).into_iter().collect(),
        }
    }

    fn outputs(&self, wanted: impl Fn(&str, Unit) -> bool) -> BTreeMap<String, String> {
        let own =
            self.ledger.claims.iter().filter(|(name, _)| Unit::of_asset(name).is_some_and(|unit| wanted(name, unit)));
        own.filter_map(|(name, claims)| Some((claims.last()?.place().to_owned(), self.ids.uuid(name)))).collect()
    }

    fn users(&self, unit: Unit) -> Vec<String> {
        let users =
            self.graph.objects_where(|object| unit == Unit::Image(object.image) || unit == Unit::Sound(object.sound));
        let objects = users
            .into_iter()
            .map(|user| format!("object:{} \"{}\" in layer:{}", user.object.id, user.object.name, user.layer));
        let holder = match unit {
            Unit::Layer(_) | Unit::Game => Some(Unit::Scene),
            Unit::Image(_) | Unit::Sound(_) | Unit::Texts => Some(Unit::Game),
            _ => None,
        };
        objects
            .chain(holder.into_iter().flat_map(|holder| self.outputs_of(holder)).map(|(_, path)| path.to_owned()))
            .collect()
    }

    /// With `only`, one of its assets.
    fn explain_unit(&self, unit: Unit, only: Option<&str>) -> Explanation {
        let mut made_from = self.graph.sources_of(unit);
        let description = match unit {
            Unit::Image(id) if let Some(image) = self.graph.images().ok().and_then(|images| images.get(id)) => {
                let [width, height] = image.cell_size();
                let name = self.graph.image_name(id).map_or(String::new(), |name| format!(" \"{name}\""));
                format!(
                    "image {id}{name}, {} of {width} x {height}",
                    crate::text::counted(image.cell_count() as usize, "frame")
                )
            }
            Unit::Layer(id) => {
                let objects = self.graph.objects_of(id);
                made_from.extend(objects.iter().map(|id| format!("object:{id}")));
                format!("layer {id}, {}", crate::text::counted(objects.len(), "object"))
            }
            _ => unit.to_string(),
        };
        let outputs = self.outputs(|name, own| own == unit && only.is_none_or(|only| only == name));
        let subject = only.and(outputs.keys().next().cloned()).unwrap_or(unit.to_string());
        Explanation { subject, description, made_from, outputs, used_by: self.users(unit) }
    }

    fn explain_object(&self, id: u32) -> Vec<Explanation> {
        let dependants = self.graph.objects_where(|other| other.origin == id || other.parent == id);
        let used_by: Vec<_> = dependants
            .iter()
            .map(|user| format!("object:{} \"{}\", which is placed by it", user.object.id, user.object.name))
            .collect();
        let explain = |facts: crate::graph::ObjectFacts| {
            let (object, layer) = (&facts.object, Unit::Layer(facts.layer));
            let records = [
                ("image", object.image),
                ("sound", object.sound),
                ("object", object.origin),
                ("object", object.parent),
            ];
            let records = records.into_iter().filter(|(_, id)| *id != 0).map(|(kind, id)| format!("{kind}:{id}"));
            let image_file = self
                .graph
                .sources_of(Unit::Image(object.image))
                .into_iter()
                .filter(|path| !path.to_lowercase().starts_with("output"));
            Explanation {
                subject: format!("object:{id}"),
                description: format!(
                    "object {id} \"{}\" in layer {}, group {}; its node has the fileId {}",
                    object.name,
                    facts.layer,
                    object.group,
                    crate::reconcile::content::object_key(&self.ids, id)
                ),
                made_from: self.graph.sources_of(layer).into_iter().chain(image_file).chain(records).collect(),
                outputs: self.outputs(|_, unit| unit == layer),
                used_by: used_by.clone(),
            }
        };
        self.graph.objects_where(|object| object.id == id).into_iter().map(explain).collect()
    }

    fn explain_source(&self, subject: &Subject) -> Option<Explanation> {
        let units = self.survey.units.iter().filter_map(|&(unit, _)| {
            Some((unit, self.graph.sources_of(unit).into_iter().find(|path| subject.names_path(path))?))
        });
        let units: BTreeMap<Unit, String> = units.collect();
        let (first, path) = units.first_key_value()?;
        Some(Explanation {
            subject: path.clone(),
            description: "a source file".into(),
            made_from: Vec::new(),
            outputs: self.outputs(|_, unit| units.contains_key(&unit)),
            used_by: if units.len() == 1 {
                [first.to_string()].into_iter().chain(self.users(*first)).collect()
            } else {
                units.keys().map(Unit::to_string).collect()
            },
        })
    }
}
