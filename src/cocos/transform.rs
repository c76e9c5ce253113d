//! A node's place in its parent, whichever version saved it.

use super::Value;

/// `[a, b, c, d, x, y]`, as in SVG, but y up.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Affine(pub [f64; 6]);

impl Affine {
    pub const IDENTITY: Affine = Affine([1.0, 0.0, 0.0, 1.0, 0.0, 0.0]);

    pub fn of(node: &Value) -> Affine {
        let at = |key: &str, part: &str| node.get(key)?.get(part)?.number();
        let plain = |key: &str| node.get(key)?.number();
        let scale = |axis, slot, key| at("_lscale", axis).or(at("_scale", axis)).or(trs(node, slot)).or(plain(key));
        let (scale_x, scale_y) = (scale("x", 7, "_scaleX").unwrap_or(1.0), scale("y", 8, "_scaleY").unwrap_or(1.0));
        let degrees = at("_euler", "z").or(at("_eulerAngles", "z")).or(plain("_rotationX").map(|clockwise| -clockwise));
        let (sin, cos) = degrees.unwrap_or(0.0).to_radians().sin_cos();
        let [x, y] = position(node);
        Affine([cos * scale_x, sin * scale_x, -sin * scale_y, cos * scale_y, x, y])
    }

    pub fn apply(self, [x, y]: [f64; 2]) -> [f64; 2] {
        let [a, b, c, d, dx, dy] = self.0;
        [a * x + c * y + dx, b * x + d * y + dy]
    }

    /// First `inner`, then this.
    pub fn around(self, inner: Affine) -> Affine {
        let ([a, b, c, d, ..], [e, f, g, h, x, y]) = (self.0, inner.0);
        let [x, y] = self.apply([x, y]);
        Affine([a * e + c * f, b * e + d * f, a * g + c * h, b * g + d * h, x, y])
    }

    /// The point that this maps onto `point`, unless it flattens everything.
    pub fn unapply(self, point: [f64; 2]) -> Option<[f64; 2]> {
        let [a, b, c, d, dx, dy] = self.0;
        let (x, y, determinant) = (point[0] - dx, point[1] - dy, a * d - b * c);
        let local = [(d * x - c * y) / determinant, (a * y - b * x) / determinant];
        local.iter().all(|part| part.is_finite()).then(|| local.map(|part| (part * 1e6).round() / 1e6))
    }
}

fn trs(node: &Value, slot: usize) -> Option<f64> {
    node.get("_trs")?.get("array")?.items().get(slot)?.number()
}

const POSITION_KEYS: [&str; 2] = ["_lpos", "_position"];

pub fn position(node: &Value) -> [f64; 2] {
    let vector = POSITION_KEYS.iter().find_map(|key| node.get(key));
    let part = |axis, slot| vector.and_then(|vector| vector.get(axis)?.number()).or(trs(node, slot));
    [part("x", 0).unwrap_or(0.0), part("y", 1).unwrap_or(0.0)]
}

pub fn set_position(node: &mut Value, [x, y]: [f64; 2]) {
    for key in POSITION_KEYS {
        if let Some(vector) = node.get_mut(key) {
            vector.set("x", x);
            vector.set("y", y);
        }
    }
    if let Some(Value::List(slots)) = node.get_mut("_trs").and_then(|trs| trs.get_mut("array")) {
        slots.iter_mut().zip([x, y]).for_each(|(slot, part)| *slot = part.into());
    }
}
