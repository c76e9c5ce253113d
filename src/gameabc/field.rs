//! An object's fields by their legacy names, for rules to select by.

use compact_str::CompactString;
use serde::{Deserialize, Serialize};

use super::Object;
use super::scalar::{Record, Scalar};
use crate::text::hex_color;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(untagged)]
pub enum FieldValue {
    Number(f64),
    Text(CompactString),
}

impl Object {
    /// `None` for a field that this object lacks, or that no object has.
    pub fn field(&self, name: &str) -> Option<FieldValue> {
        let text = match name {
            "ObjectName" => self.name.clone(),
            "TextFrames" => self.digits.clone(),
            "Text" => self.text.clone(),
            "Data" => self.data.clone(),
            "FontColor" => hex_color(&self.font_color.rgb()).into(),
            "BackColor" => hex_color(&self.back_color.rgb()).into(),
            _ => return self.number(name).map(FieldValue::Number),
        };
        Some(FieldValue::Text(text))
    }

    fn number(&self, name: &str) -> Option<f64> {
        Some(match name {
            "ObjectID" => self.id.into(),
            "ObjectType" => self.kind.code().into(),
            "BelongLayerID" => self.layer.into(),
            "IndexOfLayer" => self.index.into(),
            "GroupID" => self.group.into(),
            "Left" => self.left,
            "Top" => self.top,
            "Width" => self.width,
            "Height" => self.height,
            "visbale" => (!self.hidden).into(),
            "canclick" => (!self.ignores_clicks).into(),
            "Parent" => self.parent.into(),
            "OriginID" => self.origin.into(),
            "OriginPos" => self.origin_point.code().into(),
            "SelfPos" => self.own_point.code().into(),
            "offX" => self.offset[0],
            "offY" => self.offset[1],
            "ImageFileID" => self.image.into(),
            "FrameStyle" => self.digit_string.into(),
            "FrameIndex" => self.frame.into(),
            "L9" => self.insets[0].into(),
            "T9" => self.insets[1].into(),
            "R9" => self.insets[2].into(),
            "B9" => self.insets[3].into(),
            "GameTxtID" => self.text_id.into(),
            "GameTxtStyle" => self.text_style.into(),
            "FontSize" => self.font_size,
            "FontBold" => self.bold.into(),
            "LineSpace" => self.line_space?,
            "FontColorR" => self.font_color.rgb()[0].into(),
            "FontColorG" => self.font_color.rgb()[1].into(),
            "FontColorB" => self.font_color.rgb()[2].into(),
            "BackColorR" => self.back_color.rgb()[0].into(),
            "BackColorG" => self.back_color.rgb()[1].into(),
            "BackColorB" => self.back_color.rgb()[2].into(),
            "BackColorA" => self.back_alpha.into(),
            "VoiceFileID" => self.sound.into(),
            "TimerInterval" => self.timer,
            "tag" => self.tags[0],
            "tag1" => self.tags[1],
            "tag2" => self.tags[2],
            "tag3" => self.tags[3],
            "vx" => self.velocity[0],
            "vy" => self.velocity[1],
            "vw" => self.velocity[2],
            "vh" => self.velocity[3],
            "mousedown" => self.events[0],
            "mouseup" => self.events[1],
            "mousemove" => self.events[2],
            "ontimer" => self.events[3],
            _ => return None,
        })
    }
}

impl FieldValue {
    /// What [`Object::field`] gives once the field is set to this, so that `"#fff"` equals `"#FFFFFF"`.
    pub fn as_read_into(&self, name: &str) -> Result<FieldValue, String> {
        let scalar = match self {
            FieldValue::Number(number) => Scalar::Number(*number),
            FieldValue::Text(text) => Scalar::Text(text.as_str().into()),
        };
        let mut object = Object::default();
        object.set(name, &scalar).map_err(|expected| format!("`{name}` should be {expected}"))?;
        let unknown = || format!("`{name}` is no field of an object; spell it as gameabc_Object.json does");
        object.field(name).ok_or_else(unknown)
    }
}
