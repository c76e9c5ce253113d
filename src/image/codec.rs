//! PNG and JPEG bytes to pixels, and pixels to PNG.

use std::io::Cursor;

use png::{BitDepth, ColorType, Transformations};
use zune_jpeg::JpegDecoder;
use zune_jpeg::zune_core::colorspace::ColorSpace;
use zune_jpeg::zune_core::options::DecoderOptions;

use super::Pixels;
use crate::limits;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum ImageKind {
    Png,
    /// Creator distorts these, so they are never passed on.
    Png16,
    Jpeg,
}

#[derive(Clone, Copy, Debug)]
pub struct ImageHeader {
    pub format: ImageKind,
    pub size: [u32; 2],
    pub has_alpha: bool,
}

#[derive(Debug)]
pub enum ImageFault {
    Broken(String),
    TooLarge([u32; 2]),
}

fn broken(cause: impl ToString) -> ImageFault {
    ImageFault::Broken(cause.to_string())
}

const PNG_SIGNATURE: &[u8] = b"\x89PNG\r\n\x1a\n";

/// Reads the header and makes sure that the file is whole, without decoding it.
pub fn inspect(bytes: &[u8]) -> Result<ImageHeader, ImageFault> {
    let header = if bytes.starts_with(PNG_SIGNATURE) {
        let mut decoder = png::Decoder::new(Cursor::new(bytes));
        let info = decoder.read_header_info().map_err(broken)?;
        let deep = info.bit_depth == BitDepth::Sixteen;
        ImageHeader {
            format: if deep { ImageKind::Png16 } else { ImageKind::Png },
            size: [info.width, info.height],
            has_alpha: matches!(info.color_type, ColorType::Rgba | ColorType::GrayscaleAlpha),
        }
    } else if bytes.starts_with(b"\xFF\xD8\xFF") {
        let mut decoder = jpeg_decoder(bytes);
        decoder.decode_headers().map_err(broken)?;
        let info = decoder.info().ok_or_else(|| broken("the JPEG has no frame"))?;
        // Markers cannot occur inside a scan, so a whole file has an end after its last scan.
        let last = |marker| memchr::memmem::rfind(bytes, marker);
        if last(b"\xFF\xD9") < last(b"\xFF\xDA") {
            return Err(broken("the JPEG is cut off"));
        }
        ImageHeader { format: ImageKind::Jpeg, size: [info.width.into(), info.height.into()], has_alpha: false }
    } else {
        return Err(broken("it is neither PNG nor JPEG; save it as PNG"));
    };
    if !Pixels::fits(header.size) {
        return Err(ImageFault::TooLarge(header.size));
    }
    let transparent = header.format != ImageKind::Jpeg && check_chunks(bytes)?;
    Ok(ImageHeader { has_alpha: header.has_alpha || transparent, ..header })
}

/// Tells whether the PNG has a transparency chunk.
fn check_chunks(bytes: &[u8]) -> Result<bool, ImageFault> {
    let mut rest = &bytes[PNG_SIGNATURE.len()..];
    let (mut transparent, mut has_pixels) = (false, false);
    loop {
        let at = bytes.len() - rest.len();
        let parts = rest.split_first_chunk().and_then(|(length, after)| {
            let (chunk, after) = after.split_at_checked(u32::from_be_bytes(*length) as usize + 4)?;
            Some((chunk, after.split_first_chunk()?))
        });
        let (chunk, (checksum, after)) = parts.ok_or_else(|| broken(format!("the PNG is cut off at byte {at}")))?;
        // Browsers skip a damaged chunk that is not critical, which its lower-case name tells.
        if chunk[0].is_ascii_uppercase() && crc32fast::hash(chunk) != u32::from_be_bytes(*checksum) {
            return Err(broken(format!("the PNG chunk at byte {at} is damaged")));
        }
        match &chunk[..4] {
            b"IEND" if has_pixels => return Ok(transparent),
            b"IEND" => return Err(broken("the PNG has no pixels")),
            b"IDAT" => has_pixels = true,
            b"tRNS" => transparent = true,
            _ => {}
        }
        rest = after;
    }
}

fn jpeg_decoder(bytes: &[u8]) -> JpegDecoder<Cursor<&[u8]>> {
    let options = DecoderOptions::default()
        .set_max_width(u16::MAX.into())
        .set_max_height(u16::MAX.into())
        .jpeg_set_out_colorspace(ColorSpace::RGB);
    JpegDecoder::new_with_options(Cursor::new(bytes), options)
}

/// The header is the one that [`inspect`] gave, which holds the size within the limits.
pub fn decode(bytes: &[u8], header: ImageHeader) -> Result<Pixels, ImageFault> {
    let samples = if header.format == ImageKind::Jpeg {
        jpeg_decoder(bytes).decode().map_err(broken)?
    } else {
        let mut decoder =
            png::Decoder::new_with_limits(Cursor::new(bytes), png::Limits { bytes: limits::FILE_BYTES as usize });
        decoder.set_transformations(Transformations::ALPHA | Transformations::EXPAND | Transformations::STRIP_16);
        decoder.set_ignore_text_chunk(true);
        decoder.set_ignore_iccp_chunk(true);
        let mut reader = decoder.read_info().map_err(broken)?;
        let mut samples = vec![0; reader.output_buffer_size().ok_or(ImageFault::TooLarge(header.size))?];
        reader.next_frame(&mut samples).map_err(broken)?;
        samples
    };
    let rgba = match samples.len() / (header.size[0] as usize * header.size[1] as usize).max(1) {
        1 => samples.iter().flat_map(|&grey| [grey, grey, grey, 255]).collect(),
        2 => samples.chunks_exact(2).flat_map(|p| [p[0], p[0], p[0], p[1]]).collect(),
        3 => samples.chunks_exact(3).flat_map(|p| [p[0], p[1], p[2], 255]).collect(),
        4 => samples,
        _ => return Err(broken("its pixels do not match its size")),
    };
    Ok(Pixels { size: header.size, rgba })
}

pub fn encode(pixels: &Pixels) -> Vec<u8> {
    let mut bytes = Vec::new();
    let mut encoder = png::Encoder::new(&mut bytes, pixels.size[0], pixels.size[1]);
    encoder.set_color(ColorType::Rgba);
    encoder.set_compression(png::Compression::Fast);
    // On game art it is as small as trying every filter on each row.
    encoder.set_filter(png::Filter::Paeth);
    let written = encoder.write_header().and_then(|mut writer| writer.write_image_data(&pixels.rgba));
    written.expect("pixels have a size above zero and as many bytes as it needs");
    bytes.shrink_to_fit();
    bytes
}
