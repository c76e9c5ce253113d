//! Tells, by what was built before, whether one unit's source is more likely damaged than edited.

use rustc_hash::FxHashSet;

use crate::cocos::{self, Content};
use crate::convert::AssetId;
use crate::convert::recipe::{Body, LayerGaps, Recipe};
use crate::diagnostic::{Code, Diagnostic, Result};
use crate::disk::ledger::{self, Ledger};
use crate::emit;
use crate::gameabc::files::{self, Part};
use crate::hash::Hash;
use crate::reconcile::object_key;
use crate::reconcile::plan::Planner;
use crate::text::some_of;

const WAY_OUT: &str = "or if that is meant, run `build --force`";

pub fn refuse_accident(planner: &Planner, recipe: &Recipe) -> Result<()> {
    match &recipe.body {
        _ if planner.forces() => Ok(()),
        Body::Layer { id, gaps, .. } => refuse_gaps(planner, *id, gaps).map_err(|fault| fault.in_layer(*id)),
        Body::Scripts { .. } => refuse_emptied_script(planner, &recipe.body),
        _ => Ok(()),
    }
}

/// Lists that disagree about an object that was built are most often half an export.
fn refuse_gaps(planner: &Planner, layer: u32, gaps: &LayerGaps) -> Result<()> {
    let (ledger, name) = (planner.ledger, AssetId::Layer(layer).to_string());
    if gaps.lacks_save && ledger.header.saved_layers.contains(&layer) {
        let message = format!(
            "the save of layer {layer} is gone, and the export may be older, so that prefab stays as it is. Restore it, export again, {WAY_OUT}"
        );
        return Err(Diagnostic::new(Code::BadSource, message).in_file(files::SAVE_FOLDER));
    }
    let is_whole = gaps.absent.is_empty() && gaps.unlisted.is_empty() && !gaps.has_hollow_save;
    if is_whole || ledger.claims_on(&name).iter().any(|claim| claim.kept) {
        return Ok(());
    }
    let Some(base) = planner.project.read(&ledger::base_path(&ledger.mark.folder, &name))? else { return Ok(()) };
    if gaps.has_hollow_save && cocos::node_names(&base.bytes).count() > 1 {
        let message = format!(
            "the save of layer {layer} has nothing in it, so that prefab stays as it is. Save it again, {WAY_OUT}"
        );
        return Err(Diagnostic::new(Code::BadSource, message).in_file(files::SAVE_FOLDER));
    }
    let built: FxHashSet<&str> = cocos::file_ids(&base.bytes).collect();
    let was_built = |object: &&u32| built.contains(&*object_key(planner.output.ids, **object));
    let [absent, unlisted] = [&gaps.absent, &gaps.unlisted].map(|ids| Vec::from_iter(ids.iter().filter(was_built)));
    let (part, object, cause) = if let Some(&&first) = absent.first() {
        (Part::Object, first, format!("it lacks object {}, which layer {layer} still lists", some_of(absent)))
    } else if let Some(&&first) = unlisted.first() {
        (Part::Layer, first, format!("layer {layer} lists nothing, though object {} belongs to it", some_of(unlisted)))
    } else {
        return Ok(());
    };
    let message = format!("{cause}, so that prefab stays as it is. Export again, {WAY_OUT}");
    Err(Diagnostic { object: Some(object), ..Diagnostic::new(Code::BadSource, message).in_file(part.path()) })
}

/// A script that was always empty is an ordinary placeholder.
fn refuse_emptied_script(planner: &Planner, body: &Body) -> Result<()> {
    let Body::Scripts { scripts, empty_files, groups } = body else { return Ok(()) };
    if empty_files.is_empty() {
        return Ok(());
    }
    for (script, asset) in scripts.iter().zip(emit::plugins(scripts, groups, planner.output)) {
        let (claims, Content::Text(text)) = (planner.ledger.claims_on(&asset.id.to_string()), &asset.content) else {
            continue;
        };
        let differs = || claims.iter().all(|claim| claim.hash != Some(Hash::of_text(text.as_bytes())));
        if empty_files.contains(&script.path) && !claims.is_empty() && differs() {
            let message = format!("it has become empty, so the scripts stay as they are. Restore it, {WAY_OUT}");
            return Err(Diagnostic::new(Code::BadSource, message).in_file(&script.path));
        }
    }
    Ok(())
}

/// The warning for a prefab that would show a missing picture in a form that was never made of it.
pub fn unmade_picture(ledger: &Ledger, recipe: &Recipe) -> Option<Diagnostic> {
    let (image, _) = recipe.standing.iter().find(|(_, asset)| ledger.claims_on(&asset.to_string()).is_empty())?;
    let layer = if let Body::Layer { id, .. } = recipe.body { Some(id) } else { None };
    let what = layer.map_or("Game.prefab".into(), |id| format!("the prefab of layer {id}"));
    let message = format!("{what} needs image {image} in a new form, so it stays as it is until that file is back");
    Some(Diagnostic { layer, ..Diagnostic::new(Code::MissingFile, message).in_file(Part::Image.path()) })
}
