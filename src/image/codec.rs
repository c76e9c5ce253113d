//! A file's bytes to the pixels that a browser draws, and pixels to PNG.

use std::io::Cursor;

use image::{DynamicImage, GrayAlphaImage, ImageFormat, RgbaImage};
use png::{ColorType, Transformations};

use super::Pixels;
use super::header::{ImageFault, ImageHeader, broken};
use super::pixels::PixelPart;
use crate::limits;

/// The header is the file's own, which holds its size within the limits. An animation gives its first frame.
pub fn decode(bytes: &[u8], header: &ImageHeader) -> Result<Pixels, ImageFault> {
    let mut picture = match header.format {
        ImageFormat::Png => decode_png(bytes)?,
        format => image::load_from_memory_with_format(bytes, format).map_err(broken)?,
    };
    picture.apply_orientation(header.orientation);
    let size = [picture.width(), picture.height()];
    let mut rgba = picture.into_rgba8().into_raw();
    if let Some(to_srgb) = &header.to_srgb {
        to_srgb.apply(&mut rgba);
    }
    Ok(Pixels { size, rgba })
}

/// Straight to 8 bits with alpha, which saves a second copy of the sheet.
fn decode_png(bytes: &[u8]) -> Result<DynamicImage, ImageFault> {
    let limits = png::Limits { bytes: limits::FILE_BYTES as usize };
    let mut decoder = png::Decoder::new_with_limits(Cursor::new(bytes), limits);
    decoder.set_transformations(Transformations::ALPHA | Transformations::EXPAND | Transformations::STRIP_16);
    decoder.set_ignore_text_chunk(true);
    decoder.set_ignore_iccp_chunk(true);
    let mut reader = decoder.read_info().map_err(broken)?;
    let (width, height) = reader.info().size();
    let mut samples = vec![0; reader.output_buffer_size().ok_or(ImageFault::TooLarge([width, height]))?];
    let picture = match reader.next_frame(&mut samples).map_err(broken)?.color_type {
        ColorType::GrayscaleAlpha => GrayAlphaImage::from_raw(width, height, samples).map(DynamicImage::from),
        _ => RgbaImage::from_raw(width, height, samples).map(DynamicImage::from),
    };
    picture.ok_or_else(|| broken("its pixels do not match its size"))
}

pub fn encode(part: PixelPart) -> Vec<u8> {
    let rows: Vec<_> = (0..part.size[1]).map(|row| part.row(row)).collect();
    let mut bytes = Vec::new();
    let mut encoder = png::Encoder::new(&mut bytes, part.size[0], part.size[1]);
    encoder.set_color(ColorType::Rgba);
    encoder.set_compression(png::Compression::Fast);
    // On game art it is as small as trying every filter on each row.
    encoder.set_filter(png::Filter::Paeth);
    let written = encoder.write_header().and_then(|mut writer| writer.write_image_data(&rows.concat()));
    written.expect("pixels have a size above zero and as many bytes as it needs");
    bytes.shrink_to_fit();
    bytes
}
