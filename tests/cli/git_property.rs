//! Random pairs of branches under real git: each branch's work is in the result, and the result follows the game.

use fastrand::Rng;

use crate::git::{commit, git, record, try_git, with_driver};
use crate::merge::{NOTICE_FILE, conflicts};
use crate::support::*;

const OPERATIONS: [&str; 4] = ["merge", "rebase", "cherry-pick", "stash"];

/// Makes `main` and `other` through `change`, and joins them. Tells whether git found no conflict.
fn join_branches(work: &Work, operation: &str, mut change: impl FnMut(usize)) -> bool {
    git(work, "checkout -qb other");
    change(1);
    if operation == "stash" {
        git(work, "add -A");
        git(work, "stash -q");
    } else {
        record(work);
    }
    git(work, "checkout -q main");
    change(0);
    record(work);
    let command = if operation == "stash" { "stash pop".into() } else { format!("{operation} other") };
    try_git(work, &command).code == 0
}

/// What must be found in the merged file.
enum Trace {
    Node(String),
    /// A script's class, and the name of the node that it links to.
    Script(String, String),
    Gone(String),
}

/// Edits one of these nodes, which no other branch touches and which keep their names.
fn edit_by_hand(prefab: &mut Prefab, own: &mut Vec<String>, friend: &str, rng: &mut Rng) -> Trace {
    let (name, unique) = (own.swap_remove(rng.usize(..own.len())), format!("手{}", rng.u32(..)));
    let node = prefab.named(&name);
    match rng.u8(..4) {
        0 => {
            prefab.add_component(node, &unique, json!({ "friend": { "__id__": prefab.named(friend) } }));
            Trace::Script(unique, friend.into())
        }
        1 if prefab.members(node, "_children").is_empty() => {
            prefab.delete(node);
            Trace::Gone(name)
        }
        2 => {
            let holder = prefab.add_node(prefab.parent(node), &unique);
            prefab.drag(node, holder, 0);
            Trace::Node(unique)
        }
        _ => {
            prefab.add_node(node, &unique);
            Trace::Node(unique)
        }
    }
}

#[track_caller]
fn assert_traces(prefab: &Prefab, traces: &[Trace], context: &str) {
    for trace in traces {
        match trace {
            Trace::Node(name) => assert!(prefab.find(name).is_some(), "{context}: a node is lost"),
            Trace::Gone(name) => assert_eq!(prefab.find(name), None, "{context}"),
            Trace::Script(class, friend) => {
                let script =
                    prefab.find_component(Prefab::ROOT, class).unwrap_or_else(|| panic!("{context}: a script is lost"));
                assert_eq!(prefab.follow(&prefab.items[script]["friend"])["_name"], **friend, "{context}");
            }
        }
    }
}

#[test]
#[ignore = "needs git"]
fn branches_that_edit_both_the_game_and_the_prefab_join() {
    for seed in 0..seeds(12) {
        let (mut rng, operation) = (Rng::with_seed(seed), OPERATIONS[seed as usize % 4]);
        let context = format!("seed {seed}, {operation}");
        let work = Work::exported();
        work.configure(&format!("target = '{}'", ["3.8", "2.4", "1.9"][seed as usize % 3]));
        for id in 300..340 {
            work.add_object(id, 8, work.objects_of(8).len(), 1 + id / 5 % 3);
        }
        let work = with_driver(work.built());
        let mut traces = Vec::new();
        let is_clean = join_branches(&work, operation, |side| {
            // Each side has its own objects, and of those the game's edits and the hand's have their own.
            let ids =
                |part: usize| (300 + side * 20..320 + side * 20).skip(2).take(16).filter(move |id| id % 2 == part);
            let (mut by_hand, mut in_game): (Vec<_>, Vec<_>) =
                (ids(0).map(|id| format!("new{id}")).collect(), ids(1).collect());
            for _ in 0..rng.u8(1..4) {
                work.prefab(NOTICE).edit(|prefab| traces.push(edit_by_hand(prefab, &mut by_hand, "new300", &mut rng)));
                let object = in_game.swap_remove(rng.usize(..in_game.len()));
                match rng.u8(..4) {
                    0 => work.delete_object(object, 8),
                    1 => work.set(object, json!({ "GroupID": rng.u8(..4) })),
                    2 => work.set(object, json!({ "canclick": 0, "ObjectName": format!("源{object}") })),
                    _ => work.nudge(object, rng.i64(1..50)),
                }
                work.run("resolve --take editor").exits(0);
            }
        });
        assert!(is_clean, "{context}: {:?}", conflicts(&work));
        work.run(&format!("inspect {NOTICE_FILE}")).exits(0);
        assert_traces(&work.prefab(NOTICE), &traces, &context);

        let built = work.run("build");
        assert_eq!(built.code, 0, "{context}: {}", built.err);
        commit(&work);
        let (prefab, objects) = (work.prefab(NOTICE), work.list("Object"));
        assert_traces(&prefab, &traces, &context);
        for id in (301..340).step_by(2) {
            let fields = &objects[id]["Property"];
            let node = prefab.find(fields["ObjectName"].as_str().unwrap_or(&format!("new{id}")));
            assert_eq!(
                node.map(|node| prefab.on_screen(node)[0] + 625.0),
                fields["Left"].as_f64(),
                "{context}: object {id}"
            );
        }
        let names: Vec<_> = prefab.walk(Prefab::ROOT).into_iter().map(|node| prefab.name(node)).collect();
        let is_once = |name: &&str| names.iter().filter(|other| *other == name).count() == 1;
        assert!(names.iter().filter(|name| name.starts_with("new")).all(is_once), "{context}");
    }
}

#[test]
#[ignore = "needs git and the reference material"]
fn branches_of_files_that_creator_saved_join() {
    let reference = std::env::var("GAMEABC2COCOS_REFERENCE").expect("GAMEABC2COCOS_REFERENCE is not set");
    let mut samples = files(&std::path::Path::new(&reference).join("cocos/samples"));
    samples.retain(|path, _| [".prefab", ".scene", ".fire"].iter().any(|ending| path.ends_with(ending)));
    assert!(samples.len() > 20);
    for (number, operation) in OPERATIONS.into_iter().enumerate() {
        let (work, mut rng) = (Work::exported(), Rng::with_seed(number as u64));
        for (path, bytes) in &samples {
            work.write(&format!("cocos/assets/{path}"), bytes);
        }
        let work = with_driver(work);
        let open = |path: &String| Prefab::open(work.path(&format!("cocos/assets/{path}")));
        let is_clean = join_branches(&work, operation, |side| {
            for path in samples.keys() {
                open(path).edit(|prefab| {
                    let mut nodes = prefab.walk(Prefab::ROOT);
                    nodes.retain(|&node| prefab.items[node].get("_components").is_some());
                    let (node, friend) = (*rng.choice(&nodes).unwrap(), *rng.choice(&nodes).unwrap());
                    let fields = json!({ "friend": { "__id__": friend }, "name": prefab.name(friend) });
                    prefab.add_component(node, &format!("Side{side}"), fields);
                    prefab.items[node][["_active", "_opacity"][side]] = [json!(false), json!(7)][side].clone();
                });
            }
        });
        assert!(is_clean, "{operation}: {:?}", conflicts(&work));
        for (path, original) in &samples {
            let prefab = open(path);
            prefab.assert_saved_in_order();
            for class in ["Side0", "Side1"] {
                let script = &prefab.items[prefab.find_component(Prefab::ROOT, class).unwrap()];
                assert_eq!(prefab.follow(&script["friend"])["_name"].as_str().unwrap_or(""), script["name"], "{path}");
                assert!(
                    prefab.follow(&script["node"])["_active"] == false
                        || prefab.follow(&script["node"])["_opacity"] == 7
                );
            }
            let scripts = prefab.items.iter().filter(|item| item.get("friend").is_some());
            let added: usize = scripts.map(|script| 1 + usize::from(script.get("__prefab").is_some())).sum();
            assert_eq!(
                prefab.items.len(),
                serde_json::from_slice::<Vec<Value>>(original).unwrap().len() + added,
                "{path}"
            );
        }
    }
}
