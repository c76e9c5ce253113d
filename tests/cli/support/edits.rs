//! Edits to the export, as the gameabc editor would make them.

use fastrand::Rng;

use super::{Picture, Value, Work, json};

impl Work {
    /// `part` is such as "Object".
    pub fn edit_list(&self, part: &str, edit: impl FnOnce(&mut Vec<Value>)) {
        self.edit_json(&format!("game/output/gameabc_{part}.json"), |file| {
            edit(file.as_object_mut().unwrap().values_mut().next().unwrap().as_array_mut().unwrap());
        });
    }

    pub fn list(&self, part: &str) -> Vec<Value> {
        let file: Value = serde_json::from_slice(&self.read(&format!("game/output/gameabc_{part}.json"))).unwrap();
        file.as_object().unwrap().values().next().unwrap().as_array().unwrap().clone()
    }

    pub fn set(&self, object: usize, fields: Value) {
        self.edit_list("Object", |objects| {
            for (key, value) in fields.as_object().unwrap() {
                let section = if objects[object]["Option"].get(key).is_some() { "Option" } else { "Property" };
                objects[object][section][key] = value.clone();
            }
        });
    }

    pub fn nudge(&self, object: usize, by: i64) {
        let fields = &self.list("Object")[object]["Property"];
        let moved = |key: &str| fields[key].as_i64().unwrap() + by;
        self.set(object, json!({ "Left": moved("Left"), "offX": moved("offX") }));
    }

    pub fn objects_of(&self, layer: usize) -> Vec<usize> {
        serde_json::from_value(self.list("Layer")[layer]["ObjectList"].clone()).unwrap_or_default()
    }

    pub fn edit_order(&self, layer: usize, edit: impl FnOnce(&mut Vec<usize>)) {
        let mut order = self.objects_of(layer);
        edit(&mut order);
        self.edit_list("Layer", |layers| layers[layer]["ObjectList"] = json!(order));
    }

    /// A clickable sprite named `new<id>`.
    pub fn add_object(&self, id: usize, layer: usize, at: usize, group: usize) {
        self.edit_list("Object", |objects| {
            objects.resize(objects.len().max(id + 1), json!({}));
            objects[id] = json!({
                "Property": {
                    "ObjectID": id, "ObjectType": 2, "ObjectName": format!("new{id}"), "Left": 10, "Top": 20,
                    "offX": 10,
                    "Width": 30, "Height": 40, "BelongLayerID": layer, "GroupID": group, "ImageFileID": 14,
                },
                "Option": { "canclick": 1, "visbale": 1 },
            });
        });
        self.edit_order(layer, |order| order.insert(at, id));
    }

    pub fn delete_object(&self, id: usize, layer: usize) {
        self.edit_list("Object", |objects| objects[id] = json!({}));
        self.edit_order(layer, |order| order.retain(|&other| other != id));
    }

    pub fn delete_record(&self, part: &str, id: usize) {
        self.edit_list(part, |records| records[id] = json!({}));
    }

    pub fn rename_layer(&self, layer: usize, name: &str) {
        self.edit_list("Layer", |layers| layers[layer]["Property"]["LayerName"] = json!(name));
    }

    pub fn repaint(&self, image: usize, [x, y]: [usize; 2], color: [u8; 4]) {
        let path = format!("game/assets/bmp/{image:05}.png");
        let mut picture = Picture::decode(&self.read(&path));
        picture.pixels[y * picture.width + x] = color;
        self.write(&path, picture.encode());
    }
}

pub fn random_source_edit(work: &Work, rng: &mut Rng) {
    let layers: Vec<usize> = (0..work.list("Layer").len()).filter(|&layer| work.objects_of(layer).len() > 2).collect();
    let layer = *rng.choice(&layers).unwrap();
    let order = work.objects_of(layer);
    let object = *rng.choice(&order).unwrap();
    let image = *rng.choice(&[4, 5, 9, 11, 14, 21]).unwrap();
    match rng.u8(..15) {
        0 => work.nudge(object, rng.i64(-50..50)),
        1 => work.set(object, json!({ "GroupID": rng.choice([0, 3, 95]) })),
        2 => work.set(
            object,
            json!({ "ImageFileID": image, "FrameIndex": rng.u8(..9), "L9": rng.u8(..3), "FrameStyle": rng.u8(..2) }),
        ),
        3 => work.set(
            object,
            json!({ "ObjectName": format!("改{}", rng.u8(..)), "visbale": rng.u8(..2), "canclick": rng.u8(..2) }),
        ),
        4 => work.set(
            object,
            json!({ "OriginID": rng.choice(&order), "OriginPos": rng.u8(1..6), "ObjectType": rng.u8(2..5) }),
        ),
        5 => work.edit_order(layer, |order| rng.shuffle(order)),
        6 => work.add_object(work.list("Object").len(), layer, rng.usize(..order.len()), 95),
        7 => work.delete_object(object, layer),
        8 => work.rename_layer(layer, &format!("层{}", rng.u8(..))),
        9 => work.repaint(image, [3, 3], [rng.u8(..), 0, 0, 255]),
        10 if work.list("Image")[11]["id"] == 11 => {
            work.edit_list("Image", |images| images[11]["frame_all"] = json!(rng.u8(1..9)))
        }
        11 => work.edit_list("Image", |images| {
            let demo: Value =
                serde_json::from_str(include_str!("../../../examples/demo/output/gameabc_Image.json")).unwrap();
            images[image] =
                if images[image]["id"].is_null() { demo["ImageFileList"][image].clone() } else { json!({}) };
        }),
        12 if layers.len() > 2 => work.delete_record("Layer", layer),
        13 => {
            let settings = [
                "sheets = \"atlas\"",
                "first_frame = 0",
                "text_size = \"font\"",
                "[[rule]]\nimage = 11\nas = \"animation\"",
                "",
            ];
            work.configure(rng.choice(settings).unwrap());
        }
        _ => work.edit_list("GameTxt", |texts| texts[1]["Text"] = json!(format!("文案{}", rng.u8(..)))),
    }
}

/// Changes, removes or moves an object in the editor's saves.
pub fn random_save_edit(work: &Work, rng: &mut Rng) {
    let [from, to] = [(); 2].map(|()| format!("game/save/Layer{:05}.xml", rng.choice([1, 2, 3, 8]).unwrap()));
    let save = work.text(&from);
    let Some((start, _)) =
        rng.choice(save.match_indices("<Spirit>").chain(save.match_indices("<Spirit ")).collect::<Vec<_>>())
    else {
        return;
    };
    let spirit = &save[start..start + save[start..].find("</Spirit>").unwrap() + "</Spirit>".len()];
    let with = |name: &str, value: u8| {
        spirit.replace("</Spirit>", &format!("<Property Name=\"{name}\" Value=\"{value}\"/></Spirit>"))
    };
    match rng.u8(..5) {
        0 => work.replace(&from, spirit, ""),
        1 if from != to && work.text(&to).contains("</Spirit>") => {
            work.replace(&from, spirit, "");
            work.replace(&to, "</Spirit>", &format!("</Spirit>{spirit}"));
        }
        _ => work.replace(
            &from,
            spirit,
            &with(rng.choice(["X", "Name", "Description", "BelongGroupID", "CoordParentID"]).unwrap(), rng.u8(..)),
        ),
    }
}
