//! `inspect` reads any prefab or scene, names its assets, and finds structural faults.

use crate::support::*;

#[test]
fn our_prefabs_and_scenes_are_sound_in_every_version() {
    for (target, scene) in [("3.8", "Main.scene"), ("2.4", "Main.fire"), ("1.9", "Main.fire")] {
        let work = Work::demo().with(&format!("target = '{target}'")).built();
        let text = work
            .run(&format!("inspect cocos/assets/gameabc/{NOTICE} cocos/assets/gameabc/scenes/{scene}"))
            .exits(0)
            .out;
        for part in
            ["│  ├─ 标题绶带 #", "Sprite(00015.png)", "Label(\"知道了\")", "instance of Layer00003_Table_Layer.prefab"]
        {
            assert!(text.contains(part), "{target} lacks {part}:\n{text}");
        }
        assert_eq!(text.contains("GameabcObject.ts"), target != "1.9");
    }
}

#[test]
fn nodes_are_found_by_name_component_or_asset() {
    let work = Work::demo().built();
    let found = |wanted: &str| {
        let mut command = work.program(BINARY);
        command.args(["inspect", "--format", "json", "--find", wanted]).arg(work.asset(NOTICE));
        Run::of(&mut command).lines("node").iter().map(|node| text(&node["path"]).to_owned()).collect::<Vec<_>>()
    };
    for text in ["绶带", "00015.png", text(&work.meta("images/00015.png")["uuid"])] {
        assert_eq!(found(text), ["Layer00008_Notice_Layer/group-95/标题绶带"]);
    }
    assert_eq!(found("audiosource").len(), 2);
    assert_eq!(found("nothing of the kind").len(), 0);
}

#[test]
fn each_structural_fault_is_named() {
    let work = Work::demo().built();
    let sound = work.prefab(NOTICE).items;
    let first = |class: &str| sound.iter().position(|element| element["__type__"] == class).unwrap();
    let (sprite, info) = (first("cc.Sprite"), first("cc.PrefabInfo"));
    let lost = json!({ "__uuid__": "00000000-0000-4000-8000-000000000000@f9941" });
    let built_in = json!({ "__uuid__": "7d8f9b89-4fd1-4c9f-a3ab-38ec7cded7ca@f9941" });
    let cases: [(usize, &str, Value, &[&str]); 11] = [
        (sprite, "_atlas", json!({ "__id__": 9999 }), &["dangling-id"]),
        (3, "_parent", json!({ "__id__": 1 }), &["wrong-parent"]),
        (1, "_parent", json!({ "__id__": 3 }), &["wrong-parent"]),
        (3, "_children", json!([{ "__id__": 1 }]), &["wrong-parent"]),
        (sprite, "node", json!({ "__id__": 1 }), &["wrong-parent"]),
        (info, "fileId", sound[first("cc.CompPrefabInfo")]["fileId"].clone(), &["repeated-file-id"]),
        (sprite, "__prefab", json!({ "__id__": 1 }), &["wrong-link"]),
        (sprite, "_atlas", json!({ "__uuid__": "a87cc147-01b2-43f8-8e42-a7ca90b0c757" }), &[]),
        (sprite, "_spriteFrame", lost, &["missing-asset"]),
        (sprite, "__type__", json!("92429ykTnxFCrcGyW58JWjj"), &["missing-asset"]),
        (sprite, "_spriteFrame", built_in, &[]),
    ];
    for (element, key, value, kinds) in cases {
        let mut broken = json!(sound);
        broken[element][key] = value;
        assert_eq!(
            faults(&work, "cocos/assets/broken.prefab", &broken.to_string()),
            kinds,
            "{key} of element {element}"
        );
    }
}

#[test]
fn the_plain_nodes_of_a_scene_may_share_stale_file_ids() {
    let work = Work::demo().built();
    let mut scene = work.prefab(SCENE);
    for name in ["left", "right"] {
        let node = scene.add_node(scene.named("Canvas"), name);
        let sprite = scene.add_component(node, "cc.Sprite", json!({}));
        scene.items[sprite]["__prefab"] = scene.push(json!({ "__type__": "cc.CompPrefabInfo", "fileId": "stale" }));
    }
    assert_eq!(faults(&work, "cocos/assets/mine.scene", &json!(scene.items).to_string()), [""; 0]);
}

#[test]
fn nonsense_is_a_fault_and_never_a_crash() {
    let work = Work::empty();
    let prefab = r#"{"__type__":"cc.Prefab","data":{"__id__":1}}"#;
    let knot = r#"{"__type__":"cc.Node","_parent":{"__id__":1},"_children":[{"__id__":1},{"__id__":2},{"__id__":1e30}],
        "_components":[{"__id__":0},{"__id__":2},7],"_prefab":{"__id__":2}},{"next":{"__id__":2},"instance":{"__id__":2}}"#;
    for text in [
        "",
        "{}",
        "[]",
        "[1]",
        &"[".repeat(9999),
        &format!("[{prefab}]"),
        &format!("[{prefab},3]"),
        &format!("[{prefab},{knot}]"),
    ] {
        assert!(!faults(&work, "odd.prefab", text).is_empty(), "{text}");
    }
}

#[test]
fn a_very_deep_tree_is_read() {
    const DEPTH: usize = 20_000;
    let node = |id: usize| {
        let children = Vec::from_iter((id < DEPTH).then(|| json!({ "__id__": id + 1 })));
        json!({
            "__type__": "cc.Node", "_name": "n", "_parent": (id > 1).then(|| json!({ "__id__": id - 1 })),
            "_children": children,
        })
    };
    let elements: Value = [json!({ "__type__": "cc.Prefab", "data": { "__id__": 1 } })]
        .into_iter()
        .chain((1..=DEPTH).map(node))
        .collect();
    assert_eq!(faults(&Work::empty(), "deep.prefab", &elements.to_string()), [""; 0]);
}

#[test]
fn names_cannot_drive_the_terminal() {
    let work = Work::empty();
    let prefab = json!([{ "__type__": "cc.Prefab", "data": { "__id__": 1 } }, { "__type__": "cc.Node", "_name": "a\u{1b}[2Jb" }]);
    work.write("a.prefab", prefab.to_string());
    let text = work.run("inspect a.prefab --fields").out;
    assert!(text.starts_with("a\\u{1b}[2Jb #1") && text.contains("its assets are unchecked"), "{text}");
}

/// The kinds of fault in a file with this text, which the exit code has to agree with.
fn faults(work: &Work, file: &str, content: &str) -> Vec<String> {
    work.write(file, content);
    let run = work.run(&format!("inspect {file} --format json"));
    let kinds: Vec<_> = run.lines("fault").iter().map(|fault| text(&fault["kind"]).to_owned()).collect();
    run.exits(i32::from(!kinds.is_empty()));
    kinds
}
