//! `init`, `check`, `explain`, `status`, and how everything prints.

use std::process::Stdio;

use crate::support::*;

#[test]
fn init_finds_the_game_and_the_project_and_overwrites_nothing() {
    let work = Work::demo();
    work.remove("build-config.toml");
    work.rename("game", "旧/it's \u{201C}mine\u{201D}");
    work.write("新/project.json", r#"{"engine": "cocos-creator-js", "version": "2.4.9"}"#);
    work.run("init --make").exits(0);
    work.build();
    assert!(work.path("新/assets/gameabc/scenes/Main.fire").exists());
    work.write("build-config.toml", "mine");
    work.run("init").exits(1).says("already exists");
    assert_eq!(work.text("build-config.toml"), "mine");
    Work::empty().run("init").exits(1).says("no game here");
}

#[test]
fn init_lists_several_games_and_its_comments_are_valid_settings() {
    let work = Work::demo();
    work.remove("build-config.toml");
    copy(&work.path("game"), &work.path("sub"));
    work.run("init").exits(0);
    let is_setting =
        |line: &&str| line.starts_with("[[") || line.split(' ').nth(1) == Some("=") && !line.starts_with("name");
    let uncommented: Vec<_> = work
        .text("build-config.toml")
        .lines()
        .map(|line| line.strip_prefix("# ").filter(is_setting).unwrap_or(line).to_owned())
        .collect();
    work.write("build-config.toml", uncommented.join("\n"));
    work.build();
    assert!(work.asset("sub/animations/00012_loop.anim").exists());
}

#[test]
fn check_writes_nothing_and_fails_while_stale() {
    let work = Work::exported();
    work.run("check").exits(1).says("would write package.json");
    assert!(!work.path("cocos").exists());
    work.build();
    work.nudge(150, 1);
    work.delete_record("Image", 21);
    let before = files(&work.path("cocos"));
    work.run("check")
        .exits(1)
        .says(&format!("would write assets/gameabc/{NOTICE}"))
        .says("would remove assets/gameabc/images/00021.png");
    assert_same(&files(&work.path("cocos")), &before);
}

#[test]
fn build_explains_each_write() {
    let work = Work::exported().built();
    work.repaint(14, [1, 1], [7; 4]);
    work.remove(&format!("cocos/assets/gameabc/{TABLE}"));
    work.run("build --explain")
        .exits(0)
        .says("images/00014.png: assets/bmp/00014.png changed")
        .says("Table_Layer.prefab: it was missing");
}

#[test]
fn explain_takes_every_kind_of_name() {
    let work = Work::demo().built();
    let uuid = format!("{}@f9941", text(&work.meta("images/00014.png")["uuid"]));
    for what in ["image:14", &uuid, "cocos/assets/gameabc/images/00014.png", "game/assets/bmp/00014.png", "sound:1"] {
        work.run(&format!("explain {what}")).exits(0).says("object:150");
    }
    for what in ["object:145", "layer:8", "save/Layer00008.xml"] {
        work.run(&format!("explain {what}")).exits(0).says(NOTICE).says("save/Layer00008.xml");
    }
    let told = work.run("explain object:45 --format json").lines("explanation");
    assert!(text(&told[0]["used_by"][0]).starts_with("object:"));
    work.run("explain object:9999").exits(2);
    work.run("explain object:x").exits(2);
}

#[test]
fn status_lists_hand_edits() {
    let work = Work::demo().built();
    work.prefab(NOTICE).edit(|prefab| {
        prefab.component_mut(145, "cc.Label")["_fontSize"] = json!(99);
        prefab.delete(prefab.object(150));
    });
    let statuses = work.run("status --format json").exits(0).lines("status");
    let edits: Vec<_> = statuses.iter().flat_map(|status| status["edits"].as_array().unwrap()).collect();
    assert_eq!(edits.iter().map(|edit| &edit["object"]).collect::<Vec<_>>(), [145, 150]);
    assert!(text(&edits[0]["what"]).ends_with("-> 99") && edits[1]["what"] == "node deleted");
}

#[test]
fn colour_follows_the_environment() {
    let work = Work::demo();
    let coloured = |variables: &[(&str, &str)]| {
        Run::of(work.program(BINARY).arg("build").env_remove("NO_COLOR").envs(variables.iter().copied()))
            .out
            .contains('\u{1b}')
    };
    let forced = ("CLICOLOR_FORCE", "1");
    assert_eq!([coloured(&[]), coloured(&[forced]), coloured(&[forced, ("NO_COLOR", "1")])], [false, true, false]);
}

#[test]
fn a_closed_pipe_is_no_panic() {
    let work = Work::demo().with("allow = [\"empty-digits\"]");
    for arguments in [["build", "--explain"], ["completions", "bash"]] {
        let (reader, writer) = std::io::pipe().unwrap();
        drop(reader);
        let output = work.program(BINARY).args(arguments).stdout(writer).stderr(Stdio::piped()).output().unwrap();
        assert_eq!((output.status.code(), output.stderr), (Some(0), vec![]));
    }
    work.run("completions powershell").exits(0).says("--depfile");
}
