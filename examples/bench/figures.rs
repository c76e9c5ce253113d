//! What a row measured, and the interleaved runs that measure it.

use std::collections::BTreeMap;

use crate::Result;
use crate::stopwatch::Sample;

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Tool {
    Ours,
    OurColdBuild,
    Converter,
    Copy,
    Remove,
    Ninja,
    AssetPack,
    AssetPackWatch,
}

impl Tool {
    pub fn title(self) -> &'static str {
        match self {
            Self::Ours => "gameabc2cocos",
            Self::OurColdBuild => "our cold build",
            Self::Converter => "the converter",
            Self::Copy => "`cp -r` of our output",
            Self::Remove => "`rm -r` of our output",
            Self::Ninja => "ninja's no-op",
            Self::AssetPack => "AssetPack's no-op",
            Self::AssetPackWatch => "AssetPack's watch",
        }
    }
}

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Metric {
    Time,
    PeakMemory,
    SliceBytes,
    ResidentAfter { edits: u32 },
}

/// Seconds or bytes, sorted.
#[derive(Default)]
pub struct Figures(BTreeMap<(Tool, Metric), Vec<f64>>);

/// Does its untimed preparation, one timed run, and its checks.
pub type Run<'a> = Box<dyn FnMut() -> Result<Sample> + 'a>;

impl Figures {
    /// Runs each tool once a round, rotating the order so that none always follows the same one.
    pub fn race(rounds: usize, mut tools: Vec<(Tool, Run)>) -> Result<Self> {
        let mut figures = Self::default();
        for round in 0..=rounds {
            for (tool, run) in &mut tools {
                let sample = run().map_err(|error| format!("{}: {error}", tool.title()))?;
                let is_warm_up = round == 0;
                if !is_warm_up {
                    figures.record(*tool, Metric::Time, sample.time.as_secs_f64());
                    figures.record_bytes(*tool, Metric::PeakMemory, sample.peak_bytes);
                }
            }
            tools.rotate_left(1);
        }
        Ok(figures)
    }

    pub fn record_bytes(&mut self, tool: Tool, metric: Metric, bytes: Option<u64>) {
        if let Some(bytes) = bytes {
            self.record(tool, metric, bytes as f64);
        }
    }

    fn record(&mut self, tool: Tool, metric: Metric, value: f64) {
        let values = self.0.entry((tool, metric)).or_default();
        values.insert(values.partition_point(|earlier| *earlier < value), value);
    }

    pub fn median(&self, tool: Tool, metric: Metric) -> Option<f64> {
        let values = self.0.get(&(tool, metric))?;
        Some(values[values.len() / 2].midpoint(values[(values.len() - 1) / 2]))
    }

    pub fn range(&self, tool: Tool, metric: Metric) -> Option<(f64, f64)> {
        let values = self.0.get(&(tool, metric))?;
        Some((*values.first()?, *values.last()?))
    }
}
