//! Watch mode: a short loop around the ordinary build. Knows nothing of the mapping.

mod events;
mod timers;

use std::sync::mpsc::{self, RecvTimeoutError};
use std::time::{Duration, Instant};

pub use events::Stopper;
use events::{Events, Signal};
use timers::{Aftermath, Due, LONGEST_WAIT, Round, Timers};

use crate::diagnostic::{Code, Diagnostic, Result};
use crate::reconcile::{Mode, Report};
use crate::schedule::{Builder, Progress, Scope, Touched};
use crate::settings::{Overrides, Settings};

pub struct Watcher {
    flags: Overrides,
    mode: Mode,
    builder: Builder,
    events: Events,
    signals: mpsc::Receiver<Signal>,
    timers: Timers,
    sources: Touched,
    outputs: Touched,
    /// Why the settings cannot be read. Nothing is built until they can.
    broken_settings: Option<Diagnostic>,
    /// Those of the last report that was shown.
    shown: Vec<Diagnostic>,
    /// A report with a new error, which may yet turn out to be of a half-written file.
    held: Option<Report>,
}

impl Watcher {
    pub fn new(flags: Overrides, settings: Settings, mode: Mode, poll: Option<Duration>) -> Result<Watcher> {
        let (sender, signals) = mpsc::channel();
        let (mut events, builder) = (Events::new(sender, poll.is_none())?, Builder::new(settings));
        events.follow(&builder)?;
        let (sources, outputs, broken_settings, shown, held) = Default::default();
        let timers = Timers::new(poll, Instant::now());
        Ok(Watcher { flags, mode, builder, events, signals, timers, sources, outputs, broken_settings, shown, held })
    }

    pub fn stopper(&self) -> Stopper {
        self.events.stopper()
    }

    /// Calls `show` whenever a file may have changed, with a report if it is the first or has news, until it is stopped.
    pub fn run(mut self, progress: &dyn Progress, mut show: impl FnMut(&mut Builder, Option<&Report>)) {
        let first = self.builder.build_within(&self.mode, &Scope::EVERYTHING, progress);
        // The output folder may not have existed before.
        let _ = self.events.follow(&self.builder);
        self.timers.finish(Round::default(), aftermath(&first), Instant::now());
        show(&mut self.builder, Some(&first));
        self.shown = first.diagnostics;
        loop {
            match self.next_signal() {
                Ok(Signal::Stop) | Err(RecvTimeoutError::Disconnected) => return,
                Ok(signal) => self.note(signal),
                Err(RecvTimeoutError::Timeout) => {
                    let report = match self.timers.take_due(Instant::now()) {
                        Due::Show => self.held.take(),
                        Due::Round(round) => self.round(round, progress),
                    };
                    show(&mut self.builder, report.as_ref());
                    if let Some(report) = report {
                        self.shown = report.diagnostics;
                    }
                }
            }
        }
    }

    /// Times out when something is due. The events that wait in line come first, unless there is no end of them.
    fn next_signal(&self) -> std::result::Result<Signal, RecvTimeoutError> {
        let (now, Some(deadline)) = (Instant::now(), self.timers.next_deadline()) else {
            return self.signals.recv().map_err(RecvTimeoutError::from);
        };
        if now > deadline + LONGEST_WAIT {
            return Err(RecvTimeoutError::Timeout);
        }
        self.signals.recv_timeout(deadline.saturating_duration_since(now))
    }

    fn note(&mut self, signal: Signal) {
        let now = Instant::now();
        match signal {
            Signal::Source(path) => self.sources.add(path),
            Signal::Output(path) => {
                self.outputs.add(path);
                return self.timers.output_changed(now);
            }
            Signal::Everything => {
                (self.sources, self.outputs) = (Touched::Everything, Touched::Everything);
                self.timers.output_changed(now);
            }
            Signal::Settings | Signal::Stop => {}
        }
        self.timers.source_changed(now);
    }

    /// Gives the report if it is to be shown now.
    fn round(&mut self, round: Round, progress: &dyn Progress) -> Option<Report> {
        if !round.has_sources && !round.looks_everywhere && !self.builder.is_concerned_by(&self.outputs) {
            self.outputs = Touched::default();
            return None;
        }
        let settings_file = Some(self.flags.stamped_file());
        let reconfigured = self.reload_settings();
        let (sources, outputs) = match round.looks_everywhere || reconfigured {
            true => (Touched::Everything, Touched::Everything),
            false if round.outputs_quiet => (self.sources.clone(), self.outputs.clone()),
            false => (self.sources.clone(), Touched::default()),
        };
        let Round { outputs_quiet, settled, .. } = round;
        let scope = Scope { sources, outputs, outputs_quiet, settled, yields_to_git: true, settings_file };
        let mut report = match &self.broken_settings {
            Some(fault) => Report { diagnostics: vec![fault.clone()], ..Report::default() },
            None => self.builder.build_within(&self.mode, &scope, progress),
        };
        self.timers.finish(round, aftermath(&report), Instant::now());
        if !report.deferred && !report.awaits_git {
            // A build that failed may not have taken the new stamps.
            self.sources = if report.has_errors() && scope.sources == Touched::Everything {
                Touched::Everything
            } else {
                Touched::default()
            };
            if outputs_quiet {
                self.outputs = Touched::default();
            }
        }
        if scope.sources == Touched::Everything || self.events.misses_a_source(&self.builder) {
            report.diagnostics.extend(self.events.follow(&self.builder).err());
        }
        if reconfigured {
            report.changed_sources.extend(self.builder.settings().file.iter().map(|file| file.display().to_string()));
        }
        self.news(report)
    }

    fn news(&mut self, mut report: Report) -> Option<Report> {
        for path in self.held.take().into_iter().flat_map(|earlier| earlier.changed_sources) {
            if !report.changed_sources.contains(&path) {
                report.changed_sources.push(path);
            }
        }
        let waits = report.deferred || report.awaits_outputs || report.awaits_git;
        let is_old = report.changed_sources.is_empty() && report.diagnostics == self.shown;
        let has_new_error = report.diagnostics.iter().any(|found| found.is_error() && !self.shown.contains(found));
        let is_silent = report.changes.is_empty() && (waits || is_old);
        if !is_silent && report.changes.is_empty() && has_new_error && self.timers.hold_error(Instant::now()) {
            self.held = Some(report);
            return None;
        }
        self.timers.drop_error();
        (!is_silent).then_some(report)
    }

    /// Tells whether they changed.
    fn reload_settings(&mut self) -> bool {
        let flags = Overrides { file: self.builder.settings().file.clone(), ..self.flags.clone() };
        match Settings::resolve(&flags) {
            Ok(settings) if self.broken_settings.take().is_none() && settings == *self.builder.settings() => false,
            Ok(settings) => {
                self.builder.reconfigure(settings);
                true
            }
            Err(fault) => self.broken_settings.replace(fault) != self.broken_settings,
        }
    }
}

fn aftermath(report: &Report) -> Aftermath {
    Aftermath {
        sources_changed: !report.changed_sources.is_empty(),
        awaits_sources: report.deferred,
        awaits_outputs: report.awaits_outputs,
        awaits_git: report.awaits_git,
        was_refused: report.diagnostics.iter().any(|diagnostic| diagnostic.code == Code::Io),
    }
}
