//! What a picture's file says of itself, short of its pixels. Files are told apart by content.

use std::io::Cursor;

use image::metadata::Orientation;
use image::{ImageDecoder, ImageFormat, ImageReader};
use png::{BitDepth, ColorType};

use super::Pixels;
use super::color::{self, ToSrgb};

pub struct ImageHeader {
    /// As it is drawn, after any turn.
    pub size: [u32; 2],
    pub has_alpha: bool,
    pub(super) format: ImageFormat,
    /// Sixteen bits a channel, which Creator distorts.
    deep: bool,
    pub(super) orientation: Orientation,
    pub(super) to_srgb: Option<ToSrgb>,
}

#[derive(Debug)]
pub enum ImageFault {
    Broken(String),
    TooLarge([u32; 2]),
}

pub(super) fn broken(cause: impl ToString) -> ImageFault {
    ImageFault::Broken(cause.to_string().trim_end().into())
}

impl ImageHeader {
    /// The file's ending, if Cocos draws it as it stands on every platform. Only browsers know
    /// the other formats, turns and colour profiles.
    pub fn ending_as_it_is(&self) -> Option<&'static str> {
        let recoloured = self.to_srgb.as_ref().is_some_and(ToSrgb::is_visible);
        if self.deep || recoloured || self.orientation != Orientation::NoTransforms {
            return None;
        }
        match self.format {
            ImageFormat::Png => Some("png"),
            ImageFormat::Jpeg => Some("jpg"),
            _ => None,
        }
    }
}

/// Such as `image/png`.
pub fn media_type(bytes: &[u8]) -> &'static str {
    image::guess_format(bytes).unwrap_or(ImageFormat::Png).to_mime_type()
}

/// Also makes sure that a PNG or JPEG is whole, since those may be passed on without being decoded.
pub fn inspect(bytes: &[u8]) -> Result<ImageHeader, ImageFault> {
    use ImageFormat::{Bmp, Gif, Jpeg, Png, WebP};
    let mut header = match image::guess_format(bytes) {
        Ok(Png) => png_header(bytes)?,
        Ok(format @ (Jpeg | Gif | Bmp | WebP)) => other_header(bytes, format)?,
        _ if bytes.is_empty() => return Err(broken("the file is empty")),
        _ if bytes.starts_with(b"version https://git-lfs") => {
            return Err(broken("the file is a Git LFS pointer; run `git lfs pull`"));
        }
        _ => return Err(broken("it is not PNG, JPEG, GIF, BMP or WebP; save it as PNG")),
    };
    // EXIF numbers the orientations that lay a picture on its side from 5.
    if header.orientation.to_exif() >= 5 {
        header.size.reverse();
    }
    Ok(header)
}

fn within_limits(size: [u32; 2]) -> Result<[u32; 2], ImageFault> {
    if Pixels::fits(size) { Ok(size) } else { Err(ImageFault::TooLarge(size)) }
}

fn other_header(bytes: &[u8], format: ImageFormat) -> Result<ImageHeader, ImageFault> {
    let mut decoder = ImageReader::with_format(Cursor::new(bytes), format).into_decoder().map_err(broken)?;
    let size = within_limits(decoder.dimensions().into())?;
    let color_type = decoder.color_type();
    let profile = decoder.icc_profile().ok().flatten().and_then(|icc| color::from_icc(&icc, !color_type.has_color()));
    // Browsers ignore the EXIF of a WebP.
    let mut orientation = Orientation::NoTransforms;
    if format == ImageFormat::Jpeg {
        // Markers cannot occur inside a scan, so a whole file has an end after its last scan.
        let last = |marker| memchr::memmem::rfind(bytes, marker);
        if last(b"\xFF\xD9") < last(b"\xFF\xDA") {
            return Err(broken("the JPEG is cut off"));
        }
        orientation = decoder.orientation().map_err(broken)?;
    }
    let to_srgb = profile.and_then(ToSrgb::new);
    Ok(ImageHeader { size, has_alpha: color_type.has_alpha(), format, deep: false, orientation, to_srgb })
}

fn png_header(bytes: &[u8]) -> Result<ImageHeader, ImageFault> {
    let mut decoder = png::Decoder::new(Cursor::new(bytes));
    decoder.set_ignore_text_chunk(true);
    let info = decoder.read_header_info().map_err(broken)?;
    let size = within_limits([info.width, info.height])?;
    let chunks = check_chunks(bytes)?;
    let mut header = ImageHeader {
        size,
        has_alpha: chunks.transparent || matches!(info.color_type, ColorType::Rgba | ColorType::GrayscaleAlpha),
        format: ImageFormat::Png,
        deep: info.bit_depth == BitDepth::Sixteen,
        orientation: Orientation::NoTransforms,
        to_srgb: None,
    };
    if chunks.tagged {
        let reader = decoder.read_info().map_err(broken)?;
        let exif = reader.info().exif_metadata.as_deref();
        header.orientation = exif.and_then(Orientation::from_exif_chunk).unwrap_or(header.orientation);
        header.to_srgb = color::from_png(reader.info()).and_then(ToSrgb::new);
    }
    Ok(header)
}

#[derive(Default)]
struct PngChunks {
    transparent: bool,
    /// With a colour space or an orientation.
    tagged: bool,
}

fn check_chunks(bytes: &[u8]) -> Result<PngChunks, ImageFault> {
    const SIGNATURE_LENGTH: usize = 8;
    let mut rest = &bytes[SIGNATURE_LENGTH..];
    let (mut found, mut has_pixels) = (PngChunks::default(), false);
    loop {
        let at = bytes.len() - rest.len();
        let cut_off = || broken(format!("the PNG is cut off at byte {at}"));
        let (length, after) = rest.split_first_chunk().ok_or_else(cut_off)?;
        let (chunk, after) = after.split_at_checked(u32::from_be_bytes(*length) as usize + 4).ok_or_else(cut_off)?;
        let (checksum, after) = after.split_first_chunk().ok_or_else(cut_off)?;
        // Browsers skip a damaged chunk that is not critical, which its lower-case name tells.
        if chunk[0].is_ascii_uppercase() && crc32fast::hash(chunk) != u32::from_be_bytes(*checksum) {
            return Err(broken(format!("the PNG chunk at byte {at} is damaged")));
        }
        match &chunk[..4] {
            b"IEND" if has_pixels => return Ok(found),
            b"IEND" => return Err(broken("the PNG has no pixels")),
            b"IDAT" => has_pixels = true,
            b"tRNS" => found.transparent = true,
            b"gAMA" | b"iCCP" | b"cICP" | b"eXIf" => found.tagged = true,
            _ => {}
        }
        rest = after;
    }
}
