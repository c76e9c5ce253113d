//! Reads the editor's saves, translating their names and values into the export's.

use std::borrow::Cow;
use std::collections::BTreeMap;

use quick_xml::events::{BytesStart, Event};
use serde::Serialize;

use super::scalar::{Record, Scalar, assign};
use super::{Image, Object, Project};
use crate::diagnostic::{Code, Diagnostic, Result};
use crate::limits;
use crate::text::Encoding;

#[derive(Clone, Debug, Default, PartialEq)]
pub struct SavedLayer {
    pub name: Option<String>,
    /// Saved by the later editor, whose engine reads the font fields.
    pub later_editor: bool,
    /// In drawing order.
    pub objects: Vec<SavedObject>,
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct SavedObject {
    pub id: u32,
    pub fields: SavedFields,
    pub notes: Notes,
    pub index: u32,
}

/// What the export leaves out.
#[derive(Clone, Debug, Default, PartialEq, Serialize)]
pub struct Notes {
    pub description: String,
    /// The events that the author attached a handler to.
    pub handlers: Vec<String>,
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct SavedImage {
    pub name: String,
    pub fields: SavedFields,
}

/// The fields that a save has, under the export's names. Each was found valid when it was read.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct SavedFields(pub(super) Vec<(&'static str, Scalar<'static>)>);

impl SavedFields {
    pub fn apply_to(&self, record: &mut impl Record) {
        for (field, value) in &self.0 {
            let _ = record.set(field, value);
        }
    }

    fn add(&mut self, trial: &mut impl Record, field: &'static str, value: Scalar) -> Taken {
        assign(trial, field, &value)?;
        self.0.push((field, value.into_owned()));
        limits::within(self.0.len(), limits::SAVED_FIELDS, "fields")
    }
}

type Taken = std::result::Result<(), String>;

pub fn layer(text: &str) -> Result<SavedLayer> {
    let mut layer = SavedLayer::default();
    let mut trial = Object::default();
    let (mut in_spirit, mut has_layer) = (false, false);
    walk(text, |item| {
        has_layer |= matches!(item, XmlItem::Open("Layer" | "Spirit"));
        match (item, layer.objects.last_mut().filter(|_| in_spirit)) {
            (XmlItem::Open("Spirit"), _) => {
                layer.objects.push(SavedObject::default());
                in_spirit = true;
            }
            (XmlItem::Close("Spirit"), Some(object)) if object.id == 0 => {
                return Err("the <Spirit> that ends here has no ID".into());
            }
            (XmlItem::Close("Spirit"), _) => in_spirit = false,
            (XmlItem::Field("Event" | "EventList", name, value), Some(object)) => {
                let has_handler = !matches!(value.trim(), "" | "0");
                object.notes.handlers.extend(has_handler.then(|| name.to_lowercase()));
                limits::within(object.notes.handlers.len(), limits::SAVED_FIELDS, "handlers")?;
            }
            (XmlItem::Field(tag, name, value), Some(object)) => {
                layer.later_editor |= tag == "Spirit";
                object.add(&mut trial, name, value)?;
            }
            (XmlItem::Field("Layer" | "Property", "Name", name), None) => layer.name = Some(name.into()),
            (XmlItem::Field("Layer", "Version", version), None) => {
                layer.later_editor |= version.parse().is_ok_and(|version: f64| version > 2.5);
            }
            _ => {}
        }
        limits::within(layer.objects.len(), limits::OBJECTS_PER_LAYER, "objects in a layer")
    })?;
    if !has_layer {
        return Err(Diagnostic::new(Code::BadSource, "it has no <Layer> or <Spirit>, so it is not a layer's save"));
    }
    if layer.objects.iter().all(|object| object.index != 0) {
        layer.objects.sort_by_key(|object| object.index);
    }
    Ok(layer)
}

impl SavedObject {
    fn add(&mut self, trial: &mut Object, name: &str, text: Cow<str>) -> Taken {
        let mut value = Scalar::Text(text);
        let whole = |value: &Scalar| value.whole().map_err(|expected| format!("{name} should be {expected}"));
        match name {
            "ID" => self.id = whole(&value)?,
            "IndexOfLayer" => self.index = whole(&value)?,
            "Description" => self.notes.description = value.text()?,
            "SpiritType" => {
                value = Scalar::Number(match whole(&value)? {
                    0 => 2.0,
                    1 => 4.0,
                    other => other.into(),
                });
            }
            "CoordParentPos" | "CoordSelfPos" => {
                let point = f64::from(whole(&value)?);
                value = Scalar::Number(if point == 9.0 { point } else { point + 1.0 });
            }
            _ => {}
        }
        let Some(field) = object_field(name) else {
            return Ok(());
        };
        if !matches!(field, "ObjectName" | "Text" | "Data" | "TextFrames")
            && !value.is_blank()
            && let Ok(number) = value.number()
        {
            value = Scalar::Number(number);
        }
        self.fields.add(trial, field, value)
    }
}

macro_rules! translate {
    ($name:expr; $($saved:literal => $exported:literal),*; $($same:literal),*) => {
        match $name {
            $($saved => Some($exported),)*
            $($same => Some($same),)*
            _ => None,
        }
    };
}

fn object_field(saved: &str) -> Option<&'static str> {
    translate!(saved;
        "SpiritType" => "ObjectType", "ID" => "ObjectID", "Name" => "ObjectName",
        "X" => "Left", "Y" => "Top", "ImgResID" => "ImageFileID", "BelongGroupID" => "GroupID",
        "CoordParentID" => "OriginID", "CoordRelaX" => "offX", "CoordRelaY" => "offY",
        "CoordParentPos" => "OriginPos", "CoordSelfPos" => "SelfPos",
        "IsVisible" => "visbale", "CanClick" => "canclick", "TextStyle" => "GameTxtStyle";
        "Width", "Height", "BelongLayerID", "TimerInterval", "Data", "Text", "FontSize", "FontBold",
        "LineSpace", "FontColor", "BackColor", "BackColorA",
        "tag", "tag1", "tag2", "tag3", "vx", "vy", "vw", "vh")
}

pub fn project(text: &str) -> Result<SavedFields> {
    let (mut patch, mut trial) = (SavedFields::default(), Project::default());
    let mut in_groups = false;
    walk(text, |item| match item {
        // Groups have names of their own.
        XmlItem::Open("GroupList") | XmlItem::Close("GroupList") => {
            in_groups = matches!(item, XmlItem::Open(_));
            Ok(())
        }
        XmlItem::Field("Project" | "Property" | "Option", name, value) if !in_groups => {
            translate!(name; "Name" => "ProjectName"; "ScreenWidth", "ScreenHeight", "fps")
                .map_or(Ok(()), |field| patch.add(&mut trial, field, Scalar::Text(value)))
        }
        _ => Ok(()),
    })?;
    Ok(patch)
}

pub fn images(text: &str) -> Result<BTreeMap<u32, SavedImage>> {
    let mut images = BTreeMap::new();
    let (mut saved, mut trial) = (SavedImage::default(), Image::default());
    walk(text, |item| {
        match item {
            XmlItem::Open("ImageRes") => (saved, trial) = Default::default(),
            // The editor saves an unused slot with its id alone.
            XmlItem::Close("ImageRes") if trial.id != 0 && saved.fields.0.len() > 1 => {
                images.insert(trial.id, std::mem::take(&mut saved));
            }
            XmlItem::Field(_, "Name", name) => saved.name = name.into(),
            XmlItem::Field(_, name, value) => {
                let field = translate!(name;
                    "ID" => "id", "ImageFile" => "bmp", "TotalFrameCount" => "frame_all",
                    "ImageWidth" => "w_all", "ImageHeight" => "h_all",
                    "HorzFrameCount" => "columns", "VertFrameCount" => "rows";);
                if let Some(field) = field {
                    saved.fields.add(&mut trial, field, Scalar::Text(value))?;
                }
            }
            _ => {}
        }
        limits::within(images.len(), limits::RECORDS, "records")
    })?;
    Ok(images)
}

enum XmlItem<'a> {
    Open(&'a str),
    /// The element's tag, a name and a value: an attribute, or a `Name` and `Value` pair of them.
    Field(&'a str, &'a str, Cow<'a, str>),
    Close(&'a str),
}

/// The encoding that a save declares, where that can be read without knowing it.
pub fn declared_encoding(bytes: &[u8]) -> Result<Option<&'static Encoding>> {
    let Some(end) = bytes.starts_with(b"<?xml").then(|| memchr::memchr(b'>', bytes)).flatten() else { return Ok(None) };
    let head = String::from_utf8_lossy(&bytes[..=end]);
    let Ok(Event::Decl(declaration)) = quick_xml::Reader::from_str(&head).read_event() else { return Ok(None) };
    let Some(Ok(label)) = declaration.encoding() else { return Ok(None) };
    let unknown =
        || Diagnostic::new(Code::BadSource, format!("it declares the unknown encoding \"{label}\"")).at_line(1);
    // What says UTF-16 in bytes that read as ASCII is none.
    Encoding::for_label(label.as_bytes()).map(|encoding| Some(encoding.output_encoding())).ok_or_else(unknown)
}

fn walk(whole: &str, mut visit: impl FnMut(XmlItem) -> Taken) -> Result<()> {
    let mut reader = quick_xml::Reader::from_str(whole);
    reader.config_mut().trim_text_start = true;
    let (mut depth, mut rooted) = (0, false);
    loop {
        let step = match reader.read_event() {
            Ok(Event::Start(element)) => {
                (depth, rooted) = (depth + 1, true);
                limits::within(depth, limits::NESTING, "levels of nesting").and_then(|()| open(&element, &mut visit))
            }
            Ok(Event::Empty(element)) => {
                rooted = true;
                open(&element, &mut visit).and_then(|()| visit(XmlItem::Close(element.name().0)))
            }
            Ok(Event::End(element)) => {
                depth -= 1;
                visit(XmlItem::Close(element.name().0))
            }
            Ok(Event::Eof) if depth == 0 && rooted => return Ok(()),
            Ok(Event::Eof) => Err("the file is cut off before its last closing tag".into()),
            Ok(_) => Ok(()),
            Err(error) => Err(error.to_string()),
        };
        if let Err(cause) = step {
            let code = if limits::is_refusal(&cause) { Code::Limit } else { Code::BadSource };
            let at = Some(reader.error_position()).filter(|&at| at != 0).unwrap_or(reader.buffer_position());
            return Err(Diagnostic::new(code, cause).at_offset(whole, (at as usize).saturating_sub(1)));
        }
    }
}

fn open(element: &BytesStart, visit: &mut impl FnMut(XmlItem) -> Taken) -> Taken {
    let tag = element.name().0;
    visit(XmlItem::Open(tag))?;
    let (mut name, mut value) = (None, None);
    for attribute in element.attributes().with_checks(false) {
        let attribute = attribute.map_err(|error| format!("in <{tag}>, {error}"))?;
        // Unescaped by hand, since normalising an attribute turns a text's newlines into spaces.
        let text = match attribute.value {
            raw if !raw.contains('&') => raw,
            raw => quick_xml::escape::unescape(&raw).map_err(|e| e.to_string())?.into_owned().into(),
        };
        match attribute.key.0 {
            "Name" => name = Some(text),
            "Value" => value = Some(text),
            key => visit(XmlItem::Field(tag, key, text))?,
        }
    }
    match (name, value) {
        (Some(name), Some(value)) => visit(XmlItem::Field(tag, &name, value)),
        (Some(name), None) => visit(XmlItem::Field(tag, "Name", name)),
        (None, _) => Ok(()),
    }
}
