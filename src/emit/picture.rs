//! Turns one image file into its frames, and into the atlas, font and clips that it is needed as.

use std::collections::BTreeSet;

use rayon::prelude::*;

use crate::cocos::{self, Asset, Content, Kind, Output};
use crate::convert::{AssetId, Grid, Use};
use crate::diagnostic::{Code, Diagnostic, Result};
use crate::image::{self, ImageFault, ImageKind, Pixels};
use crate::limits;

pub struct Recipe<'a> {
    pub grid: Grid,
    /// The size that the image's record gives.
    pub recorded: [u32; 2],
    pub uses: Option<&'a BTreeSet<Use>>,
    pub fps: f64,
    pub output: Output<'a>,
}

/// Below this many pixels, sharing the cells of a sheet out among threads costs more than it saves.
const PIXELS_PER_TASK: u32 = 1 << 16;

impl Recipe<'_> {
    pub fn assets(&self, bytes: Vec<u8>, warn: &mut impl FnMut(Diagnostic)) -> Result<Vec<Asset>> {
        let (grid, header) = (self.grid, image::inspect(&bytes).map_err(refusal)?);
        let ([width, height], needed) = (header.size, grid.source_size());
        if header.size != self.recorded || width < needed[0] || height < needed[1] {
            let [wide, high] = [0, 1].map(|axis| needed[axis].max(self.recorded[axis]));
            let message = format!(
                "image {} is {width} x {height}, but its record says {wide} x {high}; it is cut by the record",
                grid.image
            );
            warn(Diagnostic::new(Code::ImageSize, message));
        }
        let frames = crate::convert::frames(&grid, self.uses);
        let has_font = self.uses.is_some_and(|uses| uses.contains(&Use::Font));
        let in_atlas = self.output.in_atlas(grid.frame(0));
        let as_it_is = grid.count == 1 && header.size == grid.cell && header.format != ImageKind::Png16;

        let mut assets = Vec::new();
        let mut files = Vec::new();
        if !as_it_is || has_font {
            let sheet = image::decode(&bytes, header).map_err(refusal)?;
            let cell = |cell| sheet.cut(grid.source_corner(cell), grid.cell);
            if !as_it_is && !in_atlas {
                let per_task = (PIXELS_PER_TASK / (grid.cell[0] * grid.cell[1])).max(1) as usize;
                files = (0..grid.count)
                    .into_par_iter()
                    .with_min_len(per_task)
                    .map(|index| image::encode(&cell(index)))
                    .collect();
            }
            if in_atlas {
                assets.push(page(
                    &grid,
                    cell,
                    "atlases",
                    AssetId::AtlasPage(grid.image),
                    Kind::AtlasPage(grid.page_size()),
                )?);
                assets.push(cocos::atlas(grid, frames.clone()));
            }
            if has_font {
                let grid = grid.for_digits();
                let kind = Kind::Image { size: grid.page_size(), has_alpha: true, insets: [0; 4] };
                assets.extend([page(&grid, cell, "fonts", AssetId::FontPage(grid.image), kind)?, cocos::font(grid)]);
            }
        }
        let (ending, has_alpha) = match as_it_is {
            true => (if header.format == ImageKind::Jpeg { "jpg" } else { "png" }, header.has_alpha),
            false => ("png", true),
        };
        files.extend(as_it_is.then_some(bytes));
        // The 9-slices come last and copy the first cell, so going backwards lets each cell take its own bytes.
        for &frame in frames.iter().rev().filter(|_| !in_atlas) {
            let file = &mut files[frame.cell as usize];
            let bytes = if frame.insets.is_some() { file.clone() } else { std::mem::take(file) };
            let kind = Kind::Image { size: grid.cell, has_alpha, insets: frame.insets.unwrap_or_default() };
            let path = format!("images/{}.{ending}", frame.stem());
            assets.push(Asset { id: AssetId::Frame(frame), path, content: Content::Binary(bytes), kind });
        }
        assets.extend(self.uses.into_iter().flatten().filter_map(|purpose| match *purpose {
            Use::Clip { looping } => Some(cocos::clip(grid, looping, self.fps, self.output)),
            _ => None,
        }));
        Ok(assets)
    }
}

/// The cells again, each inside a margin of its own edge.
fn page(grid: &Grid, cell: impl Fn(u32) -> Pixels, folder: &str, id: AssetId, kind: Kind) -> Result<Asset> {
    if !Pixels::fits(grid.page_size()) {
        return Err(Diagnostic::new(
            Code::Limit,
            format!("with padding between its cells it {}", too_large(grid.page_size())),
        ));
    }
    let mut page = Pixels::clear(grid.page_size());
    (0..grid.count).for_each(|index| page.paste_extruded(&cell(index), grid.page_corner(index), Grid::MARGIN));
    Ok(Asset {
        id,
        path: format!("{folder}/{:05}.png", grid.image),
        content: Content::Binary(image::encode(&page)),
        kind,
    })
}

pub fn white() -> Asset {
    // More than one pixel, so that it survives filtering in a dynamic atlas.
    let pixels = Pixels { size: [4, 4], rgba: vec![255; 64] };
    let kind = Kind::Image { size: pixels.size, has_alpha: true, insets: [0; 4] };
    Asset {
        id: AssetId::White,
        path: "common/white.png".into(),
        content: Content::Binary(image::encode(&pixels)),
        kind,
    }
}

pub fn too_large([width, height]: [u32; 2]) -> String {
    format!("is {width} x {height}; the limits are {} a side and {} pixels", limits::IMAGE_SIDE, limits::IMAGE_PIXELS)
}

fn refusal(fault: ImageFault) -> Diagnostic {
    match fault {
        ImageFault::Broken(cause) => Diagnostic::new(Code::BadSource, format!("the image cannot be read: {cause}")),
        ImageFault::TooLarge(size) => Diagnostic::new(Code::Limit, format!("the image {}", too_large(size))),
    }
}
