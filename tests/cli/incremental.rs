//! A rebuild does the least that makes it equal to a clean one.

use std::fs::File;

use gameabc2cocos::{Builder, Mode, Settings};

use crate::support::*;

const NOTHING: [&str; 0] = [];

#[test]
fn the_demo_builds_without_a_warning_and_then_needs_nothing() {
    let work = Work::demo();
    assert_eq!(work.run("build").exits(0).says("0 unchanged, 0 removed").err, "");
    assert_eq!(work.build(), NOTHING);
    work.run("check").exits(0).says("up to date");
}

#[test]
fn moving_an_object_writes_one_prefab() {
    let work = Work::demo().built();
    work.nudge(150, 7);
    assert_eq!(work.build(), [format!("write {NOTICE}")]);
}

#[test]
fn an_anchored_object_in_another_layer_follows() {
    let work = Work::exported().built();
    work.nudge(45, 7);
    assert!(work.build().contains(&format!("write {NOTICE}")));
}

#[test]
fn repainting_a_cell_writes_one_slice() {
    let work = Work::demo().built();
    let cell_width = work.list("Image")[5]["w1"].as_u64().unwrap() as usize;
    work.repaint(5, [2 * cell_width + 9, 9], [1, 2, 3, 255]);
    assert_eq!(work.build(), ["write images/00005_03.png"]);
}

#[test]
fn touching_reformatting_and_resaving_write_nothing() {
    let work = Work::demo().built();
    files(&work.path("game")).into_iter().for_each(|(name, bytes)| work.write(&format!("game/{name}"), bytes));
    work.edit_list("Object", |_| {});
    work.write("game/assets/bmp/00005.png", Picture::open(work.path("game/assets/bmp/00005.png")).encode());
    work.replace("game/save/Layer00008.xml", "<Layer ", "<Layer Note=\"saved again\" ");
    assert_eq!(work.build(), NOTHING);
}

#[test]
fn a_change_behind_a_restored_time_is_seen() {
    let work = Work::exported();
    let path = "game/output/gameabc_Object.json";
    work.set(150, json!({ "Left": 81, "OriginID": 0 }));
    let (older, time) = (work.read(path), work.path(path).metadata().unwrap().modified().unwrap());
    let restore_time = || File::options().write(true).open(work.path(path)).unwrap().set_modified(time).unwrap();
    // Only a stamp that has aged is trusted, which shows in that nothing is read.
    while work.run("build --format json").lines("summary")[0]["sources_read"] != 0 {}

    work.set(150, json!({ "Left": 82 }));
    restore_time();
    assert_eq!(work.build(), [format!("write {NOTICE}")]);
    work.write(path, older);
    restore_time();
    assert_eq!(work.build(), [format!("write {NOTICE}")]);
}

#[test]
fn deleted_outputs_come_back() {
    let work = Work::demo().built();
    let before = work.assets();
    for path in [NOTICE, "images/00005_07.png.meta", "fonts", ""] {
        work.remove(&format!("cocos/assets/gameabc/{path}"));
        assert!(!work.build().is_empty());
        assert_same(&work.assets(), &before);
    }
}

#[test]
fn outputs_go_with_their_source() {
    let work = Work::exported().built();
    work.delete_record("Image", 21);
    work.delete_record("Layer", 8);
    let changes = work.build();
    for path in ["images/00021.png", "images/00021.png.meta", NOTICE, &format!("{NOTICE}.meta")] {
        assert!(changes.contains(&format!("remove {path}")), "{changes:?}");
    }
    work.assert_equals_clean_build();
}

#[test]
fn a_renamed_layer_moves_and_keeps_its_uuid() {
    let work = Work::exported().built();
    let uuid = work.meta(NOTICE)["uuid"].clone();
    work.rename_layer(8, "公告");
    work.build();
    assert_eq!(work.meta("prefabs/Layer00008_公告.prefab")["uuid"], uuid);
    work.assert_equals_clean_build();
}

#[test]
fn every_setting_takes_effect_and_can_be_taken_back() {
    let work = Work::demo();
    work.set(43, json!({ "FontSize": 9, "ObjectName": "drifted" }));
    work.build();
    let plain = work.assets();
    let settings = [
        "first_frame = 0",
        "text_size = \"font\"",
        "text_size = \"height\"",
        "sheets = \"atlas\"",
        "prefer = \"xml\"",
        "folder = \"assets/旧版\"",
        "[[rule]]\ngroup = 95\nas = \"skip\"",
    ];
    for setting in settings {
        work.configure(setting);
        assert!(!work.build().is_empty(), "{setting}");
        work.assert_equals_clean_build();
        work.configure("");
        work.build();
        assert_same(&work.assets(), &plain);
    }
}

#[test]
fn another_release_does_not_trust_the_cache() {
    let work = Work::demo().built();
    let other = work.path(&format!("other{}", std::env::consts::EXE_SUFFIX));
    if cfg!(unix) {
        // By another process, since a child of this one could inherit the file open for writing.
        Run::of(work.program("cp").arg(BINARY).arg(&other)).exits(0);
    } else {
        std::fs::write(&other, std::fs::read(BINARY).unwrap()).unwrap();
    }
    let run = Run::of(work.program(other.to_str().unwrap()).args(["build", "--format", "json"])).exits(0);
    assert!(run.lines("summary")[0]["sources_read"].as_u64().unwrap() > 30);
    assert_eq!(run.changes(), NOTHING);
}

#[test]
fn the_output_depends_on_neither_folder_nor_threads() {
    let (one, many) = (Work::demo(), Work::demo());
    one.run("build -j 1").exits(0);
    many.run("build -j 7").exits(0);
    assert_same(&one.assets(), &many.assets());
}

/// Users' projects hold these ids, so they must never change.
#[test]
fn ids_are_those_of_the_first_release() {
    let work = Work::demo().built();
    let prefab = work.prefab(NOTICE);
    let file_id = &prefab.follow(&prefab.items[prefab.object(145)]["_prefab"])["fileId"];
    let ids =
        [&work.meta(NOTICE)["uuid"], &work.meta("images/00005_03.png")["uuid"], file_id].map(|id| text(id).to_owned());
    assert_eq!(
        ids,
        ["c60d5d53-5580-4bdb-82e3-6aa2aebdc67d", "5496cb87-8b15-4894-86c6-66990e99347e", "73UaAFuP9/2P02BLadnQ+h"]
    );
}

#[test]
fn any_series_of_edits_ends_equal_to_a_clean_build() {
    for seed in 0..seeds(4) {
        let (work, mut rng) = (Work::demo().built(), fastrand::Rng::with_seed(seed));
        let mut warm: Option<(Settings, Builder)> = None;
        for round in 0..10 {
            (0..rng.u8(1..4)).for_each(|_| random_source_edit(&work, &mut rng));
            match rng.u8(..10) {
                0 => work.remove("cocos/.gameabc2cocos/cache"),
                1 => work.remove(&format!("cocos/assets/{}", rng.choice(work.assets().into_keys()).unwrap())),
                2 => work.configure(&format!("folder = \"assets/{}\"", rng.choice(["one", "two"]).unwrap())),
                3 | 4 => work.configure("prefer = \"xml\""),
                _ => {}
            }
            (0..rng.u8(..3)).for_each(|_| random_save_edit(&work, &mut rng));
            let planned = work.run("check --format json");
            // Odd seeds keep one graph warm for as long as the settings stay.
            if seed % 2 == 1 {
                let settings = Settings::load(work.path("build-config.toml")).unwrap();
                warm.take_if(|(old, _)| *old != settings);
                let (_, builder) = warm.get_or_insert_with(|| (settings.clone(), Builder::new(settings)));
                let report = builder.build(&Mode::Build);
                let counts = (report.changes.len(), report.diagnostics.len());
                assert_eq!(
                    counts,
                    (planned.changes().len(), planned.lines("diagnostic").len()),
                    "seed {seed}, round {round}"
                );
            } else {
                let built = work.run("build --format json").exits(0);
                assert_eq!(built.changes(), planned.changes(), "seed {seed}, round {round}");
                assert_eq!(built.lines("diagnostic"), planned.lines("diagnostic"), "seed {seed}, round {round}");
            }
            work.assert_equals_clean_build();
        }
    }
}

#[test]
fn layers_and_the_folder_may_change_at_once() {
    let work = Work::exported().built();
    work.configure("folder = \"assets/other\"");
    work.edit_list("Layer", |layers| layers[3]["Property"]["LayerID"] = json!(5));
    work.build();
    work.assert_equals_clean_build();
}

#[test]
fn each_write_is_blamed_on_its_own_cause() {
    let work = Work::exported();
    work.edit_list("Object", |_| {});
    work.build();
    work.nudge(150, 1);
    work.repaint(21, [1, 1], [7; 4]);
    work.edit_list("GroupList", |_| {});
    let run = work.run("build --format json").exits(0);
    let reasons: Vec<_> = run.lines("change").iter().map(|change| text(&change["reason"]).to_owned()).collect();
    assert_eq!(reasons, ["assets/bmp/00021.png changed", "output/gameabc_Object.json changed (object:150)"]);
    work.run("explain gameabc_GroupList.json").exits(0).says("the check of the lists against the objects");
}
