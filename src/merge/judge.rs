//! Which incoming deltas arrive, and which meet a local edit and become conflicts.

use rustc_hash::{FxHashMap, FxHashSet};

use super::describe::{self, Finding};
use super::diff::{self, Comparison, Delta};
use super::lists::{self, Pick};
use super::place::Apparent;
use super::tree::{COMPONENTS, Ident, PathStep};
use super::{Author, ParallelLists, Side, Trio, order, removal};
use crate::cocos::Value;

#[derive(Default)]
pub struct Verdicts {
    pub for_file: Vec<Delta>,
    pub for_base: Vec<Delta>,
    pub findings: Vec<Finding>,
}

enum Ruling {
    /// The file takes these. They are none where it has the change already, or where that has no bearing on it.
    Takes(Vec<Delta>),
    /// With what the file takes if it is settled for the incoming side, and for the local one.
    Conflict(Box<Finding>, [Vec<Delta>; 2]),
    /// It concerns something that was deleted locally, named by the topmost deleted ident.
    Deleted(Ident),
    /// It brings a link to something that was deleted locally, named likewise.
    LinksToDeleted(Ident),
}

const MOOT: Ruling = Ruling::Takes(Vec::new());

impl Ruling {
    fn arrives(delta: &Delta) -> Ruling {
        Ruling::Takes(vec![delta.clone()])
    }

    fn conflict(finding: Finding, delta: &Delta) -> Ruling {
        Ruling::Conflict(Box::new(finding), [vec![delta.clone()], Vec::new()])
    }
}

pub fn verdicts(deltas: &[Delta], apparent: &Apparent, trio: Trio) -> Verdicts {
    let mut judge = Judge {
        trio,
        apparent,
        verdicts: Verdicts::default(),
        arrived: FxHashMap::default(),
        revived: FxHashSet::default(),
    };
    let mut reported = FxHashSet::default();
    for delta in deltas {
        let ruling = judge.rule(delta);
        let mut finding = match &ruling {
            Ruling::Takes(taken) => {
                judge.verdicts.for_base.push(delta.clone());
                judge.accept_all(taken);
                continue;
            }
            Ruling::Conflict(finding, _) => (**finding).clone(),
            Ruling::Deleted(top) | Ruling::LinksToDeleted(top) => describe::deleted(*top, trio),
        };
        finding.side = trio.policy.choose(&finding);
        if let Some(side) = finding.side {
            judge.verdicts.for_base.push(delta.clone());
            judge.settle(delta, ruling, side);
        }
        // Creator saves some properties twice, and a table is several.
        if reported.insert((finding.lineage[0].clone(), finding.property.clone())) {
            judge.verdicts.findings.push(finding);
        }
    }
    judge.verdicts
}

struct Judge<'a> {
    trio: Trio<'a>,
    apparent: &'a Apparent,
    verdicts: Verdicts,
    /// What accepted deltas add or move, with its owner.
    arrived: FxHashMap<Ident, Ident>,
    /// What was deleted locally and the file gets back.
    revived: FxHashSet<Ident>,
}

impl Judge<'_> {
    fn rule(&self, delta: &Delta) -> Ruling {
        let (Trio { base, incoming, local, .. }, ident) = (self.trio, delta.ident());
        if self.revived.contains(&ident) {
            return MOOT;
        }
        if !local.has(ident)
            && let Some(top) = self.deleted_top(ident)
        {
            let matters = match delta {
                Delta::Set(_, path) => {
                    let is_renumbering = path[0].is("_name") && self.trio.family(incoming, ident).is_some();
                    !is_renumbering
                        && !diff::is_incidental(ident, path, base, incoming)
                        && (self.trio.author == Author::Person || base.value(ident, path).is_some())
                }
                Delta::Move(_) => self.trio.author == Author::Person && !self.trio.stays_in_family(incoming, ident),
                _ => matches!(delta, Delta::Add(_)),
            };
            return if matters { Ruling::Deleted(top) } else { MOOT };
        }
        let ruling = match delta {
            Delta::Add(_) => Ruling::arrives(delta),
            _ if !local.has(ident) => MOOT,
            Delta::Set(_, path) => self.property(delta, path),
            Delta::Move(_) => self.owner(delta),
            Delta::Reorder(_, list, _) => self.order(delta, list),
            Delta::Remove(_) | Delta::Blend(..) => MOOT,
        };
        match ruling {
            Ruling::Takes(taken) if !taken.is_empty() => match self.deleted_referent(delta) {
                Some(top) => Ruling::LinksToDeleted(top),
                None => Ruling::Takes(taken),
            },
            other => other,
        }
    }

    fn property(&self, delta: &Delta, path: &[PathStep]) -> Ruling {
        let (trio @ Trio { base, incoming, local, .. }, ident) = (self.trio, delta.ident());
        if let Some(table) = trio.table_with(ident, path) {
            return self.table(ident, table);
        }
        let [old, new, found] = [base, incoming, local].map(|tree| tree.value(ident, path));
        let apparent = self.apparent.get(&ident).zip(describe::position_axis(path)).map(|(at, axis)| at[axis].into());
        let found = apparent.as_ref().or(found);
        let same = |from, one: Option<&Value>, to, other: Option<&Value>| match (one, other) {
            (Some(one), Some(other)) => Comparison::loose(from, to).same(one, other),
            _ => one.is_none() && other.is_none(),
        };
        let values = [old, new, found].map(|value| value.unwrap_or(&Value::Null));
        let finding = || describe::property(ident, path, values, trio);
        let blend = |side| lists::blend(values, lists::holds_members(path), side, trio);
        let as_delta = |list: lists::BlendedList| vec![Delta::Blend(ident, path.to_vec(), list.picks)];
        // An editor may leave out a field that holds its default.
        let is_unedited = same(base, old, local, found) || found.is_none() && trio.author == Author::Generator;

        if same(incoming, new, local, found) && !is_unedited {
            MOOT
        } else if trio.is_in_doubt(ident) && old.is_some() && !diff::is_incidental(ident, path, base, local) {
            Ruling::conflict(finding().in_doubt(), delta)
        } else if let Some(user) = self.path_broken_by_name(ident, path) {
            Ruling::conflict(finding().needed_by(user), delta)
        } else if is_unedited && !lists::holds_members(path) {
            Ruling::arrives(delta)
        } else if same(base, old, incoming, new) || old.is_none() && trio.author == Author::Generator {
            MOOT
        } else if let Some(list) = blend(Side::Editor) {
            if !list.has_clash {
                return Ruling::Takes(as_delta(list));
            }
            let for_incoming = blend(Side::Source).map(as_delta).unwrap_or_default();
            Ruling::Conflict(Box::new(finding()), [for_incoming, as_delta(list)])
        } else if diff::is_incidental(ident, path, base, local) {
            Ruling::arrives(delta)
        } else if path[0].is("_name") && trio.family(incoming, ident).is_some() {
            // A container's number is no news for one that somebody named.
            MOOT
        } else if path[0].is("_name") && trio.family(local, ident).is_some() {
            Ruling::arrives(delta)
        } else {
            Ruling::conflict(finding(), delta)
        }
    }

    /// What finds the node by a name that this property changes. An instance has its name among its overrides.
    fn path_broken_by_name(&self, node: Ident, path: &[PathStep]) -> Option<&str> {
        let Trio { base, incoming, local, .. } = self.trio;
        let names = path[0].is("_name") || path.last()?.is("propertyOverrides");
        if names && base.name(node) == local.name(node) && incoming.name(node) != local.name(node) {
            self.trio.path_broken_by(node)
        } else {
            None
        }
    }

    fn table(&self, component: Ident, table: &ParallelLists) -> Ruling {
        let trio = self.trio;
        let set = |name: &str| Delta::Set(component, vec![PathStep::Field(name.into())]);
        let as_deltas = |lists: Vec<(&str, Vec<Value>)>| {
            let mut deltas = Vec::new();
            for (name, items) in lists {
                let picks = items.into_iter().map(Pick::Local).collect();
                deltas.push(match trio.incoming.element(component).get(name) {
                    Some(_) => Delta::Blend(component, vec![PathStep::Field(name.into())], picks),
                    None => set(name),
                });
            }
            deltas
        };
        let blend = |side| if trio.is_in_doubt(component) { None } else { table.blend(component, side, trio) };
        let (for_local, clashes) = match blend(Side::Editor) {
            Some(blended) if blended.clashes.is_empty() => return Ruling::Takes(as_deltas(blended.lists)),
            Some(blended) => (as_deltas(blended.lists), blended.clashes),
            None => (Vec::new(), Vec::new()),
        };
        let for_incoming = match blend(Side::Source) {
            Some(blended) => as_deltas(blended.lists),
            None => table.names().map(set).collect(),
        };
        Ruling::Conflict(Box::new(describe::table(component, table, &clashes, trio)), [for_incoming, for_local])
    }

    fn owner(&self, delta: &Delta) -> Ruling {
        let (trio @ Trio { base, incoming, local, .. }, ident) = (self.trio, delta.ident());
        let [old, new, found] = [base, incoming, local].map(|tree| (tree.owner(ident), tree.bond(ident)));
        let finding = || describe::parent(ident, trio);
        // Another container of the same family is no news for a node that somebody took out of it.
        if found == new || found != old && trio.stays_in_family(incoming, ident) {
            MOOT
        } else if self.would_loop(ident) {
            Ruling::Conflict(Box::new(finding()), Default::default())
        } else if found != old {
            Ruling::conflict(finding(), delta)
        } else if trio.is_in_doubt(ident) {
            Ruling::conflict(finding().in_doubt(), delta)
        } else if let Some(user) = trio.path_broken_by(ident) {
            Ruling::conflict(finding().needed_by(user), delta)
        } else if trio.is_fixed(ident) {
            Ruling::conflict(finding().needed_by("its nested prefab"), delta)
        } else {
            Ruling::arrives(delta)
        }
    }

    fn order(&self, delta: &Delta, list: &'static str) -> Ruling {
        let (trio, owner) = (self.trio, delta.ident());
        let trees = [trio.base, trio.incoming, trio.local];
        let is_everywhere = |member: &Ident| trees.iter().all(|tree| tree.owner(*member) == Some(owner));
        let orders = trees.map(|tree| tree.members(owner, list).filter(is_everywhere).collect());
        let finding = || describe::order(owner, &orders, trio);
        match order::merged(&orders) {
            Some(merged) if merged == orders[2] => MOOT,
            Some(_) if trio.is_in_doubt(owner) => Ruling::conflict(finding().in_doubt(), delta),
            Some(merged) if merged.iter().any(|&member| trio.is_fixed(member)) => {
                Ruling::conflict(finding().needed_by("its nested prefab"), delta)
            }
            Some(merged) => Ruling::Takes(vec![Delta::Reorder(owner, list, merged)]),
            None => Ruling::conflict(finding(), delta),
        }
    }

    /// A deleted container does not count: it comes back for what the incoming side puts into it.
    fn deleted_top(&self, ident: Ident) -> Option<Ident> {
        let trio @ Trio { base, incoming, local, .. } = self.trio;
        let missing = incoming.lineage(ident).take_while(|&above| !local.has(above) && !self.revived.contains(&above));
        let was_there = |&above: &Ident| base.has(above) || trio.is_in_doubt(above);
        let in_own_right = |&above: &Ident| trio.family(incoming, above).is_none() || above == incoming.node_of(ident);
        missing.filter(was_there).filter(in_own_right).last()
    }

    /// What a delta would link to or hang under, if that was deleted locally.
    fn deleted_referent(&self, delta: &Delta) -> Option<Ident> {
        let (trio @ Trio { base, incoming, local, .. }, ident) = (self.trio, delta.ident());
        if trio.author == Author::Generator {
            return None;
        }
        let mut needed = match delta {
            Delta::Move(_) => Vec::from_iter(incoming.owner(ident).filter(|&to| trio.family(incoming, to).is_none())),
            Delta::Add(_) | Delta::Set(..) => removal::referents(incoming, ident),
            _ => Vec::new(),
        };
        let known = removal::referents(base, ident);
        needed.retain(|target| !known.contains(target) && !local.has(*target));
        needed.into_iter().find_map(|target| self.deleted_top(target))
    }

    /// The new parent may have been put under the very node that moves.
    fn would_loop(&self, moved: Ident) -> bool {
        let Trio { incoming, local, .. } = self.trio;
        let owner = |&ident: &Ident| self.arrived.get(&ident).copied().or(local.owner(ident)).or(incoming.owner(ident));
        std::iter::successors(incoming.owner(moved), owner).any(|above| above == moved)
    }

    fn settle(&mut self, delta: &Delta, ruling: Ruling, side: Side) {
        match (ruling, side) {
            (Ruling::Conflict(_, [taken, _]), Side::Source) | (Ruling::Conflict(_, [_, taken]), Side::Editor) => {
                self.accept_all(&taken);
            }
            (Ruling::Deleted(top), Side::Source) => self.revive_whole(top),
            (Ruling::LinksToDeleted(top), Side::Source) => {
                self.revive_whole(top);
                self.accept(delta);
            }
            // The link leads nowhere then, as if the deletion had come last.
            (Ruling::LinksToDeleted(_), Side::Editor) if !matches!(delta, Delta::Move(_)) => self.accept(delta),
            _ => {}
        }
    }

    fn accept_all(&mut self, deltas: &[Delta]) {
        for delta in deltas {
            self.accept(delta);
        }
    }

    fn accept(&mut self, delta: &Delta) {
        if let Delta::Add(ident) | Delta::Move(ident) = *delta
            && let Some(owner) = self.trio.incoming.owner(ident)
        {
            if self.arrived.insert(ident, owner).is_some() {
                return;
            }
            if self.revive(owner) {
                for component in self.trio.incoming.members(owner, COMPONENTS) {
                    self.revive(component);
                }
            }
        }
        self.verdicts.for_file.push(delta.clone());
    }

    fn revive_whole(&mut self, top: Ident) {
        let mut pending = vec![top];
        while let Some(ident) = pending.pop() {
            if self.revive(ident) {
                pending.extend(self.trio.incoming.owned(ident));
            }
        }
    }

    /// Tells whether it was missing.
    fn revive(&mut self, ident: Ident) -> bool {
        let is_missing = !self.trio.local.has(ident) && !self.arrived.contains_key(&ident);
        if is_missing {
            self.revived.insert(ident);
            self.accept(&Delta::Add(ident));
        }
        is_missing
    }
}
