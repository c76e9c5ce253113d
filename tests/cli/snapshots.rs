//! What each dialect writes, byte for byte. After a deliberate change, run
//! `INSTA_UPDATE=always cargo test --test cli snapshots::` and read the diff of `snapshots/`.

use crate::support::*;

/// One layer with a sliced sprite in a group, a text and an input.
fn tiny_game(target: &str) -> Work {
    let work = Work::empty().with(&format!("target = {target}"));
    let object = |id: u32, name: &str, mut fields: Value| {
        let common = json!({
            "ObjectID": id, "ObjectName": name, "BelongLayerID": 1, "Left": 10, "Top": id * 50, "Width": 120, "Height": 40,
        });
        fields.as_object_mut().unwrap().extend(common.as_object().unwrap().clone());
        json!({ "Property": fields })
    };
    let objects = [
        object(1, "按钮", json!({ "ObjectType": 2, "ImageFileID": 1, "L9": 1, "R9": 2, "GroupID": 7 })),
        object(2, "title", json!({ "ObjectType": 4, "Text": "公告", "FontColor": "#FFCC00", "canclick": 0 })),
        object(3, "name", json!({ "ObjectType": 4, "GameTxtStyle": 1, "FontSize": 20 })),
    ];
    let parts = [
        ("Project", json!({ "Property": { "ProjectName": "Tiny", "ScreenWidth": 400, "ScreenHeight": 300 } })),
        ("Layer", json!([{ "Property": { "LayerID": 1, "LayerName": "One" }, "ObjectList": [1, 2, 3] }])),
        ("Object", json!(objects)),
        ("Image", json!([{ "id": 1, "bmp": "00001.png", "w_all": 4, "h_all": 2 }])),
    ];
    for (part, value) in parts {
        work.write(&format!("game/output/gameabc_{part}.json"), value.to_string());
    }
    work.write("game/assets/bmp/00001.png", Picture { width: 4, pixels: vec![[9; 4]; 8] }.encode());
    work.built()
}

#[test]
fn a_prefab_a_scene_and_a_meta_of_each_dialect() {
    for (target, scene) in [("3.8", "Main.scene"), ("2.4", "Main.fire"), ("1.9", "Main.fire")] {
        let work = tiny_game(target);
        let files = [
            ("prefab", "prefabs/Layer00001_One.prefab"),
            ("scene", &format!("scenes/{scene}")),
            ("meta", "images/00001_9s1-0-2-0.png.meta"),
        ];
        for (kind, path) in files {
            let file = work.text(&format!("cocos/assets/gameabc/{path}"));
            insta::with_settings!({ prepend_module_to_snapshot => false, omit_expression => true }, {
                insta::assert_snapshot!(format!("{kind}-{target}"), file);
            });
        }
    }
}
