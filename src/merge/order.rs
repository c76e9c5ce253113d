//! The order of siblings.

use rustc_hash::{FxHashMap, FxHashSet};

use super::tree::Ident;

/// The fewest siblings whose moving turns one order into the other: all but a longest rising run.
pub fn displaced(old: impl Iterator<Item = Ident>, new: impl Iterator<Item = Ident>) -> Vec<Ident> {
    let old_place: FxHashMap<Ident, usize> = old.zip(0..).collect();
    let shared: Vec<(Ident, usize)> = new.filter_map(|ident| Some((ident, *old_place.get(&ident)?))).collect();
    let (mut run_ends, mut previous): (Vec<usize>, Vec<Option<usize>>) = Default::default();
    for (at, &(_, place)) in shared.iter().enumerate() {
        let length = run_ends.partition_point(|&end| shared[end].1 < place);
        previous.push(length.checked_sub(1).map(|shorter| run_ends[shorter]));
        match run_ends.get_mut(length) {
            Some(end) => *end = at,
            None => run_ends.push(at),
        }
    }
    let steady: FxHashSet<usize> = std::iter::successors(run_ends.last().copied(), |&at| previous[at]).collect();
    shared.iter().enumerate().filter(|(at, _)| !steady.contains(at)).map(|(_, (ident, _))| *ident).collect()
}

/// Merges three orders of the same siblings. Two siblings swap if either side swapped them; `None` if no
/// order satisfies all of that.
pub fn merged([base, ours, theirs]: &[Vec<Ident>; 3]) -> Option<Vec<Ident>> {
    if base == theirs || ours == theirs {
        return Some(ours.clone());
    }
    let [in_ours, in_theirs] = [ours, theirs].map(|side| {
        let place: FxHashMap<&Ident, usize> = side.iter().zip(0..).collect();
        base.iter().map(|ident| place[ident]).collect::<Vec<_>>()
    });
    let mut order = vec![None; base.len()];
    for (at, ident) in base.iter().enumerate() {
        let still_below = (0..at).filter(|&other| in_ours[other] < in_ours[at] && in_theirs[other] < in_theirs[at]);
        let now_below =
            (at + 1..base.len()).filter(|&other| in_ours[other] < in_ours[at] || in_theirs[other] < in_theirs[at]);
        order[still_below.count() + now_below.count()] = Some(*ident);
    }
    order.into_iter().collect()
}
