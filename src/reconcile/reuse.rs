//! A `kept` asset whose legacy id the game has given to something else.
//!
//! It becomes the user's, with its uuid, so that what refers to it still shows it. The newcomer gets another uuid.

use super::locate::Site;
use super::plan::{Plan, Planner};
use crate::cocos::{Asset, Content, Kind, Target, frame_name};
use crate::convert::AssetId;
use crate::diagnostic::{Code, Diagnostic, Result};
use crate::disk::apply::Action;
use crate::hash::Hash;

#[derive(Default)]
pub struct SetAside {
    pub plans: Vec<Plan>,
    /// Of the assets whose places are free once the plans are done.
    pub names: Vec<String>,
    /// The newcomers', by name.
    pub uuids: Vec<(String, String)>,
}

impl Planner<'_> {
    /// A unit's kept assets go together, since a font or an atlas finds its page beside it.
    pub fn set_aside(&self, sites: &[(Asset, Result<Site>)]) -> SetAside {
        let mut kept = Vec::new();
        let mut is_another = false;
        for (asset, site) in sites {
            let Ok(site @ Site { is_kept: true, file: Some(_), .. }) = site else { continue };
            let Some(claim) = self.ledger.claims_on(&asset.id.to_string()).last() else { continue };
            kept.push((asset, site));
            is_another |= match &asset.content {
                Content::Binary(bytes) => claim.hash != Some(Hash::of_bytes(bytes)),
                // A layer that comes back has its name, and is merged as ever.
                Content::Graph(_) => claim.path.rsplit('/').next() != site.home.rsplit('/').next(),
                _ => false,
            };
        }
        let mut aside = SetAside::default();
        let Some((first, _)) = kept.first().filter(|_| is_another) else { return aside };
        let folder = format!("{}/kept/{:.8}", self.output.folder, self.output.ids.uuid(&first.id));
        for (asset, site) in kept {
            let name = asset.id.to_string();
            aside.plans.push(self.move_away(&name, asset, site, &folder));
            for name in self.uuid_names(asset) {
                let successor = self.output.ids.uuid(format!("{name} after {}", self.output.ids.uuid(&name)));
                aside.uuids.push((name, successor));
            }
            aside.names.push(name);
        }
        aside
    }

    fn move_away(&self, name: &str, asset: &Asset, site: &Site, folder: &str) -> Plan {
        let mut plan = Plan { settles: true, ..Plan::new(name) };
        if site.moved_to.is_none() {
            plan.actions.push(Action::MakeFolder(folder.into()));
            for found in site.meta.iter().chain(&site.file) {
                let to = format!("{folder}/{}", found.path.rsplit('/').next().unwrap_or(""));
                plan.actions.push(Action::Move { from: found.path.clone(), to });
            }
        }
        plan.actions.extend(asset.content.has_base().then(|| Action::RemoveBase(name.into())));
        let place = site.moved_to.as_deref().unwrap_or(folder);
        let message =
            format!("its id now stands for something else, so the kept one is yours from here on, in {place}");
        plan.report.diagnostics.push(Diagnostic::new(Code::Kept, message).in_file(&site.home));
        plan.report.is_passing = true;
        plan
    }

    /// Before Creator 3, each frame has a uuid of its own.
    fn uuid_names(&self, asset: &Asset) -> Vec<String> {
        let frames = match &asset.kind {
            _ if self.output.target == Target::V3 => Vec::new(),
            Kind::Atlas(_, frames) => frames.iter().map(|&frame| frame_name(AssetId::Frame(frame))).collect(),
            Kind::Image { .. } | Kind::AtlasPage(_) => vec![frame_name(&asset.id)],
            _ => Vec::new(),
        };
        [asset.id.to_string()].into_iter().chain(frames).collect()
    }
}
