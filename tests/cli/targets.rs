//! Choosing the version of Creator.

use crate::support::*;

#[test]
fn every_target_draws_the_same_tree_at_the_same_places() {
    let places = |target: &str| {
        let work = Work::demo();
        work.run(&format!("build --target {target}")).exits(0);
        assert!(work.build().is_empty(), "the project's own version is the default");
        let prefab = work.prefab(TABLE);
        prefab.assert_valid();
        prefab
            .walk(Prefab::ROOT)
            .into_iter()
            .map(|node| (prefab.name(node).to_owned(), prefab.on_screen(node)))
            .collect::<Vec<_>>()
    };
    let newest = places("3.8");
    assert_eq!([places("2.4"), places("1.9")], [newest.clone(), newest]);
}

#[test]
fn a_target_that_contradicts_the_project_is_refused() {
    let work = Work::demo().built();
    let before = files(&work.path("cocos"));
    work.run("build --target 2.4").exits(2).says("the project is for Creator 3.8.7, but the target is 2.4");
    assert_same(&files(&work.path("cocos")), &before);
}

#[test]
fn asking_for_what_a_target_lacks_is_refused() {
    let work = Work::demo();
    for (setting, lacking) in [("sheets = \"atlas\"", "atlases"), ("[[rule]]\nobject = 1\nas = \"skip\"", "rules")] {
        work.configure(setting);
        work.run("build --target 1.9").exits(2).says(&format!("target 1.9 has no {lacking}"));
    }
}

#[test]
fn another_kind_of_project_is_not_written_into() {
    let work = Work::demo();
    work.write("cocos/package.json", r#"{"name": "web", "version": "1.0.0"}"#);
    work.run("build").exits(2).says("not a Cocos Creator project");
    assert_eq!(files(&work.path("cocos")).len(), 1);
}

#[test]
fn a_new_project_has_the_games_resolution_and_a_scene_of_its_layers() {
    let work = Work::exported();
    work.replace("game/output/gameabc_Project.json", "720", "800");
    work.build();
    let settings: Value = serde_json::from_slice(&work.read("cocos/settings/v2/packages/project.json")).unwrap();
    assert_eq!(settings["general"]["designResolution"]["height"], 800);
    let scene = work.prefab(SCENE);
    scene.assert_valid();
    let overridden_names =
        scene.items.iter().filter(|item| item["propertyPath"] == json!(["_name"])).map(|item| text(&item["value"]));
    let layers = [
        "Game",
        "Layer00001_Login_Layer",
        "Layer00002_Lobby_Layer",
        "Layer00003_Table_Layer",
        "Layer00008_Notice_Layer",
    ];
    assert_eq!(overridden_names.collect::<Vec<_>>(), layers);
    assert_eq!(scene.items[Prefab::ROOT]["_id"], work.meta(SCENE)["uuid"]);
}

#[test]
fn a_project_that_we_made_follows_the_screen() {
    for (target, settings) in [
        ("3.8", "settings/v2/packages/project.json"),
        ("2.4", "settings/project.json"),
        ("1.9", "settings/project.json"),
    ] {
        let work = Work::exported().with(&format!("target = {target}")).built();
        work.replace("game/output/gameabc_Project.json", "720", "800");
        work.run("build --deny-warnings").exits(0);
        work.run("build --out fresh").exits(0);
        assert_eq!(work.text(&format!("cocos/{settings}")), work.text(&format!("fresh/{settings}")), "{target}");
    }
}

#[test]
fn somebody_elses_resolution_stays_and_is_named_if_it_crops() {
    const SETTINGS: &str = "cocos/settings/v2/packages/project.json";
    let work = Work::exported().built();
    work.replace(SETTINGS, "720", "750");
    work.run("build --deny-warnings").exits(0);
    let theirs = work.text(SETTINGS);
    work.replace("game/output/gameabc_Project.json", "720", "800");
    for _ in 0..2 {
        work.run("build").exits(0).says("warning[resolution]").says("1280 x 750").says("Design Height to 800");
    }
    assert_eq!(work.text(SETTINGS), theirs);
    work.replace(SETTINGS, "750", "800");
    work.run("build --deny-warnings").exits(0);

    // A project of Creator's own has no settings until one is changed.
    work.write("other/package.json", r#"{ "uuid": "1", "creator": { "version": "3.8.7" } }"#);
    work.run("build --out other").exits(0).says("the design resolution is 1280 x 720");
    assert!(!work.path("other/settings").exists());
}

#[test]
fn creator_2_goes_between_loose_frames_and_atlases() {
    let work = Work::demo();
    for sheets in ["loose", "atlas", "loose"] {
        work.configure(&format!("target = 2.4\nsheets = \"{sheets}\""));
        work.build();
        work.assert_equals_clean_build();
    }
}
