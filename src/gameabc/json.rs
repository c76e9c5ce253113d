//! Reads the export's JSON, a value at a time: from one of the seven files, or from its statement in the bundle.

use std::borrow::Cow;
use std::fmt;

use serde::Deserialize;
use serde::de::{self, DeserializeSeed, Deserializer, IgnoredAny, MapAccess, SeqAccess, Visitor};
use serde_json::error::Category;

use super::Project;
use super::files::Part;
use super::scalar::{Record, Scalar, assign};
use crate::diagnostic::{Code, Diagnostic, Result};
use crate::limits;

/// The text of a file of the export.
#[derive(Clone, Copy)]
pub enum ExportText<'a> {
    OwnFile(&'a str),
    Bundle(&'a str),
}

/// A place in such a text.
pub(super) struct Cursor<'a> {
    pub text: &'a str,
    pub at: usize,
}

/// A record, and whether the file gave it anything but blanks.
pub(super) struct Parsed<T> {
    pub record: T,
    pub has_fields: bool,
}

pub fn project(text: ExportText) -> Result<Project> {
    let mut cursor = text.start_of(Part::Project)?.expect("the project is not optional");
    let parsed: Parsed<Project> = cursor.value()?;
    text.expect_end(cursor).map(|()| parsed.record)
}

/// From the text of one record, which [`super::ListIndex`] has found valid.
pub fn record<T: Record>(text: &str) -> Option<T> {
    serde_json::from_str(text).ok().map(|parsed: Parsed<T>| parsed.record)
}

impl<'a> ExportText<'a> {
    /// `None` for an optional part that the bundle lacks.
    pub(super) fn start_of(self, part: Part) -> Result<Option<Cursor<'a>>> {
        let text = match self {
            ExportText::OwnFile(text) => return Ok(Some(Cursor { text, at: 0 })),
            ExportText::Bundle(text) => text,
        };
        // Earlier values are skipped as JSON, since a text in one of them may look like a statement.
        let mut cursor = Cursor { text, at: 0 };
        while let Some(found) = cursor.rest().find("gameabc_") {
            let Some((name, _)) = cursor.rest()[found..].split_once('=') else { break };
            cursor.at += found + name.len() + 1;
            if name.trim() == part.variable() {
                return Ok(Some(cursor));
            }
            cursor.value::<IgnoredAny>()?;
        }
        // A bundle without even a project is no bundle, and must not pass for one with empty lists.
        if part.is_optional() && text.contains(&Part::Project.variable()) {
            return Ok(None);
        }
        Err(Diagnostic::new(Code::BadSource, format!("it has no `var {} = ...` statement", part.variable())))
    }

    pub(super) fn expect_end(self, mut cursor: Cursor) -> Result<()> {
        match self {
            ExportText::OwnFile(_) if cursor.peek().is_some() => Err(cursor.unexpected("trailing characters")),
            _ => Ok(()),
        }
    }
}

impl<'a> Cursor<'a> {
    pub fn rest(&self) -> &'a str {
        &self.text[self.at..]
    }

    /// The next byte that is no white space.
    pub fn peek(&mut self) -> Option<u8> {
        self.at = self.text.len() - self.rest().trim_ascii_start().len();
        self.rest().bytes().next()
    }

    pub fn take(&mut self, wanted: u8) -> bool {
        let found = self.peek() == Some(wanted);
        self.at += usize::from(found);
        found
    }

    /// Calls `item` at each item of the list or object whose opening bracket was just taken.
    pub fn each_until(&mut self, closing: u8, mut item: impl FnMut(&mut Self) -> Result<()>) -> Result<()> {
        if self.take(closing) {
            return Ok(());
        }
        loop {
            self.peek();
            item(self)?;
            if self.take(closing) {
                return Ok(());
            }
            if !self.take(b',') {
                return Err(self.unexpected(&format!("expected `,` or `{}`", char::from(closing))));
            }
        }
    }

    pub fn value<T: Deserialize<'a>>(&mut self) -> Result<T> {
        let mut values = serde_json::Deserializer::from_str(self.rest()).into_iter();
        match values.next() {
            Some(Ok(value)) => {
                self.at += values.byte_offset();
                Ok(value)
            }
            Some(Err(error)) => Err(self.refusal(&error)),
            None => Err(Cursor { at: self.text.len(), ..*self }.unexpected("expected a value")),
        }
    }

    pub fn fault(&self, code: Code, message: impl Into<String>) -> Diagnostic {
        Diagnostic::new(code, message).at_offset(self.text, self.at)
    }

    pub fn unexpected(&self, cause: &str) -> Diagnostic {
        match self.rest().lines().next() {
            Some(found) => self.fault(Code::BadSource, format!("it is not valid JSON at `{:.20}`: {cause}", found)),
            None => self.fault(Code::BadSource, format!("the file is cut off: {cause}")),
        }
    }

    fn refusal(&self, error: &serde_json::Error) -> Diagnostic {
        let lines_before: usize = self.rest().split_inclusive('\n').take(error.line().max(1) - 1).map(str::len).sum();
        let at = self.text.floor_char_boundary(self.at + lines_before + error.column().saturating_sub(1));
        let message = error.to_string();
        let cause = message.rsplit_once(" at line ").map_or(&*message, |(cause, _)| cause);
        let place = Cursor { at, ..*self };
        match error.classify() {
            _ if limits::is_refusal(cause) || cause == "recursion limit exceeded" => place.fault(Code::Limit, cause),
            Category::Eof => place.fault(Code::BadSource, format!("the file is cut off: {cause}")),
            Category::Syntax => place.unexpected(cause),
            Category::Data | Category::Io => place.fault(Code::BadSource, cause),
        }
    }
}

impl<'de, T: Record> Deserialize<'de> for Parsed<T> {
    fn deserialize<D: Deserializer<'de>>(reader: D) -> std::result::Result<Self, D::Error> {
        let mut record = T::default();
        let has_fields = Fields(&mut record).deserialize(reader)?;
        Ok(Parsed { record, has_fields })
    }
}

/// Pours a record's fields into it, whichever section they stand in. Tells whether any was not blank.
struct Fields<'r, T>(&'r mut T);

impl<'de, T: Record> DeserializeSeed<'de> for Fields<'_, T> {
    type Value = bool;

    fn deserialize<D: Deserializer<'de>>(self, reader: D) -> std::result::Result<bool, D::Error> {
        reader.deserialize_any(self)
    }
}

impl<'de, T: Record> Visitor<'de> for Fields<'_, T> {
    type Value = bool;

    fn expecting(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str("a record in braces")
    }

    fn visit_unit<E>(self) -> std::result::Result<bool, E> {
        Ok(false)
    }

    /// The later editor writes a GameTxt entry as a bare string.
    fn visit_str<E: de::Error>(self, text: &str) -> std::result::Result<bool, E> {
        assign(self.0, "Text", &Scalar::Text(text.into())).map_err(E::custom)?;
        Ok(!text.is_empty())
    }

    fn visit_map<A: MapAccess<'de>>(self, mut map: A) -> std::result::Result<bool, A::Error> {
        let mut filled = false;
        while let Some(FieldName(key)) = map.next_key()? {
            if matches!(&*key, "Property" | "Event" | "Option") {
                filled |= map.next_value_seed(Fields(&mut *self.0))?;
            } else {
                let value: Scalar = map.next_value()?;
                filled |= !matches!(value, Scalar::Absent | Scalar::Number(0.0)) && !value.is_blank();
                assign(self.0, &key, &value).map_err(de::Error::custom)?;
            }
        }
        Ok(filled)
    }
}

#[derive(Deserialize)]
struct FieldName<'a>(#[serde(borrow)] Cow<'a, str>);

impl<'de> Deserialize<'de> for Scalar<'de> {
    #[inline]
    fn deserialize<D: Deserializer<'de>>(reader: D) -> std::result::Result<Self, D::Error> {
        reader.deserialize_any(AnyScalar)
    }
}

struct AnyScalar;

type Read<'de, E> = std::result::Result<Scalar<'de>, E>;

impl<'de> Visitor<'de> for AnyScalar {
    type Value = Scalar<'de>;

    fn expecting(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str("a value")
    }

    fn visit_unit<E>(self) -> Read<'de, E> {
        Ok(Scalar::Absent)
    }

    fn visit_bool<E>(self, flag: bool) -> Read<'de, E> {
        Ok(Scalar::Number(flag.into()))
    }

    fn visit_i64<E>(self, number: i64) -> Read<'de, E> {
        Ok(Scalar::Number(number as f64))
    }

    fn visit_u64<E>(self, number: u64) -> Read<'de, E> {
        Ok(Scalar::Number(number as f64))
    }

    fn visit_f64<E>(self, number: f64) -> Read<'de, E> {
        Ok(Scalar::Number(number))
    }

    fn visit_borrowed_str<E>(self, text: &'de str) -> Read<'de, E> {
        Ok(Scalar::Text(text.into()))
    }

    fn visit_str<E>(self, text: &str) -> Read<'de, E> {
        Ok(Scalar::Text(text.to_owned().into()))
    }

    fn visit_seq<A: SeqAccess<'de>>(self, mut seq: A) -> Read<'de, A::Error> {
        let mut items = Vec::new();
        while let Some(item) = seq.next_element::<Scalar>()? {
            // No field that we read is a list of lists, so the inner ones need no memory.
            items.push(if let Scalar::List(_) = item { Scalar::List(Vec::new()) } else { item });
            limits::within(items.len(), limits::RECORDS, "items").map_err(de::Error::custom)?;
        }
        Ok(Scalar::List(items))
    }

    /// No field that we read is an object. As a list, it is refused by any that it stands in.
    fn visit_map<A: MapAccess<'de>>(self, mut map: A) -> Read<'de, A::Error> {
        let mut value = Scalar::Absent;
        while map.next_entry::<IgnoredAny, IgnoredAny>()?.is_some() {
            value = Scalar::List(vec![Scalar::List(Vec::new())]);
        }
        Ok(value)
    }
}
