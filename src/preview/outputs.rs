//! Finds a game's generated files, wherever they are now.

use crate::catalog::{self, Catalog};
use crate::cocos::{Document, Ids, frame_name};
use crate::convert::AssetId;
use crate::diagnostic::{Code, Diagnostic, Result};
use crate::disk::Found;
use crate::schedule::GameView;

/// It expects each asset where the ledger has it.
pub fn catalog_of<'a>(game: &GameView<'a>) -> Catalog<'a> {
    let claims = game.ledger.claims.iter().filter_map(|(name, claims)| Some((name, claims.last()?.place())));
    let places = claims.flat_map(|(name, path)| {
        let frame = (game.target != crate::Target::V3).then(|| game.ids.uuid(frame_name(name)));
        catalog::ids_of(path, &game.ids.uuid(name)).chain(frame).map(move |id| (id, path.to_owned()))
    });
    Catalog::expecting(game.project, places.collect())
}

pub fn read_prefab(catalog: &Catalog, ids: &Ids, layer: u32) -> Result<(Found, Document)> {
    let fault = |message: String| Diagnostic::new(Code::BadOutput, message).in_layer(layer);
    let entry = catalog.find(&ids.uuid(AssetId::Layer(layer)));
    let file = entry.map(|entry| catalog.project.read(&entry.path)).transpose()?.flatten();
    let file = file.ok_or_else(|| fault(format!("layer {layer} has no prefab yet; run `gameabc2cocos build`")))?;
    match Document::parse(&file.bytes) {
        Ok(document) => Ok((file, document)),
        Err(cause) => Err(Diagnostic { line: cause.line, ..fault(cause.cause).in_file(&file.path) }),
    }
}
