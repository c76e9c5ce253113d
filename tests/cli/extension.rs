//! `init --extension`, and the `.gitignore` of `init --make`. The extension itself is tested in `ts/extension/test`.

use crate::support::*;

const FOLDER: &str = "cocos/extensions/gameabc2cocos";

#[test]
fn the_extension_is_installed_before_or_after_the_first_build() {
    for work in [Work::demo(), Work::demo().built()] {
        work.run("init --extension").exits(0).says("installed");
        work.run("init --extension").exits(0);
        work.build();
        let manifest: Value = serde_json::from_slice(&work.read(&format!("{FOLDER}/package.json"))).unwrap();
        assert_eq!(manifest["version"], env!("CARGO_PKG_VERSION"), "run `npm --prefix ts run bundle`");
        assert!(work.path(FOLDER).join(text(&manifest["main"])).is_file());
        assert_eq!(work.text(&format!("{FOLDER}/settings.txt")), "../build-config.toml\n");
        assert!(work.path(work.text(&format!("{FOLDER}/binary.txt")).trim()).is_file());
    }
}

#[test]
fn an_edited_extension_is_not_overwritten() {
    let work = Work::demo();
    work.run("init --extension").exits(0);
    work.write(&format!("{FOLDER}/main.js"), "mine");
    work.run("init --extension").exits(1).says("main.js");
    assert_eq!(work.text(&format!("{FOLDER}/main.js")), "mine");
}

#[test]
fn an_older_creator_gets_no_extension() {
    let work = Work::demo().with("target = '2.4'");
    work.run("init --extension").exits(2).says("is for 2.4");
    work.build();
    work.configure("");
    work.run("init --extension").exits(2).says("is for 2.4");
    assert!(!work.path(FOLDER).exists());
}

#[test]
fn the_stamps_of_make_are_added_to_gitignore_once() {
    let work = Work::demo();
    work.write(".gitignore", "我的");
    work.run("init --make").exits(0);
    work.run("init --make");
    assert_eq!(work.text(".gitignore"), "我的\n/.cocos.stamp*\n");
}
