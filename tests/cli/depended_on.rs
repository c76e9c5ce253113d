//! Files that the user's work depends on stay, and go on meaning what they did.

use crate::support::*;

const IMAGE: &str = "images/00021.png";

fn refer_to(work: &Work, from: &str, uuid: &str) {
    work.write(from, json!([{ "_spriteFrame": { "__uuid__": uuid } }]).to_string());
}

fn with_kept_image(settings: &str, referrer: &str) -> (Work, Value) {
    let work = Work::exported().with(settings).built();
    let meta = work.meta(IMAGE);
    let frame = meta["subMetas"].as_object().unwrap().values().next_back().unwrap();
    refer_to(&work, referrer, text(&frame["uuid"]));
    let record = work.list("Image")[21].clone();
    work.delete_record("Image", 21);
    (work, record)
}

/// The path under `assets/` of the asset that has this uuid, or a part with it.
fn holder_of(work: &Work, uuid: &Value) -> String {
    let holds = |bytes: &[u8]| String::from_utf8_lossy(bytes).contains(&format!("\"uuid\": {uuid}"));
    let holders: Vec<_> =
        work.assets().into_iter().filter(|(name, bytes)| name.ends_with(".meta") && holds(bytes)).collect();
    assert_eq!(holders.len(), 1, "{uuid}");
    holders[0].0.trim_end_matches(".meta").to_owned()
}

#[test]
fn a_kept_file_survives_clean_with_or_without_a_build_before() {
    for builds_first in [true, false] {
        let (work, _) = with_kept_image("", "cocos/assets/Mine.prefab");
        if builds_first {
            work.build();
        }
        work.run("clean").exits(0).says("assets/Mine.prefab refers to it");
        assert!(work.asset(IMAGE).exists() && !work.asset("images/00014.png").exists());
    }
}

#[test]
#[cfg(unix)]
fn a_reference_is_found_through_a_linked_folder() {
    let (work, _) = with_kept_image("", "elsewhere/Mine.prefab");
    std::os::unix::fs::symlink(work.path("elsewhere"), work.path("cocos/assets/linked")).unwrap();
    work.run("build").exits(0).says("assets/linked/Mine.prefab refers to it");
}

#[test]
fn a_kept_picture_survives_the_reuse_of_its_id_and_one_that_comes_back_is_itself() {
    for settings in ["", "target = \"2.4\""] {
        let (work, record) = with_kept_image(settings, "cocos/assets/Mine.prefab");
        let (uuid, pixels) = (work.meta(IMAGE)["uuid"].clone(), work.assets()[&format!("gameabc/{IMAGE}")].clone());
        for is_another in [false, true] {
            work.delete_record("Image", 21);
            work.run("build").exits(0).says("warning[kept]");
            work.edit_list("Image", |images| images[21] = record.clone());
            if is_another {
                work.repaint(21, [1, 1], [7; 4]);
            }
            let planned = work.run("check --format json").changes();
            assert_eq!(work.build(), planned);
            assert_eq!(work.assets()[&holder_of(&work, &uuid)], pixels);
            assert_eq!(work.meta(IMAGE)["uuid"] != uuid, is_another);
        }
        assert_eq!(work.read("cocos/assets/gameabc/images/00021.png"), work.read("game/assets/bmp/00021.png"));
        work.remove("cocos/.gameabc2cocos/cache");
        work.run("check --deny-warnings").exits(0);
        work.run("inspect cocos/assets/gameabc/runtime/Game.prefab").exits(0);
    }
}

#[test]
fn a_picture_that_clean_kept_survives_the_reuse_of_its_id() {
    let (work, record) = with_kept_image("", "cocos/assets/Mine.prefab");
    let (uuid, pixels) = (work.meta(IMAGE)["uuid"].clone(), work.assets()[&format!("gameabc/{IMAGE}")].clone());
    work.run("clean").exits(0);
    work.edit_list("Image", |images| images[21] = record);
    work.repaint(21, [1, 1], [7; 4]);
    work.build();
    assert_eq!(work.assets()[&holder_of(&work, &uuid)], pixels);
}

#[test]
fn a_kept_prefab_survives_the_reuse_of_its_layer_id() {
    let work = Work::exported().built();
    work.prefab(NOTICE).edit(|prefab| _ = prefab.add_node(Prefab::ROOT, "mine"));
    let (uuid, edited) = (work.meta(NOTICE)["uuid"].clone(), work.assets()[&format!("gameabc/{NOTICE}")].clone());
    work.delete_record("Layer", 8);
    work.build();
    work.edit_list("Layer", |layers| {
        layers[8] = json!({ "Property": { "LayerID": 8, "LayerName": "Shop" }, "ObjectList": [] })
    });
    work.run("build").exits(0).says("its id now stands for something else");
    assert_eq!(work.assets()[&holder_of(&work, &uuid)], edited);
    assert_eq!(work.prefab("prefabs/Layer00008_Shop.prefab").find("mine"), None);
    work.run(&format!("inspect cocos/assets/gameabc/{SCENE}")).exits(0);
}

#[test]
fn references_to_cells_survive_a_switch_of_sheets_and_follow_the_picture() {
    for target in ["3.8", "2.4"] {
        for forms in [["loose", "atlas"], ["atlas", "loose"]] {
            let [first, second] = forms.map(|form| format!("target = \"{target}\"\nsheets = \"{form}\""));
            let work = Work::exported().with(&first).built();
            let meta = work.meta(if forms[0] == "loose" { "images/00011_01.png" } else { "atlases/00011.plist" });
            let mut frames =
                meta["subMetas"].as_object().unwrap().values().filter(|sub| sub["importer"] == "sprite-frame");
            let uuid = frames.find(|sub| forms[0] == "loose" || target == "2.4" || sub["name"] == "00011_01").unwrap()
                ["uuid"]
                .clone();
            refer_to(&work, "cocos/assets/Mine.prefab", text(&uuid));

            work.configure(&second);
            let planned = work.run("check --format json");
            let built = work.run("build --format json").exits(0);
            assert_eq!((built.changes(), built.lines("diagnostic")), (planned.changes(), planned.lines("diagnostic")));
            work.run("clean").exits(0);
            work.repaint(11, [3, 3], [1, 2, 3, 255]);
            work.build();
            let picture = Picture::decode(&work.assets()[&holder_of(&work, &uuid).replace(".plist", ".png")]);
            assert!(picture.pixels.contains(&[1, 2, 3, 255]), "{target} {forms:?}");

            work.remove("cocos/assets/Mine.prefab");
            work.build();
            work.assert_equals_clean_build();
        }
    }
}

#[test]
fn a_new_folder_takes_the_old_ones_settings_and_broken_imports_are_named() {
    for is_there in [false, true] {
        let work = Work::exported().built();
        work.edit_json("cocos/assets/gameabc.meta", |meta| {
            meta["userData"] = json!({ "isBundle": true, "bundleName": "mine" })
        });
        work.write("cocos/assets/ui/Lobby.ts", "// lobby\nimport { on } from '../gameabc/runtime/gameabc';\n");
        if is_there {
            work.write("cocos/assets/legacy/note.txt", "");
            work.write(
                "cocos/assets/legacy.meta",
                json!({ "uuid": "11111111-2222-4333-8444-555555555555", "userData": {} }).to_string(),
            );
        }
        work.configure("folder = \"assets/legacy\"");
        work.run("build").exits(0).says("assets/ui/Lobby.ts:2: it imports").says("assets/legacy/runtime/gameabc.ts");
        let meta = work.text("cocos/assets/legacy.meta");
        assert!(meta.contains("\"mine\"") && meta.contains("11111111") == is_there, "{meta}");
        assert!(!work.path("cocos/assets/gameabc.meta").exists() && work.build().is_empty());
    }
}

#[test]
fn a_copy_with_its_meta_is_not_the_original() {
    for (asset, gone) in [(NOTICE, &[""][..]), (NOTICE, &["", ".meta"]), ("images/00014.png", &["", ".meta"])] {
        let work = Work::exported().built();
        let spare = format!("cocos/assets/spare/{}", asset.replace('/', "-"));
        for ending in ["", ".meta"] {
            work.write(&format!("{spare}{ending}"), work.read(&format!("cocos/assets/gameabc/{asset}{ending}")));
        }
        let before = files(&work.path("cocos/assets/spare"));
        gone.iter().for_each(|ending| work.remove(&format!("cocos/assets/gameabc/{asset}{ending}")));
        work.nudge(150, 5);
        work.repaint(14, [1, 1], [7; 4]);
        work.run("build").exits(0).says("it is a copy of");
        assert_same(&files(&work.path("cocos/assets/spare")), &before);
        work.remove("cocos/assets/spare");
        assert_eq!(work.run("build").exits(0).err, "");
        work.assert_equals_clean_build();
    }
}

#[test]
#[cfg(unix)]
fn a_replaced_file_keeps_its_mode() {
    use std::os::unix::fs::PermissionsExt;
    let work = Work::exported().built();
    let paths = [NOTICE, "images/00014.png"].map(|path| work.asset(path));
    paths.iter().for_each(|path| std::fs::set_permissions(path, PermissionsExt::from_mode(0o660)).unwrap());
    work.nudge(150, 1);
    work.repaint(14, [1, 1], [7; 4]);
    assert_eq!(work.build().len(), 2);
    assert_eq!(paths.map(|path| path.metadata().unwrap().permissions().mode() & 0o777), [0o660; 2]);
}

#[test]
#[cfg(target_os = "linux")]
fn assets_may_be_a_link_to_another_volume() {
    let (work, volume) = (Work::exported(), tempfile::tempdir_in("/dev/shm").unwrap());
    std::fs::create_dir(work.path("cocos")).unwrap();
    std::os::unix::fs::symlink(volume.path(), work.path("cocos/assets")).unwrap();
    work.build();
    work.prefab(NOTICE).edit(|prefab| _ = prefab.add_node(Prefab::ROOT, "mine"));
    work.nudge(150, 1);
    assert_eq!(work.build(), [format!("write {NOTICE}")]);
    work.remove(&format!("cocos/assets/gameabc/{NOTICE}"));
    work.build();
    work.assert_equals_clean_build();
}

#[test]
fn git_is_told_not_to_merge_prefabs_as_text_in_any_project() {
    let made = Work::exported().built();
    assert!(made.text("cocos/.gitattributes").contains("*.prefab merge=binary"));
    let existing = Work::exported();
    existing.write("cocos/package.json", r#"{"creator": {"version": "3.8.2"}}"#);
    existing.build();
    assert!(existing.text("cocos/assets/gameabc/.gitattributes").contains("*.prefab merge=binary"));
    existing.run("clean").exits(0);
    assert!(existing.assets().is_empty());
}
