//! Writes SVG. Coordinates are y down, and whatever comes from a game is escaped here.

use std::fmt::{self, Display, Write};

use super::assets::{LoadedFrame, Texture};
use crate::cocos::Affine;
use crate::hash::Fingerprint;

/// Stands before each id until [`Svg::finish`] knows the prefix. Escaped text cannot hold it.
const ID: char = '\u{1}';
const LATIN_FONTS: &str = "Arial, 'Liberation Sans', Helvetica, 'DejaVu Sans', sans-serif";
/// Left to itself, resvg falls back to any face that has the letter, be it a bold serif.
pub const CHINESE_FONTS: &str =
    "'PingFang SC', 'Microsoft YaHei', 'Noto Sans CJK SC', 'Source Han Sans SC', 'WenQuanYi Micro Hei', sans-serif";

#[derive(Default)]
pub struct Svg {
    body: String,
    definitions: Vec<String>,
}

#[derive(Clone, Copy, PartialEq)]
pub struct Rect {
    pub corner: [f64; 2],
    pub size: [f64; 2],
}

pub struct TextStyle<'a> {
    pub family: &'a str,
    pub size: f64,
    pub color: [u8; 3],
    pub opacity: f64,
    pub bold: bool,
    pub italic: bool,
    pub underline: bool,
    /// Its colour and width.
    pub outline: Option<([u8; 4], f64)>,
    /// 0 left, 1 centre, 2 right.
    pub align: usize,
}

impl Rect {
    pub fn corners(self) -> [[f64; 2]; 4] {
        let Rect { corner: [x, y], size: [width, height] } = self;
        [[x, y], [x + width, y], [x + width, y + height], [x, y + height]]
    }

    fn is_empty(self) -> bool {
        !self.size.iter().all(|&side| side > 0.0)
    }
}

impl Svg {
    /// The place is y up, as Cocos has it.
    pub fn open_group(&mut self, place: Affine, attributes: &str) {
        let [a, b, c, d, x, y] = place.0;
        let matrix = Numbers(&[a, -b, -c, d, x, -y]);
        if place == Affine::IDENTITY {
            self.push(format_args!("<g{attributes}>"));
        } else {
            self.push(format_args!("<g{attributes} transform=\"matrix({matrix})\">"));
        }
    }

    pub fn open_clip(&mut self, polygon: &[[f64; 2]]) {
        let id = self.define("clipPath", format!("><polygon points=\"{}\"/>", Numbers(polygon.as_flattened())));
        self.push(format_args!("<g clip-path=\"url(#{ID}d{id})\">"));
    }

    /// For the pieces of one picture. They are multiplied by the colour.
    pub fn open_pieces(&mut self, color: [u8; 3], opacity: f64, grey: bool) {
        self.push(format_args!("<g class=\"pieces\"{}", Opacity(opacity)));
        if color != [255; 3] || grey {
            let mut matrix = [[0.0; 5]; 4];
            for (channel, share) in color.map(|part| f64::from(part) / 255.0).into_iter().enumerate() {
                if grey {
                    matrix[channel][..3].copy_from_slice(&[0.2126, 0.7152, 0.0722].map(|luma| luma * share));
                } else {
                    matrix[channel][channel] = share;
                }
            }
            matrix[3][3] = 1.0;
            let values = Numbers(matrix.as_flattened());
            let id = self.define(
                "filter",
                format!(" color-interpolation-filters=\"sRGB\"><feColorMatrix values=\"{values}\"/>"),
            );
            self.push(format_args!(" filter=\"url(#{ID}d{id})\""));
        }
        self.body.push('>');
    }

    pub fn close_group(&mut self) {
        self.body.push_str("</g>\n");
    }

    /// Stretches a part of the frame, measured from its top left, over the target.
    pub fn piece(&mut self, frame: &LoadedFrame, part: Rect, target: Rect) {
        if part.is_empty() || target.is_empty() {
            return;
        }
        let [x, y] = frame.cell.corner;
        // An atlas holds a rotated frame turned clockwise.
        let upright = if frame.rotated {
            [0.0, -1.0, 1.0, 0.0, -y, x + frame.cell.size[1]]
        } else {
            [1.0, 0.0, 0.0, 1.0, -x, -y]
        };
        self.push(format_args!(
            "<svg {target} viewBox=\"{}\" preserveAspectRatio=\"none\"><use href=\"#{ID}t{}\" transform=\"matrix({})\"/></svg>",
            Numbers([part.corner, part.size].as_flattened()),
            frame.texture,
            Numbers(&upright),
        ));
    }

    pub fn fill(&mut self, area: Rect, color: [u8; 3], opacity: f64) {
        if !area.is_empty() {
            self.push(format_args!("<rect {area} fill=\"{}\"{}/>", Hex(color), Opacity(opacity)));
        }
    }

    /// Stands for what cannot be drawn.
    pub fn outline(&mut self, area: Rect) {
        let look =
            "fill=\"#ff00ff\" fill-opacity=\"0.15\" stroke=\"#ff00ff\" stroke-width=\"2\" stroke-dasharray=\"6 4\"";
        if !area.is_empty() {
            self.push(format_args!("<rect {area} {look}/>"));
        }
    }

    pub fn text(&mut self, line: &str, [x, baseline]: [f64; 2], style: &TextStyle) {
        let family: String = style.family.chars().filter(|c| c.is_alphanumeric() || " -_".contains(*c)).collect();
        let own_family = if ["", "Arial"].contains(&&*family) { String::new() } else { format!("'{family}', ") };
        self.push(format_args!(
            "<text x=\"{}\" y=\"{}\" font-size=\"{}\" fill=\"{}\" font-family=\"{own_family}{LATIN_FONTS}\" xml:space=\"preserve\"{}",
            Numbers(&[x]),
            Numbers(&[baseline]),
            Numbers(&[style.size]),
            Hex(style.color),
            Opacity(style.opacity),
        ));
        let options = [
            (style.align == 1, " text-anchor=\"middle\""),
            (style.align == 2, " text-anchor=\"end\""),
            (style.bold, " font-weight=\"bold\""),
            (style.italic, " font-style=\"italic\""),
            (style.underline, " text-decoration=\"underline\""),
        ];
        for (wanted, attribute) in options {
            if wanted {
                self.body.push_str(attribute);
            }
        }
        if let Some(([red, green, blue, alpha], width)) = style.outline {
            self.push(format_args!(
                " stroke=\"{}\" stroke-opacity=\"{}\" stroke-width=\"{}\" stroke-linejoin=\"round\" paint-order=\"stroke\"",
                Hex([red, green, blue]),
                Numbers(&[f64::from(alpha) / 255.0]),
                Numbers(&[width * 2.0]),
            ));
        }
        self.body.push('>');
        let letters: Vec<_> = line.chars().collect();
        for run in letters.chunk_by(|a, b| is_beyond_arial(*a) == is_beyond_arial(*b)) {
            if is_beyond_arial(run[0]) {
                self.push(format_args!("<tspan font-family=\"{own_family}{CHINESE_FONTS}\">{}</tspan>", Escaped(run)));
            } else {
                self.push(format_args!("{}", Escaped(run)));
            }
        }
        self.body.push_str("</text>");
    }

    /// The ids follow from the content, so that several pictures can share a page.
    pub fn finish<'a>(&self, screen: [f64; 2], textures: impl Iterator<Item = (&'a Texture, String)>) -> String {
        let whole = Rect { corner: [0.0; 2], size: screen };
        let mut svg = format!(
            "<svg xmlns=\"http://www.w3.org/2000/svg\" {whole} viewBox=\"0 0 {}\">\n<defs>\n",
            Numbers(&screen)
        );
        for (id, (Texture { size: [width, height], .. }, link)) in textures.enumerate() {
            let _ = writeln!(
                svg,
                "<image id=\"{ID}t{id}\" width=\"{width}\" height=\"{height}\" preserveAspectRatio=\"none\" style=\"image-rendering:smooth\" href=\"{link}\"/>"
            );
        }
        svg.extend(self.definitions.iter().enumerate().map(|(id, text)| text.replacen('?', &format!("{ID}d{id}"), 1)));
        let _ = write!(svg, "</defs>\n{}</svg>\n", self.body);
        svg.replace(ID, &format!("p{:.8}", Fingerprint::of_bytes(svg.as_bytes()).to_string()))
    }

    fn define(&mut self, tag: &str, rest: String) -> usize {
        let text = format!("<{tag} id=\"?\"{rest}</{tag}>\n");
        self.definitions.iter().position(|known| *known == text).unwrap_or_else(|| {
            self.definitions.push(text);
            self.definitions.len() - 1
        })
    }

    fn push(&mut self, text: fmt::Arguments) {
        let _ = self.body.write_fmt(text);
    }
}

/// Such letters go in spans of [`CHINESE_FONTS`]. Arial has the dot of a password.
pub fn is_beyond_arial(letter: char) -> bool {
    letter >= '\u{2100}' && letter != '●'
}

impl Display for Rect {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let [x, y, width, height] = [self.corner[0], self.corner[1], self.size[0], self.size[1]].map(rounded);
        write!(f, "x=\"{x}\" y=\"{y}\" width=\"{width}\" height=\"{height}\"")
    }
}

fn rounded(number: f64) -> f64 {
    // Adding zero drops the sign of a negative one.
    if number.is_nan() { 0.0 } else { (number.clamp(-1e12, 1e12) * 1e5).round() / 1e5 + 0.0 }
}

struct Numbers<'a>(&'a [f64]);

impl Display for Numbers<'_> {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let mut numbers = self.0.iter().enumerate();
        numbers.try_for_each(|(at, &number)| write!(f, "{}{}", if at == 0 { "" } else { " " }, rounded(number)))
    }
}

struct Hex([u8; 3]);

impl Display for Hex {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "#{:02x}{:02x}{:02x}", self.0[0], self.0[1], self.0[2])
    }
}

struct Opacity(f64);

impl Display for Opacity {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        if self.0 < 1.0 { write!(f, " opacity=\"{}\"", rounded(self.0)) } else { Ok(()) }
    }
}

struct Escaped<'a>(&'a [char]);

impl Display for Escaped<'_> {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        self.0.iter().try_for_each(|&letter| match letter {
            '<' => f.write_str("&lt;"),
            '>' => f.write_str("&gt;"),
            '&' => f.write_str("&amp;"),
            // XML cannot hold these at all.
            '\u{FFFE}' | '\u{FFFF}' => f.write_char(' '),
            _ if letter.is_control() => f.write_char(' '),
            _ => f.write_char(letter),
        })
    }
}
