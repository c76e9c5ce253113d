//! Colour spaces, chosen and applied as Chromium does. What it cannot use, a browser ignores.

use std::sync::Arc;

use moxcms::{
    Chromaticity, CicpProfile, ColorPrimaries, ColorProfile, DataColorSpace, Layout, MatrixCoefficients, ToneReprCurve,
    Transform8BitExecutor,
};

/// Turns a picture's colours into sRGB.
pub struct ToSrgb {
    transform: Arc<Transform8BitExecutor>,
    /// The most that it moves a channel, of 255.
    shift: u8,
}

impl ToSrgb {
    /// `None` for a profile that is sRGB under another name, as most are.
    pub fn new(profile: ColorProfile) -> Option<ToSrgb> {
        const LEVELS: [u8; 8] = [0, 8, 20, 50, 100, 160, 220, 255];
        let srgb = ColorProfile::new_srgb();
        let transform = profile.create_transform_8bit(Layout::Rgba, &srgb, Layout::Rgba, Default::default()).ok()?;
        let probe = LEVELS.map(|red| LEVELS.map(|green| LEVELS.map(|blue| [red, green, blue, 255])));
        let probe = probe.as_flattened().as_flattened().as_flattened();
        let mut moved = vec![0; probe.len()];
        transform.transform(probe, &mut moved).ok()?;
        let shift = probe.iter().zip(moved).map(|(before, after)| before.abs_diff(after)).max()?;
        // The rounding in a profile's tables is good for this much.
        (shift > 3).then_some(ToSrgb { transform, shift })
    }

    /// Many tools write sRGB as a plain gamma of 2.2, which differs by 9 at most, in the darkest shades.
    pub fn is_visible(&self) -> bool {
        self.shift > 10
    }

    pub fn apply(&self, rgba: &mut [u8]) {
        let mut before = Vec::new();
        for run in rgba.chunks_mut(1 << 16) {
            run.clone_into(&mut before);
            self.transform.transform(&before, run).expect("both hold the same number of whole pixels");
        }
    }
}

pub fn from_icc(icc: &[u8], picture_is_grey: bool) -> Option<ColorProfile> {
    let profile = ColorProfile::new_from_slice(icc).ok()?;
    match profile.color_space {
        DataColorSpace::Rgb => Some(profile),
        DataColorSpace::Gray if picture_is_grey => profile.gray_trc.map(with_curve),
        _ => None,
    }
}

/// The first of cICP, iCCP, sRGB and gAMA counts. cHRM counts only beside gAMA.
pub fn from_png(info: &png::Info) -> Option<ColorProfile> {
    let is_grey = matches!(info.color_type, png::ColorType::Grayscale | png::ColorType::GrayscaleAlpha);
    let named = info.coding_independent_code_points.and_then(from_cicp);
    let named = named.or_else(|| from_icc(info.icc_profile.as_ref()?, is_grey));
    if named.is_some() || info.srgb.is_some() {
        return named;
    }
    let gamma = info.gama_chunk?.into_value();
    // Alone, a gamma within 5% of 1/2.2 is taken to mean sRGB.
    if gamma == 0.0 || info.chrm_chunk.is_none() && (gamma * 2.2 - 1.0).abs() < 0.05 {
        return None;
    }
    let mut profile = with_curve(ToneReprCurve::Parametric(vec![1.0 / gamma]));
    if let Some(chunk) = info.chrm_chunk {
        let points = [chunk.white, chunk.red, chunk.green, chunk.blue];
        let [white, red, green, blue] = points.map(|(x, y)| Chromaticity::new(x.into_value(), y.into_value()));
        if white.y == 0.0 {
            return None;
        }
        profile.update_rgb_colorimetry(white.to_xyyb(), ColorPrimaries { red, green, blue });
    }
    Some(profile)
}

fn from_cicp(codes: png::CodingIndependentCodePoints) -> Option<ColorProfile> {
    Some(ColorProfile::new_from_cicp(CicpProfile {
        color_primaries: codes.color_primaries.try_into().ok()?,
        transfer_characteristics: codes.transfer_function.try_into().ok()?,
        matrix_coefficients: MatrixCoefficients::Identity,
        full_range: true,
    }))
}

/// sRGB's primaries under another curve.
fn with_curve(curve: ToneReprCurve) -> ColorProfile {
    let mut profile = ColorProfile::new_srgb();
    profile.cicp = None;
    profile.red_trc = Some(curve.clone());
    profile.green_trc = Some(curve.clone());
    profile.blue_trc = Some(curve);
    profile
}
