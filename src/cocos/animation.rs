//! A sheet as a frame animation.

use super::{Asset, Content, Document, Kind, Output, Target, Value};
use crate::convert::{AssetId, Grid};

pub fn clip(grid: Grid, looping: bool, fps: f64, output: Output) -> Asset {
    let stem = format!("{:05}_{}", grid.image, if looping { "loop" } else { "once" });
    let keys = grid.frames().map(|frame| (f64::from(frame.cell) / fps, output.reference(&AssetId::Frame(frame))));
    // The last frame needs its share of the time too.
    let duration = f64::from(grid.count) / fps;
    let wrap_mode = if looping { 2 } else { 1 };
    let header = object! { "__type__": "cc.AnimationClip", "_name": stem.clone(), "_objFlags": 0 };
    let bytes = if output.target == Target::V3 {
        let mut clip = Document::default();
        let asset = clip.reserve();
        let (times, frames): (Vec<_>, Vec<_>) = keys.unzip();
        let curve = clip.push(
            object! { "__type__": "cc.ObjectCurve", "_times": Value::list(times), "_values": Value::List(frames) },
        );
        let channel = clip.push(object! { "__type__": "cc.animation.Channel", "_curve": curve });
        let sprite = clip.push(object! { "__type__": "cc.animation.ComponentPath", "component": "cc.Sprite" });
        let path =
            clip.push(object! { "__type__": "cc.animation.TrackPath", "_paths": [sprite, "spriteFrame".into()] });
        let binding = object! { "__type__": "cc.animation.TrackBinding", "path": path, "proxy": Value::Null };
        let track =
            clip.push(object! { "__type__": "cc.animation.ObjectTrack", "_binding": binding, "_channel": channel });
        let additive = clip
            .push(object! { "__type__": "cc.AnimationClipAdditiveSettings", "enabled": false, "refClip": Value::Null });
        let whole = header.and(object! {
            "__editorExtras__": object! { "embeddedPlayerGroups": Value::NONE }, "_native": "", "sample": fps,
            "speed": 1,
            "wrapMode": wrap_mode, "enableTrsBlending": false, "_duration": duration, "_hash": 0, "_tracks": [track],
            "_exoticAnimation": Value::Null, "_events": Value::NONE, "_embeddedPlayers": Value::NONE,
            "_additiveSettings": additive, "_auxiliaryCurveEntries": Value::NONE,
        });
        clip.put(asset, whole);
        clip.to_bytes()
    } else {
        let keys = Value::list(keys.map(|(time, frame)| object! { "frame": time, "value": frame }));
        let curves = object! { "comps": object! { "cc.Sprite": object! { "spriteFrame": keys } } };
        let body = object! {
            "_native": "", "_duration": duration, "sample": fps, "speed": 1, "wrapMode": wrap_mode,
            "curveData": curves, "events": Value::NONE,
        };
        header.and(body).to_file()
    };
    Asset {
        id: AssetId::Clip { image: grid.image, looping },
        path: format!("animations/{stem}.anim"),
        content: Content::Text(String::from_utf8_lossy(&bytes).into_owned()),
        kind: Kind::Clip,
    }
}
