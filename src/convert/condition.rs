//! The `where` of a rule: what an object's legacy fields have to be.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use crate::gameabc::{FieldValue, Object};

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(try_from = "BTreeMap<String, Condition>")]
pub struct Conditions(BTreeMap<String, Condition>);

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(untagged, expecting = "a field takes a number, a text, a list of those, or { min = 1, max = 9 }")]
enum Condition {
    Is(FieldValue),
    OneOf(Vec<FieldValue>),
    Within(Bounds),
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
struct Bounds {
    min: Option<f64>,
    max: Option<f64>,
}

impl TryFrom<BTreeMap<String, Condition>> for Conditions {
    type Error = String;

    fn try_from(mut conditions: BTreeMap<String, Condition>) -> Result<Self, String> {
        for (field, condition) in &mut conditions {
            match condition {
                Condition::Is(value) => *value = value.as_read_into(field)?,
                Condition::OneOf(values) => {
                    for value in values {
                        *value = value.as_read_into(field)?;
                    }
                }
                Condition::Within(_) => {
                    if let FieldValue::Text(_) = FieldValue::Number(0.0).as_read_into(field)? {
                        return Err(format!("`{field}` is a text, which has no `min` or `max`"));
                    }
                }
            }
        }
        Ok(Conditions(conditions))
    }
}

impl Conditions {
    pub fn fields(&self) -> impl Iterator<Item = &str> {
        self.0.keys().map(String::as_str)
    }

    pub fn hold_for(&self, object: &Object) -> bool {
        self.0.iter().all(|(field, condition)| match (condition, object.field(field)) {
            (Condition::Is(wanted), Some(value)) => *wanted == value,
            (Condition::OneOf(wanted), Some(value)) => wanted.contains(&value),
            (Condition::Within(Bounds { min, max }), Some(FieldValue::Number(value))) => {
                min.is_none_or(|min| min <= value) && max.is_none_or(|max| value <= max)
            }
            _ => false,
        })
    }
}
