//! Stamps and depfiles, against the real Make and Ninja.

use std::path::Path;
use std::process::Command;
use std::time::SystemTime;

use crate::support::*;

/// A space, a hash, a dollar, a colon and Chinese.
const ODD: &str = "我的 game #1 $x a:b";

fn with_binary(work: &Work, program: &str) -> Command {
    let mut command = work.program(program);
    let path = std::env::var_os("PATH").unwrap();
    let folders = [Path::new(BINARY).parent().unwrap().to_owned()].into_iter().chain(std::env::split_paths(&path));
    command.env("PATH", std::env::join_paths(folders).unwrap());
    command
}

fn make(work: &Work, arguments: &str) -> Run {
    Run::of(with_binary(work, "make").args(arguments.split_whitespace()))
}

fn project(source: &str) -> Work {
    let work = Work::exported();
    work.rename("game", source);
    work.write("build-config.toml", format!("source = '{source}'\nout = 'cocos {ODD}'\n"));
    work.run("init --make").exits(0);
    work.write("Makefile", "include gameabc2cocos.mk\n");
    let example = std::fs::read_to_string(Path::new(env!("CARGO_MANIFEST_DIR")).join("examples/build.ninja")).unwrap();
    work.write("build.ninja", example.replace("../build", "."));
    work
}

/// Waits for the file system's clock to pass the stamps, as any real edit would.
fn let_time_pass(work: &Work) {
    let now = || {
        work.write("clock", "tick");
        work.path("clock").metadata().unwrap().modified().unwrap()
    };
    let before = now();
    while now() == before {}
}

fn reruns_on_each_change(build: impl Fn(&Work) -> Run, is_up_to_date: impl Fn(&Work) -> bool) {
    let work = project(ODD);
    let (source, prefab) = (|path: &str| format!("{ODD}/{path}"), format!("cocos {ODD}/assets/gameabc/{NOTICE}"));
    let modified = || -> SystemTime { work.path(&prefab).metadata().unwrap().modified().unwrap() };
    let step = |change: &dyn Fn(), told: &str| {
        let_time_pass(&work);
        change();
        assert!(!is_up_to_date(&work), "before {told}");
        build(&work).exits(0).says(told);
        assert!(is_up_to_date(&work), "after {told}");
    };
    step(&|| {}, "0 unchanged");
    let first = modified();
    let objects = source("output/gameabc_Object.json");
    step(&|| work.write(&objects, work.read(&objects)), "0 written");
    assert_eq!(modified(), first);
    step(&|| work.replace(&objects, "\"ObjectName\": \"", "\"ObjectName\": \"改"), "2 written");
    step(&|| work.remove(&prefab), "1 written");
    step(&|| work.rename(&source("assets/bmp/00021.png"), "21.png"), "is missing");
    step(&|| work.rename("21.png", &source("assets/bmp/00021.png")), "0 written");
    step(&|| work.write(&source("assets/wav/人声/deep/hu.wav"), "RIFF"), "3 written");
    step(&|| work.write(&source("assets/wav/人声/deep/peng.wav"), "RIFF"), "3 written");
    step(&|| work.write(&source("save/Layer00077.xml"), "<Layer/>"), "drift");

    let_time_pass(&work);
    work.write(&objects, "{");
    assert_ne!(build(&work).code, 0);
    assert!(!is_up_to_date(&work));
}

#[test]
#[ignore = "needs make"]
fn make_reruns_on_each_change_and_then_rests() {
    reruns_on_each_change(|work| make(work, ""), |work| make(work, "-q").code == 0);
}

#[test]
#[ignore = "needs ninja"]
fn ninja_reruns_on_each_change_and_then_rests() {
    let ninja = |work: &Work, arguments: &[&str]| Run::of(with_binary(work, "ninja").args(arguments));
    reruns_on_each_change(|work| ninja(work, &[]), |work| ninja(work, &["-n"]).out.contains("no work to do"));
}

#[test]
#[ignore = "needs make"]
fn a_name_that_make_would_run_stays_text() {
    let work = project("a;touch pwned;b=$(shell touch pwned) %*");
    make(&work, "").exits(0);
    make(&work, "").exits(0).says("0 written");
    assert!(!work.path("pwned").exists());
}

#[test]
#[ignore = "needs make"]
fn the_jobserver_gets_its_tokens_back_with_or_without_a_plus() {
    for plus in ["+", ""] {
        let work = Work::demo();
        work.write("Makefile", format!("all: a b c\na b c:\n\t{plus}gameabc2cocos build -j8 --out $@\n"));
        // Make complains at its end of any token that is missing.
        assert_eq!(make(&work, "-j4").exits(0).err, "");
    }
}

#[test]
#[ignore = "needs make and ninja"]
fn the_examples_work() {
    let work = Work::empty();
    copy(&Path::new(env!("CARGO_MANIFEST_DIR")).join("examples"), &work.path("examples"));
    make(&work, "-C examples -j2 all").exits(0);
    make(&work, "-C examples -q").exits(0);
    make(&work, "-C examples check clean").exits(0);
    Run::of(with_binary(&work, "ninja").args(["-C", "examples"])).exits(0);
    assert!(work.path("build/demo-with-rules/assets/gameabc/animations/00011_loop.anim").exists());
}

#[test]
fn a_failed_build_leaves_no_stamp() {
    let work = Work::exported();
    work.run("build --stamp out/stamp --depfile out/stamp.d").exits(0);
    assert!(work.text("out/stamp.d").starts_with("out/stamp: \\\n") && work.path("out/stamp").exists());
    work.set(150, json!({ "ImageFileID": 999 }));
    work.run("build --stamp out/stamp --deny-warnings").exits(1);
    assert!(!work.path("out/stamp").exists());
}
