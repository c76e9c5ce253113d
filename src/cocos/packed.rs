//! Values as a few bytes each. A large prefab takes a sixth of the room of its [`Value`]s this way,
//! and two elements are compared without unpacking either.
//!
//! Where links lead is kept apart from the bytes, so an element's bytes do not depend on its place in the file.

use std::fmt;
use std::hash::{Hash, Hasher};
use std::sync::LazyLock;

use rustc_hash::FxHashMap;
use serde::de::{DeserializeSeed, Deserializer, MapAccess, SeqAccess, Visitor};

use super::Value;
use super::value::Text;

const NULL: u8 = 0;
const FALSE: u8 = 1;
const TRUE: u8 = 2;
const LINK: u8 = 3;
/// A whole number below 256 follows.
const BYTE: u8 = 4;
const FLOAT: u8 = 5;
/// Its length follows, and then its bytes.
const TEXT: u8 = 6;
/// The counts of its bytes and links follow, so that a long one is skipped at once. Then its items, and `END`.
const LIST: u8 = 7;
/// Keys and values follow in turn, and `END`.
const OBJECT: u8 = 8;
const END: u8 = 9;
/// From here on, a byte stands for one of the common words.
const FIRST_WORD: u8 = 10;

/// What Creator writes most. Any other text is spelt out, so this list bears on size alone.
const COMMON: &str = " __id__ __type__ __uuid__ __expectedType__ __editorExtras__ __prefab _name _objFlags _parent \
    _children _active _components _prefab _lpos _lrot _lscale _mobility _layer _euler _id node _enabled x y z w r g b a \
    width height root asset fileId instance targetOverrides nestedPrefabInstanceRoots sync _contentSize _anchorPoint \
    _customMaterial _materials _srcBlendFactor _dstBlendFactor _color _opacity _spriteFrame _type _fillType _sizeMode \
    _fillCenter _fillStart _fillRange _isTrimmedMode _useGrayscale _atlas _string _horizontalAlign _verticalAlign \
    _actualFontSize _fontSize _fontFamily _lineHeight _overflow _enableWrapText _font _isSystemFontUsed _spacingX \
    _isItalic _isBold _isUnderline _underlineHeight _cacheMode _enableOutline _outlineColor _outlineWidth _enableShadow \
    _shadowColor _shadowOffset _shadowBlur clickEvents _interactable _transition _normalColor _hoverColor _pressedColor \
    _disabledColor _normalSprite _hoverSprite _pressedSprite _disabledSprite _duration _zoomScale _target target \
    component _componentId handler customEventData _trs ctor array _eulerAngles _skewX _skewY _is3DNode _groupIndex \
    groupIndex _tag _position _rotationX _rotationY _scaleX _scaleY _localZOrder _globalZOrder _opacityModifyRGB \
    _cascadeOpacityEnabled _N$string _N$file _N$horizontalAlign _N$verticalAlign _N$fontFamily _N$overflow _N$cacheMode \
    _batchAsBitmap _styleFlags Arial TypedArray Float64Array cc.Node cc.PrefabInfo cc.CompPrefabInfo cc.UITransform \
    cc.Sprite cc.SpriteFrame cc.Label cc.Button cc.ClickEvent cc.Vec2 cc.Vec3 cc.Quat cc.Size cc.Color";

static WORDS: LazyLock<Vec<&str>> = LazyLock::new(|| COMMON.split(' ').collect());
static CODES: LazyLock<FxHashMap<WordKey, u8>> =
    LazyLock::new(|| WORDS.iter().filter_map(|word| WordKey::of(word)).zip(FIRST_WORD..=255).collect());

/// A text of up to 32 bytes as numbers, which are hashed and compared faster than a slice.
#[derive(PartialEq, Eq)]
struct WordKey {
    length: usize,
    /// They overlap where the text is shorter than they are.
    parts: [u64; 4],
}

impl WordKey {
    fn of(text: &str) -> Option<WordKey> {
        let (bytes, length) = (text.as_bytes(), text.len());
        let byte = |at: usize| u64::from(bytes[at]);
        let four = |at: usize| u64::from(u32::from_le_bytes(bytes[at..at + 4].try_into().expect("it is four")));
        let eight = |at: usize| u64::from_le_bytes(bytes[at..at + 8].try_into().expect("it is eight"));
        let parts = match length {
            0 => [0; 4],
            1..4 => [byte(0), byte(length - 1), byte(length / 2), 0],
            4..8 => [four(0), four(length - 4), 0, 0],
            8..=16 => [eight(0), eight(length - 8), 0, 0],
            17..=32 => [eight(0), eight(length - 8), eight(8), eight(length - 16)],
            _ => return None,
        };
        Some(WordKey { length, parts })
    }
}

impl Hash for WordKey {
    fn hash<H: Hasher>(&self, hasher: &mut H) {
        hasher.write_u64(self.parts[0]);
        hasher.write_u64(self.parts[1]);
    }
}

/// Packed values, one after another.
#[derive(Default)]
pub struct Tape {
    bytes: Vec<u8>,
    links: Vec<u32>,
}

/// A place on a [`Tape`].
#[derive(Clone, Copy, Default)]
pub struct TapePosition {
    byte: u32,
    link: u32,
}

/// A copy is made to be edited, and has room for that.
impl Clone for Tape {
    fn clone(&self) -> Tape {
        Tape { bytes: with_room(&self.bytes), links: with_room(&self.links) }
    }
}

pub fn with_room<T: Clone>(items: &[T]) -> Vec<T> {
    let mut copy = Vec::with_capacity(items.len() + items.len() / 4);
    copy.extend_from_slice(items);
    copy
}

impl Tape {
    /// Room that is never used takes no memory, while growing leaves a copy behind.
    pub fn for_text(length: usize) -> Tape {
        Tape { bytes: Vec::with_capacity(length / 4), links: Vec::with_capacity(length / 100) }
    }

    pub fn end(&self) -> TapePosition {
        TapePosition { byte: self.bytes.len() as u32, link: self.links.len() as u32 }
    }

    pub fn between(&self, start: TapePosition, end: TapePosition) -> Packed<'_> {
        Packed {
            bytes: &self.bytes[start.byte as usize..end.byte as usize],
            links: &self.links[start.link as usize..end.link as usize],
        }
    }

    pub fn pack(&mut self, value: &Value) {
        match value {
            Value::Null => self.bytes.push(NULL),
            Value::Flag(flag) => self.flag(*flag),
            Value::Number(number) => self.number(*number),
            Value::Text(text) => self.text(text),
            Value::Link(index) => self.link(*index),
            Value::List(items) => {
                let start = self.open_list();
                for item in items {
                    self.pack(item);
                }
                self.close_list(start);
            }
            Value::Object(fields) => {
                self.bytes.push(OBJECT);
                for (key, field) in fields {
                    self.text(key);
                    self.pack(field);
                }
                self.bytes.push(END);
            }
        }
    }

    fn flag(&mut self, flag: bool) {
        self.bytes.push(if flag { TRUE } else { FALSE });
    }

    fn number(&mut self, number: f64) {
        if f64::from(number as u8) == number {
            self.bytes.extend_from_slice(&[BYTE, number as u8]);
        } else {
            self.bytes.push(FLOAT);
            self.bytes.extend_from_slice(&number.to_le_bytes());
        }
    }

    fn text(&mut self, text: &str) {
        if let Some(&code) = WordKey::of(text).and_then(|key| CODES.get(&key)) {
            self.bytes.push(code);
        } else {
            self.bytes.push(TEXT);
            self.bytes.extend_from_slice(&(text.len() as u32).to_le_bytes());
            self.bytes.extend_from_slice(text.as_bytes());
        }
    }

    fn link(&mut self, index: usize) {
        self.bytes.push(LINK);
        self.links.push(index.try_into().unwrap_or(u32::MAX));
    }

    fn open_list(&mut self) -> TapePosition {
        self.bytes.extend_from_slice(&[LIST, 0, 0, 0, 0, 0, 0, 0, 0]);
        self.end()
    }

    fn close_list(&mut self, start: TapePosition) {
        self.bytes.push(END);
        let (end, items) = (self.end(), start.byte as usize);
        self.bytes[items - 8..items - 4].copy_from_slice(&(end.byte - start.byte).to_le_bytes());
        self.bytes[items - 4..items].copy_from_slice(&(end.link - start.link).to_le_bytes());
    }
}

/// Packs JSON as it is read.
impl<'de> DeserializeSeed<'de> for &mut Tape {
    type Value = ();

    fn deserialize<D: Deserializer<'de>>(self, reader: D) -> Result<(), D::Error> {
        reader.deserialize_any(self)
    }
}

impl<'de> Visitor<'de> for &mut Tape {
    type Value = ();

    fn expecting(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str("JSON")
    }

    fn visit_unit<E>(self) -> Result<(), E> {
        self.bytes.push(NULL);
        Ok(())
    }

    fn visit_bool<E>(self, flag: bool) -> Result<(), E> {
        self.flag(flag);
        Ok(())
    }

    fn visit_i64<E>(self, number: i64) -> Result<(), E> {
        self.number(number as f64);
        Ok(())
    }

    fn visit_u64<E>(self, number: u64) -> Result<(), E> {
        self.number(number as f64);
        Ok(())
    }

    fn visit_f64<E>(self, number: f64) -> Result<(), E> {
        self.number(number);
        Ok(())
    }

    fn visit_str<E>(self, text: &str) -> Result<(), E> {
        self.text(text);
        Ok(())
    }

    fn visit_seq<A: SeqAccess<'de>>(self, mut items: A) -> Result<(), A::Error> {
        let start = self.open_list();
        while items.next_element_seed(&mut *self)?.is_some() {}
        self.close_list(start);
        Ok(())
    }

    fn visit_map<A: MapAccess<'de>>(self, mut fields: A) -> Result<(), A::Error> {
        let (start, mut count) = (self.end(), 0);
        self.bytes.push(OBJECT);
        while fields.next_key_seed(&mut *self)?.is_some() {
            fields.next_value_seed(&mut *self)?;
            count += 1;
        }
        self.bytes.push(END);
        if count == 1
            && let Some(index) = self.between(start, self.end()).get("__id__").and_then(Packed::number)
            && index >= 0.0
        {
            self.bytes.truncate(start.byte as usize);
            self.link(index as usize);
        }
        Ok(())
    }
}

/// One value on a tape. Reading its tokens uses it up from the front.
#[derive(Clone, Copy)]
pub struct Packed<'a> {
    /// Equal for two values that differ only in where their links lead.
    pub bytes: &'a [u8],
    /// In written order.
    pub links: &'a [u32],
}

pub enum PackedToken<'a> {
    Null,
    Flag(bool),
    Number(f64),
    /// It needs no escaping.
    Word(&'static str),
    Text(&'a [u8]),
    Link(usize),
    List {
        bytes: usize,
        links: usize,
    },
    Object,
    End,
}

impl<'a> Packed<'a> {
    pub const NULL: Packed<'static> = Packed { bytes: &[NULL], links: &[] };

    fn take(&mut self, count: usize) -> &'a [u8] {
        self.bytes.split_off(..count).expect("a tape holds whole tokens")
    }

    fn take_count(&mut self) -> usize {
        u32::from_le_bytes(self.take(4).try_into().expect("it took four")) as usize
    }

    #[inline(always)]
    pub fn token(&mut self) -> PackedToken<'a> {
        match self.take(1)[0] {
            NULL => PackedToken::Null,
            FALSE => PackedToken::Flag(false),
            TRUE => PackedToken::Flag(true),
            LINK => PackedToken::Link(*self.links.split_off_first().expect("each link has its index") as usize),
            BYTE => PackedToken::Number(self.take(1)[0].into()),
            FLOAT => PackedToken::Number(f64::from_le_bytes(self.take(8).try_into().expect("it took eight"))),
            TEXT => {
                let length = self.take_count();
                PackedToken::Text(self.take(length))
            }
            LIST => PackedToken::List { bytes: self.take_count(), links: self.take_count() },
            OBJECT => PackedToken::Object,
            END => PackedToken::End,
            word => PackedToken::Word(WORDS[usize::from(word - FIRST_WORD)]),
        }
    }

    /// Steps out of a list or an object, unless it has more to give.
    pub fn ends(&mut self) -> bool {
        let ends = self.bytes[0] == END;
        self.take(usize::from(ends));
        ends
    }

    /// Every lookup skips values, so this makes no tokens.
    #[inline(always)]
    fn next_value(&mut self) -> Packed<'a> {
        let count_at = |at: usize| u32::from_le_bytes(self.bytes[at..at + 4].try_into().expect("it is four")) as usize;
        let (mut bytes, mut links, mut depth) = (0, 0, 0);
        loop {
            let tag = self.bytes[bytes];
            bytes += 1;
            match tag {
                FIRST_WORD.. => {}
                BYTE => bytes += 1,
                FLOAT => bytes += 8,
                LINK => links += 1,
                TEXT => bytes += 4 + count_at(bytes),
                LIST => (bytes, links) = (bytes + 8 + count_at(bytes), links + count_at(bytes + 4)),
                OBJECT => depth += 1,
                END => depth -= 1,
                _ => {}
            }
            if depth == 0 {
                return Packed { bytes: self.take(bytes), links: self.links.split_off(..links).expect("it has them") };
            }
        }
    }

    /// Each key's bytes, with its value. Empty for anything but an object.
    pub fn fields(mut self) -> impl Iterator<Item = (&'a [u8], Packed<'a>)> {
        let is_object = matches!(self.token(), PackedToken::Object);
        std::iter::from_fn(move || {
            if !is_object || self.bytes[0] == END {
                return None;
            }
            Some((self.token().text_bytes()?, self.next_value()))
        })
    }

    #[inline]
    pub fn get(self, key: &str) -> Option<Packed<'a>> {
        let mut rest = Packed { bytes: self.bytes.strip_prefix(&[OBJECT])?, ..self };
        loop {
            let is_wanted = rest.token().text_bytes()? == key.as_bytes();
            let value = rest.next_value();
            if is_wanted {
                return Some(value);
            }
        }
    }

    pub fn text(mut self) -> Option<&'a str> {
        match self.token() {
            PackedToken::Word(word) => Some(word),
            token => str::from_utf8(token.text_bytes()?).ok(),
        }
    }

    pub fn number(mut self) -> Option<f64> {
        if let PackedToken::Number(number) = self.token() { Some(number) } else { None }
    }

    pub fn link(mut self) -> Option<usize> {
        if let PackedToken::Link(index) = self.token() { Some(index) } else { None }
    }

    pub fn all_links(self) -> impl DoubleEndedIterator<Item = usize> + use<'a> {
        self.links.iter().map(|&index| index as usize)
    }

    pub fn unpack(mut self) -> Value {
        self.unpack_next()
    }

    fn unpack_next(&mut self) -> Value {
        match self.token() {
            PackedToken::Null | PackedToken::End => Value::Null,
            PackedToken::Flag(flag) => Value::Flag(flag),
            PackedToken::Number(number) => Value::Number(number),
            PackedToken::Link(index) => Value::Link(index),
            PackedToken::List { .. } => {
                let mut items = Vec::new();
                while !self.ends() {
                    items.push(self.unpack_next());
                }
                Value::List(items)
            }
            PackedToken::Object => {
                let mut fields = Vec::new();
                while !self.ends() {
                    fields.push((self.token().into_text(), self.unpack_next()));
                }
                Value::Object(fields)
            }
            text => Value::Text(text.into_text()),
        }
    }
}

impl<'a> PackedToken<'a> {
    fn text_bytes(&self) -> Option<&'a [u8]> {
        match self {
            PackedToken::Word(word) => Some(word.as_bytes()),
            PackedToken::Text(bytes) => Some(bytes),
            _ => None,
        }
    }

    fn into_text(self) -> Text {
        match self {
            PackedToken::Word(word) => word.into(),
            token => String::from_utf8_lossy(token.text_bytes().unwrap_or_default()).into_owned().into(),
        }
    }
}
