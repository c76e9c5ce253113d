//! Where a game keeps its files. Names are compared in lower case, as on the Windows they come from.

use serde::{Deserialize, Serialize};

use crate::diagnostic::{Code, Diagnostic, Result};
use crate::text::{self, Encoding, UTF_8};

pub const BUNDLE: &str = "output/gameabc_data.min.js";
pub const SAVED_PROJECT: &str = "save/project.xml";
pub const SAVED_IMAGES: &str = "save/resimage.xml";

pub const EXPORT_FOLDER: &str = "output";
pub const SAVE_FOLDER: &str = "save";
pub const IMAGE_FOLDER: &str = "assets/bmp";
pub const SOUND_FOLDER: &str = "assets/wav";

/// How many folders deep a picture or sound may lie in those.
pub const DEEPEST_FOLDER: usize = 8;

pub const IMAGE_ENDINGS: [&str; 8] = ["png", "jpg", "jpeg", "jpe", "jfif", "gif", "bmp", "webp"];
pub const SOUND_ENDINGS: [&str; 5] = ["mp3", "wav", "ogg", "m4a", "aac"];

/// One of the seven files of an export.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub enum Part {
    Project,
    Layer,
    GroupList,
    Object,
    Image,
    GameTxt,
    Voice,
}

impl Part {
    pub const ALL: [Part; 7] =
        [Part::Project, Part::Layer, Part::GroupList, Part::Object, Part::Image, Part::GameTxt, Part::Voice];

    pub fn variable(self) -> String {
        format!("gameabc_{self:?}")
    }

    pub fn path(self) -> String {
        format!("{EXPORT_FOLDER}/{}.json", self.variable())
    }

    /// The key that its list stands under.
    pub fn wrapper(self) -> &'static str {
        ["", "LayerList", "GroupList", "ObjectList", "ImageFileList", "GameTxtList", "VoiceFileList"][self as usize]
    }

    /// The field without which a record is a hole.
    pub fn id_field(self) -> &'static str {
        ["", "LayerID", "GroupID", "ObjectID", "id", "Text", "id"][self as usize]
    }

    /// What one of its records is called, as in `object:145`.
    pub fn noun(self) -> &'static str {
        ["project", "layer", "group", "object", "image", "text", "sound"][self as usize]
    }

    pub fn is_optional(self) -> bool {
        matches!(self, Part::GroupList | Part::GameTxt | Part::Voice)
    }
}

/// Whether a game reads such a file. Backups, stale copies and other litter are nothing to it.
pub fn is_source(lower_path: &str) -> bool {
    is_media(lower_path, IMAGE_FOLDER, &IMAGE_ENDINGS) || is_sound(lower_path) || is_data(lower_path)
}

/// Whether it is part of the export or one of the saves.
pub fn is_data(lower_path: &str) -> bool {
    let is_exported = |part: &Part| part.path().eq_ignore_ascii_case(lower_path);
    [SAVED_PROJECT, SAVED_IMAGES, BUNDLE].contains(&lower_path)
        || layer_saved_in(lower_path).is_some()
        || lower_path.starts_with(EXPORT_FOLDER) && Part::ALL.iter().any(is_exported)
}

pub fn is_sound(lower_path: &str) -> bool {
    is_media(lower_path, SOUND_FOLDER, &SOUND_ENDINGS)
}

fn is_media(lower_path: &str, folder: &str, endings: &[&str]) -> bool {
    let Some(inner) = lower_path.strip_prefix(folder).filter(|inner| inner.starts_with('/')) else { return false };
    if inner.matches('/').count() > DEEPEST_FOLDER + 1 {
        return false;
    }
    // macOS leaves a `._` file beside each real one on other systems' disks.
    !inner.contains("/._") && inner.rsplit_once('.').is_some_and(|(_, ending)| endings.contains(&ending))
}

pub fn layer_saved_in(lower_path: &str) -> Option<u32> {
    lower_path.strip_prefix("save/layer")?.strip_suffix(".xml")?.parse().ok()
}

/// Refuses what stands in a file's place without being it.
pub fn refuse_placeholder(bytes: &[u8]) -> Result<()> {
    if bytes.trim_ascii_start().is_empty() {
        return Err(Diagnostic::new(Code::BadSource, "the file is empty; save or export it again"));
    }
    if bytes.iter().all(|&byte| byte == 0) {
        return Err(Diagnostic::new(Code::BadSource, "the file holds only zero bytes; copy or save it again"));
    }
    refuse_lfs_pointer(bytes)
}

pub fn refuse_lfs_pointer(bytes: &[u8]) -> Result<()> {
    match bytes.starts_with(b"version https://git-lfs.github.com/spec/") {
        true => Err(Diagnostic::new(Code::BadSource, "it is a Git LFS pointer, not the file; run `git lfs pull`")),
        false => Ok(()),
    }
}

/// The text of a save or a file of the export. A byte order mark wins over its declaration, and that over the setting.
pub fn text_of(bytes: Vec<u8>, declared: Option<&'static Encoding>, setting: &'static Encoding) -> Result<String> {
    if declared.is_none() && text::is_misread(&bytes, setting) {
        let message = format!(
            "it is valid UTF-8, which the `encoding` setting would garble by reading it as {}. Save it as UTF-8 with a byte order mark, or take the setting out",
            setting.name()
        );
        return Err(Diagnostic::new(Code::BadSource, message));
    }
    let advice = if Encoding::for_bom(&bytes).is_some() {
        ", as its byte order mark says. Save it again"
    } else if declared.is_some() {
        ", as its first line declares. Correct that declaration, which wins over the `encoding` setting"
    } else if setting == UTF_8 {
        ". Save it as UTF-8, or for files that declare no encoding set one, such as encoding = \"gbk\""
    } else {
        ", as the `encoding` setting says. Save it as UTF-8 with a byte order mark, or correct the setting"
    };
    text::into_text(bytes, declared.unwrap_or(setting)).map_err(|fault| {
        let message = format!("the text is cut off, or is not {}{advice}", fault.encoding.name());
        Diagnostic::new(Code::BadSource, message).at_offset(&fault.text, fault.offset)
    })
}

pub fn saved_layer(id: u32) -> String {
    format!("{SAVE_FOLDER}/Layer{id:05}.xml")
}

/// The path of a file that a record names, or `None` if the name leads out of its folder.
pub fn media_path(folder: &str, name: &str) -> Option<String> {
    let name = name.trim().replace('\\', "/");
    let steps: Vec<_> = name.split('/').filter(|step| !matches!(*step, "." | "")).collect();
    if name.starts_with('/') || name.contains(':') || steps.contains(&"..") {
        return None;
    }
    let path = steps.join("/");
    let whole = path.to_lowercase().starts_with(&format!("{folder}/"));
    Some(if whole { path } else { format!("{folder}/{path}") })
}
