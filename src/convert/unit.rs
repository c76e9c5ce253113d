//! Units of work. Each makes a few assets from one recipe.

use std::fmt;

use serde::{Deserialize, Serialize};

/// Declared so that a unit comes after those whose uuids it refers to.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub enum Unit {
    Folders,
    Support,
    Texts,
    Sound(u32),
    Image(u32),
    Names,
    Game,
    Layer(u32),
    Scene,
}

impl Unit {
    /// Units of one stage refer to nothing of each other's.
    pub fn stage(self) -> u8 {
        match self {
            Unit::Folders => 0,
            Unit::Support | Unit::Texts | Unit::Sound(_) | Unit::Image(_) => 1,
            Unit::Names | Unit::Game | Unit::Layer(_) => 2,
            Unit::Scene => 3,
        }
    }

    pub fn layer(self) -> Option<u32> {
        if let Unit::Layer(id) = self { Some(id) } else { None }
    }

    /// The unit that makes the asset of this name.
    pub fn of_asset(name: &str) -> Option<Unit> {
        let head = name.split('.').next()?;
        let (word, id) = head.split_once('-').map_or((head, None), |(word, id)| (word, id.parse().ok()));
        Some(match word {
            "folders" => Unit::Folders,
            "support" => Unit::Support,
            "texts" => Unit::Texts,
            "sound" => Unit::Sound(id?),
            "image" => Unit::Image(id?),
            "ids" => Unit::Names,
            "game" => Unit::Game,
            "layer" => Unit::Layer(id?),
            "scene" => Unit::Scene,
            _ => return None,
        })
    }
}

impl fmt::Display for Unit {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Unit::Folders => f.write_str("the folders"),
            Unit::Support => f.write_str("the runtime and its support files"),
            Unit::Texts => f.write_str("the table of texts"),
            Unit::Sound(id) => write!(f, "sound:{id}"),
            Unit::Image(id) => write!(f, "image:{id}"),
            Unit::Names => f.write_str("the typed ids"),
            Unit::Game => f.write_str("the library of frames and sounds"),
            Unit::Layer(id) => write!(f, "layer:{id}"),
            Unit::Scene => f.write_str("the main scene"),
        }
    }
}
