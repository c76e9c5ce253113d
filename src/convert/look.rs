//! Decides what each object is drawn as.

use compact_str::CompactString;
use serde::Serialize;

use super::layer::Game;
use super::rules::{Form, Verdict};
use super::scene::{InputKind, Rgba};
use super::{Frame, Grid, TextSize};
use crate::diagnostic::{Code, Diagnostic};
use crate::gameabc::{GameText, Insets, Object, ObjectType};

#[derive(Clone, Debug, PartialEq, Serialize)]
pub enum Look {
    Empty,
    Sprite(Option<Frame>),
    Digits(Grid),
    Progress(Frame, f64),
    Animation { first: Frame, looping: bool },
    Label { text: Lettering, text_id: u32, squeezed: bool },
    Input(Lettering, InputKind),
}

#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct Lettering {
    pub text: CompactString,
    pub color: Rgba,
    pub size: f64,
    pub line_height: f64,
    pub bold: bool,
    pub background: Option<Rgba>,
}

/// What an image is needed as, beyond its plain cells.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize)]
pub enum Use {
    NineSlice(Insets),
    Font,
    Clip { looping: bool },
}

impl Look {
    pub fn image_use(&self) -> Option<(u32, Use)> {
        match *self {
            Look::Sprite(Some(frame)) => frame.insets.map(|insets| (frame.image, Use::NineSlice(insets))),
            Look::Digits(grid) => Some((grid.image, Use::Font)),
            Look::Animation { first, looping } => Some((first.image, Use::Clip { looping })),
            _ => None,
        }
    }

    pub fn of(object: &Object, verdict: &Verdict, game: &Game, warnings: &mut Vec<Diagnostic>) -> Look {
        let mut judge = Judge { object, game, warnings };
        match (verdict.form, object.kind) {
            (Some(Form::Sprite), _) => judge.sprite(),
            (Some(Form::Progress), _) => judge.ruled(|frame| Look::Progress(frame, verdict.progress)),
            (Some(Form::Animation), _) => judge.ruled(|first| Look::Animation { first, looping: verdict.looping }),
            (Some(Form::EditBox), _) => judge.input(),
            (Some(Form::Label), _) | (_, ObjectType::GameText) => judge.label(),
            (_, ObjectType::Text) if (1..=4).contains(&object.text_style) => judge.input(),
            (_, ObjectType::Text) => judge.label(),
            (_, ObjectType::Image) if object.digit_string => judge.digits(),
            (_, ObjectType::Image) => judge.sprite(),
            (_, ObjectType::GridList | ObjectType::DockPanel) => Look::Empty,
            (_, ObjectType::Unknown(kind)) => {
                judge.warn(Code::UnknownValue, format!("has the unknown ObjectType {kind}, and becomes an empty node"));
                Look::Empty
            }
        }
    }
}

struct Judge<'a> {
    object: &'a Object,
    game: &'a Game<'a>,
    warnings: &'a mut Vec<Diagnostic>,
}

impl<'a> Judge<'a> {
    fn warn(&mut self, code: Code, message: impl std::fmt::Display) {
        self.warnings.push(self.object.warning(code, message));
    }

    fn grid(&mut self) -> Option<Grid> {
        let Object { image, width, height, .. } = *self.object;
        let grid = self.game.grids.get(&image).copied();
        if grid.is_none() && image != 0 {
            self.warn(Code::Dangling, format!("shows image {image}, which is missing"));
        } else if grid.is_some() && width * height == 0.0 && !self.object.digit_string {
            self.warn(Code::OddSize, format!("is {width} x {height}, so nothing of it shows"));
        }
        grid
    }

    fn shown_frame(&self, grid: Grid) -> Frame {
        grid.frame(grid.cell_of(self.object.frame.into(), self.game.options.first_frame))
    }

    fn ruled(&mut self, look: impl Fn(Frame) -> Look) -> Look {
        if self.object.image == 0 {
            self.warn(Code::Rule, "has no image to make a progress bar or an animation of");
        }
        self.grid().map_or(Look::Sprite(None), |grid| look(self.shown_frame(grid)))
    }

    fn sprite(&mut self) -> Look {
        let sliced = self.object.insets[0] != 0 && !self.object.digit_string;
        Look::Sprite(self.grid().map(|grid| match sliced {
            true => Frame { insets: Some(self.insets(grid)), ..grid.frame(0) },
            false => self.shown_frame(grid),
        }))
    }

    /// Clamped as Creator's importer would, so that importing changes nothing.
    fn insets(&mut self, grid: Grid) -> Insets {
        let (asked, [width, height]) = (self.object.insets, grid.cell);
        let (left, top) = (asked[0].min(width), asked[1].min(height));
        let insets = [left, top, asked[2].min(width - left), asked[3].min(height - top)];
        let (box_width, box_height) = (self.object.width.abs(), self.object.height.abs());
        if insets != asked {
            let message =
                format!("has insets {asked:?}, too large for its {width} x {height} frame; {insets:?} are used");
            self.warn(Code::OddSize, message);
        } else if f64::from(left + insets[2]) > box_width || f64::from(top + insets[3]) > box_height {
            let message =
                format!("has insets {asked:?}, too large for its {box_width} x {box_height} box; Cocos shrinks them");
            self.warn(Code::OddSize, message);
        }
        insets
    }

    fn digits(&mut self) -> Look {
        if let Some(odd) = self.object.digits.chars().find(|c| !(' '..='~').contains(c)) {
            self.warn(Code::UnknownValue, format!("has {odd:?} in TextFrames, but its font holds only ASCII"));
        }
        self.grid().map_or(Look::Empty, Look::Digits)
    }

    fn game_text(&mut self, id: u32) -> Option<&'a GameText> {
        let entry = self.game.texts.get(id);
        if entry.is_none() && id != 0 {
            self.warn(Code::Dangling, format!("shows GameTxt entry {id}, which does not exist; its own Text is used"));
        }
        entry.map(|entry| &**entry)
    }

    fn label(&mut self) -> Look {
        let squeezed = self.object.kind == ObjectType::GameText;
        let text_id = match self.object.text_style {
            _ if squeezed => self.object.text_id,
            0..=4 => 0,
            entry => entry,
        };
        let mut text = self.lettering();
        if let Some(entry) = self.game_text(text_id) {
            text.text = entry.text.as_deref().unwrap_or_default().into();
            text.color = entry.color.filter(|_| squeezed).map_or(text.color, opaque);
        }
        if text.size <= 0.0 {
            self.warn(Code::OddSize, format!("has the text size {}; 1 is used", text.size));
            (text.size, text.line_height) = (1.0, 1.0);
        }
        Look::Label { text, text_id, squeezed }
    }

    fn input(&mut self) -> Look {
        let style = self.object.data.trim().parse().unwrap_or(self.object.text_style);
        let kind = match style {
            2 => InputKind::Password,
            3 => InputKind::Area,
            4 => InputKind::Number,
            _ => InputKind::Text,
        };
        // An input is an HTML element over the canvas, so its letters never are as tall as its box.
        let mut text = self.lettering();
        if self.object.font_size > 0.0 {
            text.size = self.object.font_size;
        }
        text.size = text.size.min(self.object.height.abs()).max(1.0);
        text.line_height = text.size + self.object.line_space.unwrap_or(0.0);
        Look::Input(text, kind)
    }

    fn lettering(&self) -> Lettering {
        let object = self.object;
        let reads_font = match self.game.options.text_size {
            TextSize::Auto => object.line_space.is_some(),
            TextSize::Height => false,
            TextSize::Font => true,
        };
        let size = if reads_font && object.font_size > 0.0 { object.font_size } else { object.height };
        let [red, green, blue] = object.back_color.rgb();
        let alpha = if object.line_space.is_some() { object.back_alpha } else { 255 };
        let is_image = object.kind == ObjectType::Image;
        Lettering {
            text: if is_image { &object.digits } else { &object.text }.clone(),
            color: opaque(if is_image { [255; 3] } else { object.font_color.rgb() }),
            size,
            line_height: (size + object.line_space.filter(|_| reads_font).unwrap_or(0.0)).max(1.0),
            bold: reads_font && object.bold,
            background: (object.back_alpha != 0).then_some([red, green, blue, alpha]),
        }
    }
}

fn opaque([red, green, blue]: [u8; 3]) -> Rgba {
    [red, green, blue, 255]
}
