//! The object: one thing that the engine draws.

use compact_str::CompactString;
use serde::Serialize;

use super::scalar::{Expected, Record, Scalar, nonzero};
use crate::diagnostic::{Code, Diagnostic};

#[derive(Clone, Debug, Default, PartialEq, Serialize)]
pub struct Object {
    pub id: u32,
    pub kind: ObjectType,
    pub name: CompactString,
    pub layer: u32,
    /// Only rules read it. The layer's list is what gives the order.
    pub index: u32,
    pub group: u32,
    pub left: f64,
    pub top: f64,
    pub width: f64,
    pub height: f64,
    pub hidden: bool,
    pub ignores_clicks: bool,

    pub parent: u32,
    pub origin: u32,
    pub origin_point: BoxPoint,
    pub own_point: BoxPoint,
    pub offset: [f64; 2],

    pub image: u32,
    pub digit_string: bool,
    pub frame: i32,
    pub digits: CompactString,
    pub insets: Insets,

    pub text: CompactString,
    pub text_id: u32,
    pub text_style: u32,
    pub font_size: f64,
    pub bold: bool,
    /// Only the later editor exports it, which tells the two builds apart.
    pub line_space: Option<f64>,
    pub font_color: Paint,
    pub back_color: Paint,
    pub back_alpha: u8,

    pub sound: u32,
    pub timer: f64,
    pub data: CompactString,
    pub tags: [f64; 4],
    pub velocity: [f64; 4],
    /// The values of mousedown, mouseup, mousemove and ontimer.
    pub events: [f64; 4],
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize)]
pub enum ObjectType {
    #[default]
    Image,
    GameText,
    Text,
    GridList,
    DockPanel,
    Unknown(i32),
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize)]
pub enum BoxPoint {
    #[default]
    TopLeft,
    TopRight,
    BottomRight,
    BottomLeft,
    Centre,
    Unknown(i32),
}

/// Left, top, right, bottom.
pub type Insets = [u32; 4];

/// A colour is exported twice. The engine reads the `#RRGGBB` form.
#[derive(Clone, Copy, Debug, Default, Serialize)]
pub struct Paint {
    hex: Option<[u8; 3]>,
    channels: [u8; 3],
}

impl Paint {
    pub fn rgb(self) -> [u8; 3] {
        self.hex.unwrap_or(self.channels)
    }
}

impl PartialEq for Paint {
    fn eq(&self, other: &Self) -> bool {
        self.rgb() == other.rgb()
    }
}

impl ObjectType {
    pub fn code(self) -> i32 {
        match self {
            ObjectType::Image => 2,
            ObjectType::GameText => 3,
            ObjectType::Text => 4,
            ObjectType::GridList => 5,
            ObjectType::DockPanel => 6,
            ObjectType::Unknown(code) => code,
        }
    }
}

impl BoxPoint {
    pub fn code(self) -> i32 {
        match self {
            BoxPoint::TopLeft => 1,
            BoxPoint::TopRight => 2,
            BoxPoint::BottomRight => 3,
            BoxPoint::BottomLeft => 4,
            BoxPoint::Centre => 5,
            BoxPoint::Unknown(code) => code,
        }
    }

    fn from_code(code: i32) -> BoxPoint {
        match code {
            0 | 1 => BoxPoint::TopLeft,
            2 => BoxPoint::TopRight,
            3 => BoxPoint::BottomRight,
            4 => BoxPoint::BottomLeft,
            5 | 9 => BoxPoint::Centre,
            other => BoxPoint::Unknown(other),
        }
    }

    pub fn is_unknown(self) -> bool {
        matches!(self, BoxPoint::Unknown(_))
    }

    /// From the top left of a box. The engine truncates halves.
    pub fn within(self, object: &Object) -> [f64; 2] {
        let (width, height) = (object.width, object.height);
        match self {
            BoxPoint::TopLeft | BoxPoint::Unknown(_) => [0.0, 0.0],
            BoxPoint::TopRight => [width, 0.0],
            BoxPoint::BottomRight => [width, height],
            BoxPoint::BottomLeft => [0.0, height],
            BoxPoint::Centre => [(width / 2.0).trunc(), (height / 2.0).trunc()],
        }
    }
}

impl Object {
    pub fn warning(&self, code: Code, message: impl std::fmt::Display) -> Diagnostic {
        let message = format!("object {} \"{}\" {message}", self.id, self.name);
        Diagnostic {
            object: Some(self.id),
            layer: Some(self.layer).filter(|&layer| layer != 0),
            ..Diagnostic::new(code, message)
        }
    }
}

impl Record for Object {
    fn set(&mut self, field: &str, value: &Scalar) -> Result<(), Expected> {
        let channel = || value.number().map(|n| n as u8);
        match field {
            "ObjectID" => self.id = value.whole()?,
            "ObjectType" => {
                self.kind = match value.integer()? {
                    2 => ObjectType::Image,
                    3 => ObjectType::GameText,
                    4 => ObjectType::Text,
                    5 => ObjectType::GridList,
                    6 => ObjectType::DockPanel,
                    other => ObjectType::Unknown(other),
                }
            }
            "ObjectName" => self.name = value.text()?,
            "BelongLayerID" => self.layer = value.whole()?,
            "IndexOfLayer" => self.index = value.whole()?,
            "GroupID" => self.group = value.whole()?,
            "Left" => self.left = value.number()?,
            "Top" => self.top = value.number()?,
            "Width" => self.width = value.number()?,
            "Height" => self.height = value.number()?,
            "visbale" => self.hidden = !value.flag()?,
            "canclick" => self.ignores_clicks = !value.flag()?,
            "Parent" => self.parent = value.whole()?,
            "OriginID" => self.origin = value.whole()?,
            "OriginPos" => self.origin_point = BoxPoint::from_code(value.integer()?),
            "SelfPos" => self.own_point = BoxPoint::from_code(value.integer()?),
            "offX" => self.offset[0] = value.number()?,
            "offY" => self.offset[1] = value.number()?,
            "ImageFileID" => self.image = value.whole()?,
            "FrameStyle" => self.digit_string = value.flag()?,
            "FrameIndex" => self.frame = value.integer()?,
            "TextFrames" => self.digits = value.text()?,
            "L9" => self.insets[0] = value.whole()?,
            "T9" => self.insets[1] = value.whole()?,
            "R9" => self.insets[2] = value.whole()?,
            "B9" => self.insets[3] = value.whole()?,
            "Text" => self.text = value.text()?,
            "GameTxtID" => self.text_id = value.whole()?,
            "GameTxtStyle" => self.text_style = value.whole()?,
            "FontSize" => self.font_size = value.number()?,
            "FontBold" => self.bold = value.flag()?,
            "LineSpace" => self.line_space = Some(value.number()?),
            "FontColor" => self.font_color.hex = value.color()?,
            "FontColorR" => self.font_color.channels[0] = channel()?,
            "FontColorG" => self.font_color.channels[1] = channel()?,
            "FontColorB" => self.font_color.channels[2] = channel()?,
            "BackColor" => self.back_color.hex = value.color()?,
            "BackColorR" => self.back_color.channels[0] = channel()?,
            "BackColorG" => self.back_color.channels[1] = channel()?,
            "BackColorB" => self.back_color.channels[2] = channel()?,
            "BackColorA" => self.back_alpha = channel()?,
            "VoiceFileID" => self.sound = value.whole()?,
            "TimerInterval" => self.timer = value.number()?,
            "Data" => self.data = value.text()?,
            "tag" => self.tags[0] = value.number()?,
            "tag1" => self.tags[1] = value.number()?,
            "tag2" => self.tags[2] = value.number()?,
            "tag3" => self.tags[3] = value.number()?,
            "vx" => self.velocity[0] = value.number()?,
            "vy" => self.velocity[1] = value.number()?,
            "vw" => self.velocity[2] = value.number()?,
            "vh" => self.velocity[3] = value.number()?,
            "mousedown" => self.events[0] = value.number()?,
            "mouseup" => self.events[1] = value.number()?,
            "mousemove" => self.events[2] = value.number()?,
            "ontimer" => self.events[3] = value.number()?,
            _ => {}
        }
        Ok(())
    }

    fn id(&self, _: usize) -> Option<u32> {
        nonzero(self.id)
    }
}
