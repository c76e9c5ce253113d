//! A project that the first release (851f8ae) built, and that was then edited by hand, opens whole.

use base64::Engine;

use crate::support::*;

const LOBBY: &str = "prefabs/Layer00001_大厅.prefab";

/// Every file of the game, the Cocos project and the settings, by its path. It is never made again.
fn released() -> Work {
    let (work, stored) = (Work::empty(), include_str!("../released/format-1.json"));
    for (path, content) in serde_json::from_str::<serde_json::Map<String, Value>>(stored).unwrap() {
        match content["base64"].as_str() {
            Some(encoded) => work.write(&path, base64::engine::general_purpose::STANDARD.decode(encoded).unwrap()),
            None => work.write(&path, text(&content)),
        }
    }
    work
}

fn uuids(work: &Work) -> Vec<(String, Value)> {
    let metas = work.assets().into_iter().filter(|(name, _)| name.ends_with(".meta"));
    metas.map(|(name, bytes)| (name, serde_json::from_slice::<Value>(&bytes).unwrap()["uuid"].clone())).collect()
}

fn assert_edits_stand(work: &Work) {
    let prefab = work.prefab(LOBBY);
    prefab.assert_valid();
    assert_eq!(prefab.position(prefab.object(1)), [-273.0, 155.0]);
    assert_eq!(prefab.name(prefab.object(3)), "我的关闭");
    assert_eq!(prefab.position(prefab.members(prefab.object(2), "_children")[0])[1], 33.0);
    assert_eq!(prefab.component(4, "cc.UIOpacity")["_opacity"], 128);
    assert_eq!(prefab.find_object(5), None);
    assert_eq!(work.meta("images/00002.png")["subMetas"]["6c48a"]["userData"]["minfilter"], "nearest");
    assert!(work.asset("images/00003.png").exists() && work.path("cocos/assets/ui/Layer00002_Login.prefab").exists());
}

#[test]
fn it_opens_with_every_edit_and_uuid_and_no_conflict() {
    let work = released();
    let before = uuids(&work);
    let planned = work.run("check --format json").changes();
    let run = work.run("build --format json").exits(0);
    assert_eq!(run.changes(), planned);
    assert_eq!(run.lines("diagnostic").iter().map(|line| text(&line["code"])).collect::<Vec<_>>(), ["kept"]);
    assert_edits_stand(&work);
    // Modules of the runtime come and go.
    let after = uuids(&work);
    assert!(before.iter().all(|meta| after.contains(meta) || meta.0.contains("runtime/") && !meta.0.contains("/Game")));
    assert!(work.build().is_empty());

    work.set(4, json!({ "Text": "好了" }));
    assert_eq!(work.build(), [format!("write {LOBBY}")]);
    assert_edits_stand(&work);
}

#[test]
fn it_gets_what_a_new_project_has() {
    let (work, fresh) = (released().built(), released());
    fresh.remove("cocos");
    fresh.build();
    for path in ["images/00001_01.png.meta", "images/00004.png.meta", "runtime/Game.prefab", SCENE] {
        assert_eq!(work.assets()[&format!("gameabc/{path}")], fresh.assets()[&format!("gameabc/{path}")], "{path}");
    }
    assert_eq!(work.meta("images/00002.png")["userData"]["fixAlphaTransparencyArtifacts"], true);
    let raised = |work: &Work| {
        let prefab = work.prefab(LOBBY);
        (
            prefab.position(prefab.members(prefab.object(4), "_children")[0]),
            prefab.name(prefab.parent(prefab.object(3))).to_owned(),
        )
    };
    assert_eq!(raised(&work), raised(&fresh));
    assert!(work.text("cocos/.gameabc2cocos/.gitattributes").contains("layer-*.base merge=binary"));

    work.edit_meta("images/00002.png", |meta| meta["userData"]["fixAlphaTransparencyArtifacts"] = json!(false));
    assert!(work.build().is_empty());
}

#[test]
fn clean_as_its_first_command_keeps_what_no_build_could_bring_back() {
    let work = released();
    work.run("clean").exits(0);
    work.build();
    assert_edits_stand(&work);
}
