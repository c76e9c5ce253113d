//! A sheet of digits as an AngelCode bitmap font.

use std::fmt::Write;

use super::{Asset, Content, Kind};
use crate::convert::{AssetId, Grid};

/// Its page is `<image>.png` in the same folder.
pub fn font(grid: Grid) -> Asset {
    let (image, [width, height], [page_width, page_height]) = (grid.image, grid.cell, grid.page().size());
    let mut text = format!(
        "info face=\"{image:05}\" size={height} bold=0 italic=0 charset=\"\" unicode=1 stretchH=100 smooth=1 aa=1 \
         padding=0,0,0,0 spacing=0,0\n\
         common lineHeight={height} base={height} scaleW={page_width} scaleH={page_height} pages=1 packed=0\n\
         page id=0 file=\"{image:05}.png\"\n\
         chars count={}\n",
        grid.glyphs().count()
    );
    for (glyph, cell) in grid.glyphs() {
        let (code, [x, y]) = (u32::from(glyph), grid.page().corner(cell));
        let _ = writeln!(
            text,
            "char id={code} x={x} y={y} width={width} height={height} xoffset=0 yoffset=0 xadvance={width} page=0 chnl=15"
        );
    }
    Asset {
        id: AssetId::Font(image),
        path: format!("fonts/{image:05}.fnt"),
        content: Content::Text(text),
        kind: Kind::Font(grid),
    }
}
