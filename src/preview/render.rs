//! One layer as a picture that stands alone.

use base64::Engine;
use base64::engine::general_purpose::STANDARD;

use super::draw::{self, Inactive, Texture};
use super::outputs::{catalog_of, read_prefab};
use crate::diagnostic::Result;
use crate::schedule::GameView;

pub struct Picture {
    pub prefab: String,
    pub size: [f64; 2],
    /// With its images inside.
    pub svg: String,
    /// The uuids of the assets that are drawn as outlines.
    pub missing: Vec<String>,
}

pub fn picture(game: &GameView, layer: u32, inactive: Inactive) -> Result<Picture> {
    let catalog = catalog_of(game);
    let (file, document) = read_prefab(&catalog, &game.ids, layer)?;
    let size = game.survey.project.screen;
    let drawing = draw::draw(&document, size, inactive, &catalog);
    let embed = |texture: &Texture| {
        let bytes = game.project.read(&texture.path).ok().flatten().map_or_else(Vec::new, |found| found.bytes);
        format!("data:{};base64,{}", super::image_type(&bytes), STANDARD.encode(&bytes))
    };
    let svg = drawing.to_svg(embed);
    Ok(Picture { prefab: file.path, size, svg, missing: drawing.inputs.missing.into_iter().collect() })
}
