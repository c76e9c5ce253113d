//! Which folders are asset bundles, and how each reaches a player on WeChat.

use serde::Serialize;

use super::last_step;
use super::stock::is_set;
use crate::cocos::{Value, builder};
use crate::diagnostic::{Code, Diagnostic, Result};
use crate::disk::ProjectDir;

const WECHAT: &str = "wechatgame";

#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
#[serde(rename_all = "lowercase")]
#[cfg_attr(test, derive(ts_rs::TS))]
pub enum Delivery {
    /// It is no bundle, and so is part of `boot`.
    Main,
    Local,
    Subpackage,
    Remote,
}

#[derive(Clone)]
pub struct BundleFolder {
    pub name: String,
    pub folder: String,
    pub delivery: Delivery,
}

pub fn find(project: &ProjectDir, folders: &[(String, Value)]) -> Result<Vec<BundleFolder>> {
    let configs = match project.read(builder::PATH)? {
        Some(file) => serde_json::from_slice(&file.bytes).map_err(|error| {
            Diagnostic::new(Code::BadOutput, error.to_string()).in_file(builder::PATH).at_line(error.line() as u32)
        })?,
        None => serde_json::Value::Null,
    };
    let mut bundles = Vec::new();
    for (folder, settings) in folders {
        if is_set(settings, "isBundle") || folder == "assets/resources" {
            let name = settings.text_at("bundleName").filter(|name| !name.is_empty()).unwrap_or(last_step(folder));
            let delivery = delivery(settings, &configs);
            bundles.push(BundleFolder { name: name.to_owned(), folder: folder.clone(), delivery });
        }
    }
    Ok(bundles)
}

fn delivery(settings: &Value, configs: &serde_json::Value) -> Delivery {
    let (compression, is_remote) = match (settings.text_at("bundleConfigID"), settings.get("compressionType")) {
        // Before 3.8 the folder's meta has them, for each platform.
        (None, Some(types)) => {
            (types.text_at(WECHAT), settings.get("isRemoteBundle").is_some_and(|all| is_set(all, WECHAT)))
        }
        (id, _) => {
            let id = id.unwrap_or("default");
            let options = wechat_options(&configs["bundleConfig"]["custom"][id]["configs"]["miniGame"]);
            (options["compressionType"].as_str(), options["isRemote"] == true)
        }
    };
    match compression {
        Some("subpackage") => Delivery::Subpackage,
        Some("zip") => Delivery::Remote,
        _ if is_remote => Delivery::Remote,
        _ => Delivery::Local,
    }
}

/// The builder's order of preference among a bundle configuration's options for mini-games.
fn wechat_options(config: &serde_json::Value) -> &serde_json::Value {
    let mode = config["configMode"].as_str().unwrap_or("fallback");
    let own = &config["overwriteSettings"][WECHAT];
    if mode == "fallback" && config["fallbackOptions"].is_object() {
        &config["fallbackOptions"]
    } else if mode == "overwrite" || own.is_object() {
        own
    } else {
        &config["preferredOptions"]
    }
}
