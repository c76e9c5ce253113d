//! Values as a few bytes each. A large prefab takes a sixth of the room of its [`Value`]s this way,
//! and two elements are compared without unpacking either.
//!
//! Where links lead is kept apart from the bytes, so an element's bytes do not depend on its place in the file.

use std::sync::LazyLock;

use super::Value;
use super::value::Text;

pub const NULL: u8 = 0;
pub const FALSE: u8 = 1;
pub const TRUE: u8 = 2;
pub const LINK: u8 = 3;
/// A whole number below 256 follows.
pub const BYTE: u8 = 4;
pub const FLOAT: u8 = 5;
/// Its length follows, and then its bytes.
pub const TEXT: u8 = 6;
/// The counts of its bytes and links follow, so that a long one is skipped at once. Then its items, and `END`.
pub const LIST: u8 = 7;
/// Keys and values follow in turn, and `END`.
pub const OBJECT: u8 = 8;
pub const END: u8 = 9;
/// From here on, a byte stands for one of the common words.
pub const FIRST_WORD: u8 = 10;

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

pub static WORDS: LazyLock<Vec<&str>> = LazyLock::new(|| COMMON.split(' ').collect());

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
