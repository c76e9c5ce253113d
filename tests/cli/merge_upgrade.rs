//! Prefabs from before there were marks get what we generate now, and their edits meet no false conflict.

use crate::merge::{conflicts, plain};
use crate::merge_depends::write_clip;
use crate::support::*;

/// Turns the notice and its base into what that release wrote: no mark, texts lower, and containers of one name.
fn from_first_release(target: &str) -> Work {
    let work = plain(target);
    work.add_object(303, 8, 0, 7);
    work.build();
    let base = work.path("cocos/.gameabc2cocos/games/Demo-ed6591/bases/layer-8.base");
    for prefab in [work.prefab(NOTICE), Prefab::open(base)] {
        prefab.edit(|prefab| {
            match prefab.members(Prefab::ROOT, "_components")[..] {
                [carrier, ..] => prefab.items[carrier]["_name"] = json!(""),
                [] => prefab.items[Prefab::ROOT]["_tag"] = json!(-1),
            }
            for node in prefab.walk(Prefab::ROOT) {
                match prefab.name(node) {
                    "TEXT_LABEL" => prefab.shift(node, [0.0, -3.0]),
                    "group-7-2" => prefab.items[node]["_name"] = json!("group-7"),
                    _ => {}
                }
            }
        });
    }
    work.remove("cocos/.gameabc2cocos/cache");
    work
}

fn label(prefab: &Prefab, object: &str) -> usize {
    *prefab.members(prefab.named(object), "_children").last().unwrap()
}

fn label_y(work: &Work, object: &str) -> f64 {
    let prefab = work.prefab(NOTICE);
    prefab.position(label(&prefab, object))[1]
}

#[test]
fn a_persons_value_stays_and_the_rest_gains() {
    for target in ["3.8", "2.4", "1.9"] {
        let work = from_first_release(target);
        work.prefab(NOTICE).edit(|prefab| prefab.shift(label(prefab, "公告内容"), [0.0, 20.0]));
        let [edited, untouched] = ["公告内容", "确定文字"].map(|object| label_y(&work, object));
        work.nudge(145, 5);
        assert_eq!(work.run("build").exits(0).err, "");
        assert_eq!(["公告内容", "确定文字"].map(|object| label_y(&work, object)), [edited, untouched + 3.0]);
        work.prefab(NOTICE).named("group-7-2");
        assert!(work.build().is_empty());
    }
}

#[test]
fn a_deleted_text_stays_deleted() {
    let work = from_first_release("3.8");
    work.prefab(NOTICE).edit(|prefab| prefab.delete(prefab.object(145)));
    assert_eq!(work.run("build").exits(0).err, "");
    assert_eq!(work.prefab(NOTICE).find_object(145), None);
}

#[test]
fn a_changed_source_still_conflicts() {
    let work = from_first_release("3.8");
    work.prefab(NOTICE).edit(|prefab| {
        prefab.shift(label(prefab, "公告内容"), [0.0, 20.0]);
        prefab.delete(prefab.object(142));
    });
    work.set(145, json!({ "Height": 333 }));
    work.set(142, json!({ "Text": "other" }));
    work.run("build").exits(1);
    let open = conflicts(&work);
    assert_eq!(open.iter().map(|conflict| text(&conflict["property"])).collect::<Vec<_>>(), ["node", "y"]);
}

#[test]
fn a_container_keeps_the_name_that_a_clip_uses() {
    let work = from_first_release("3.8");
    work.prefab(NOTICE).edit(|prefab| prefab.drag(prefab.parent(prefab.object(300)), Prefab::ROOT, 0));
    write_clip(&work, "3.8", "group-7/new300");
    assert_eq!(work.run("build").exits(0).err, "");
    let prefab = work.prefab(NOTICE);
    assert_eq!(prefab.named("group-7"), prefab.parent(prefab.object(300)));
}
