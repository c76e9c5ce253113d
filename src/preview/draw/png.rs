//! Turns a drawing's SVG into pixels.

use resvg::usvg::{Font, FontData, FontFamily, FontKey, FontResolver};
use resvg::{tiny_skia, usvg};

use super::svg::{CHINESE_FONTS, is_beyond_arial};
use crate::image::Pixels;

/// Texts are set in the system's fonts, which are looked for only if there is a text.
pub fn png(svg: &str) -> Result<Vec<u8>, String> {
    let fonts = Fonts(usvg::FontdbResolver::system());
    let resolvers = usvg::Resolvers { font: &fonts, ..usvg::Resolvers::default() };
    let tree = usvg::Tree::from_str(svg, &usvg::Options::default(), &resolvers).map_err(|error| error.to_string())?;
    let (width, height) = tree.size().to_int_size().dimensions();
    let canvas = if Pixels::fits([width, height]) { tiny_skia::Pixmap::new(width, height) } else { None };
    let mut canvas = canvas.ok_or_else(|| format!("a screen of {width} x {height} is too large for a PNG"))?;
    resvg::render(&tree, tiny_skia::Transform::identity(), &mut canvas.as_mut());
    canvas.encode_png().map_err(|error| error.to_string())
}

struct Fonts(usvg::FontdbResolver);

impl FontResolver for Fonts {
    fn select_font(&self, font: &Font) -> Option<FontKey> {
        self.0.select_font(font)
    }

    /// Each span shapes the whole line, and a Latin one would give up its font for letters that are not its own.
    fn select_fallback(&self, letter: char, font: &Font, used: &[FontKey]) -> Option<FontKey> {
        let is_chinese =
            |family: &FontFamily| matches!(family, FontFamily::Named(name) if CHINESE_FONTS.contains(name));
        let is_own = !is_beyond_arial(letter) || font.families().iter().any(is_chinese);
        if is_own { self.0.select_fallback(letter, font, used) } else { None }
    }

    fn load(&self, key: FontKey) -> Option<FontData> {
        self.0.load(key)
    }
}
