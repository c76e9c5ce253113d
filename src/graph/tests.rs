//! Which queries run after an edit, and above all which do not.

use std::collections::BTreeMap;
use std::sync::Mutex;

use salsa::Database as _;

use super::*;
use crate::convert::TextSize;

#[derive(Default)]
struct Memory {
    files: Mutex<BTreeMap<String, String>>,
    reads: Mutex<Vec<String>>,
}

impl Reader for Memory {
    fn read(&self, path: &str, _: Hash) -> Result<Vec<u8>> {
        self.reads.lock().unwrap().push(path.into());
        Ok(self.files.lock().unwrap()[path].clone().into())
    }
}

const OBJECTS: &str = "output/gameabc_Object.json";

const GAME: [(&str, &str); 8] = [
    ("output/gameabc_Project.json", r#"{"ScreenWidth": 1280, "ScreenHeight": 720}"#),
    ("output/gameabc_Layer.json", r#"[{"LayerID": 1, "ObjectList": [1]}, {"LayerID": 2, "ObjectList": [2]}]"#),
    (OBJECTS, r#"[{"ObjectID": 1, "Left": 81, "ImageFileID": 1}, {"ObjectID": 2, "ImageFileID": 2, "L9": 0}]"#),
    (
        "output/gameabc_Image.json",
        r#"[{"id": 1, "bmp": "1.png", "w1": 9, "h1": 9}, {"id": 2, "bmp": "2.png", "w1": 9, "h1": 9}]"#,
    ),
    ("save/Layer00001.xml", "<Layer/>"),
    ("save/Layer00002.xml", "<Layer/>"),
    ("assets/bmp/1.png", "one"),
    ("assets/bmp/2.png", "two"),
];

struct Effect {
    /// How often each query ran.
    queries: BTreeMap<String, usize>,
    reads: Vec<String>,
    /// Those whose key changed.
    units: Vec<Unit>,
}

fn after_edit(path: &str, from: &str, to: &str) -> Effect {
    let (memory, executed) = (Arc::new(Memory::default()), Arc::new(Mutex::new(Vec::new())));
    let log = executed.clone();
    let storage = salsa::Storage::new(Some(Box::new(move |event| {
        if let salsa::EventKind::WillExecute { database_key } = event.kind {
            log.lock().unwrap().push(database_key.ingredient_index());
        }
    })));
    let options = Options {
        first_frame: 1,
        text_size: TextSize::Auto,
        rules: Vec::new(),
        shipping: crate::convert::Shipping { bundle: None, compression: None, auto_atlas: true },
    };
    let config = Config { prefer: Prefer::Json, target: Target::V3, sheets: Sheets::Loose, options };
    let mut graph = Graph::with_storage(storage, memory.clone(), config.clone());
    let mut keys = |edited: &str| {
        let files =
            BTreeMap::from(GAME.map(|(name, text)| {
                (name.to_owned(), if name == edited { text.replace(from, to) } else { text.into() })
            }));
        graph.update(files.iter().map(|(name, text)| (&**name, Hash::of_bytes(text.as_bytes()))), &config);
        *memory.files.lock().unwrap() = files;
        executed.lock().unwrap().clear();
        memory.reads.lock().unwrap().clear();
        graph.survey().unwrap().units
    };
    let (before, after) = (keys(""), keys(path));
    let mut queries = BTreeMap::new();
    for &query in executed.lock().unwrap().iter() {
        *queries.entry(graph.db.ingredient_debug_name(query).into_owned()).or_default() += 1;
    }
    let units = after.into_iter().filter(|unit| !before.contains(unit)).map(|(unit, _)| unit).collect();
    Effect { queries, reads: memory.reads.lock().unwrap().clone(), units }
}

impl Effect {
    fn ran(&self) -> Vec<(&str, usize)> {
        self.queries.iter().map(|(name, count)| (&**name, *count)).collect()
    }
}

#[test]
fn without_a_change_no_query_runs() {
    assert_eq!(after_edit(OBJECTS, "81", "81").ran(), []);
}

#[test]
fn reformatting_stops_at_the_parser() {
    let effect = after_edit(OBJECTS, "81", " 81.0 ");
    assert_eq!((effect.ran(), &effect.units[..]), (vec![("parse_objects", 1)], &[][..]));
}

#[test]
fn moving_an_object_wakes_one_layer_and_opens_no_image() {
    let effect = after_edit(OBJECTS, "81", "82");
    assert_eq!(effect.units, [Unit::Layer(1)]);
    assert_eq!(effect.reads, [OBJECTS]);
    assert_eq!([effect.queries["key"], effect.queries["layer_names"]], [1, 1]);
    assert!(!effect.queries.contains_key("media") && !effect.queries.contains_key("parse_images"));
}

#[test]
fn repainting_wakes_one_image_and_parses_nothing() {
    let effect = after_edit("assets/bmp/2.png", "two", "deux");
    assert_eq!((effect.ran(), &effect.units[..], effect.reads.len()), (vec![("key", 1)], &[Unit::Image(2)][..], 0));
}

#[test]
fn saving_a_layer_wakes_that_layer_alone() {
    let effect = after_edit("save/Layer00002.xml", "/>", " />");
    assert_eq!((effect.ran(), &effect.units[..]), (vec![("key", 1)], &[Unit::Layer(2)][..]));
}

#[test]
fn new_insets_wake_the_layer_and_their_image() {
    assert_eq!(after_edit(OBJECTS, "\"L9\": 0", "\"L9\": 2").units, [Unit::Image(2), Unit::Layer(2)]);
}
