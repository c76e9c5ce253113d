//! Watch mode: a short loop around the ordinary build. Knows nothing of the mapping.

mod events;

use std::path::PathBuf;
use std::sync::mpsc::{self, RecvTimeoutError};
use std::time::{Duration, Instant};

pub use events::Stopper;
use events::{Area, Events, Signal};

use crate::diagnostic::{Diagnostic, Result};
use crate::disk;
use crate::schedule::{Builder, Mode, Progress, Report, Scope};
use crate::settings::{Overrides, Settings};

/// Lets the few events of one save arrive together.
const SAVE_QUIET: Duration = Duration::from_millis(1);
/// However busy the sources are, a build starts this soon after the first event.
const LONGEST_WAIT: Duration = Duration::from_millis(200);
/// Creator and git move a file and its meta in several steps, which are not to be undone half way.
const OUTPUT_QUIET: Duration = Duration::from_millis(250);
/// A file caught half written is usually whole by then, so its error is never shown.
const ERROR_GRACE: Duration = Duration::from_millis(150);
/// An export is over once no source has changed for this long. Only then is anything deleted.
const EXPORT_QUIET: Duration = Duration::from_millis(2500);
/// Nothing is built while git holds its lock, as it does all through a checkout. One this old is stale.
const GIT_PATIENCE: Duration = Duration::from_secs(60);
const GIT_PAUSE: Duration = Duration::from_millis(25);

pub struct Watch {
    flags: Overrides,
    builder: Builder,
    /// The time between looks, where events cannot be had.
    poll: Option<Duration>,
    events: Events,
    /// Of the repositories that the games and the Cocos project lie in.
    git_locks: Vec<PathBuf>,
    signals: mpsc::Receiver<Signal>,
    /// Why the settings cannot be read. Nothing is built until they can.
    broken_settings: Option<Diagnostic>,
}

/// What is waiting, and until when.
#[derive(Default)]
struct Pending {
    sources: [bool; 4],
    build_at: Option<Instant>,
    first_event: Option<Instant>,
    outputs_at: Option<Instant>,
    settle_at: Option<Instant>,
    last_change: Option<Instant>,
    unshown: Option<(Instant, Report)>,
}

impl Watch {
    pub fn new(flags: Overrides, settings: Settings, poll: Option<Duration>) -> Result<Watch> {
        let (sender, signals) = mpsc::channel();
        let mut events = Events::new(sender, poll.is_none())?;
        events.follow(&settings)?;
        let git_locks = settings
            .games
            .iter()
            .map(|game| &game.source)
            .chain([&settings.out])
            .filter_map(|path| disk::git_lock(path))
            .collect();
        Ok(Watch { flags, git_locks, builder: Builder::new(settings), poll, events, signals, broken_settings: None })
    }

    pub fn stopper(&self) -> Stopper {
        self.events.stopper()
    }

    /// Calls `show` after each build, with its report if it is the first or has news, until it is stopped.
    pub fn run(mut self, mode: &Mode, progress: &dyn Progress, mut show: impl FnMut(&mut Builder, Option<&Report>)) {
        let first = self.builder.build_within(mode, Scope::EVERYTHING, progress);
        show(&mut self.builder, Some(&first));
        let (mut shown, mut pending) = (first.diagnostics, Pending::default());
        // The output folder may not have existed before.
        let _ = self.events.follow(self.builder.settings());
        pending.outputs_at = Some(Instant::now());
        loop {
            if let Some(interval) = self.poll {
                pending.build_at.get_or_insert(Instant::now() + interval);
            }
            let unshown_at = pending.unshown.as_ref().map(|(at, _)| *at);
            let next =
                [pending.build_at, pending.outputs_at, pending.settle_at, unshown_at].into_iter().flatten().min();
            let now = Instant::now();
            let signal = match next {
                Some(next) if next <= now => self
                    .signals
                    .try_recv()
                    .ok()
                    .filter(|signal| *signal == Signal::Stop || now < next + LONGEST_WAIT)
                    .ok_or(RecvTimeoutError::Timeout),
                Some(next) => self.signals.recv_timeout(next - now),
                None => self.signals.recv().map_err(RecvTimeoutError::from),
            };
            match signal {
                Ok(Signal::Stop) | Err(RecvTimeoutError::Disconnected) => return,
                Ok(Signal::Changed(area)) => pending.note(area),
                Err(RecvTimeoutError::Timeout) => {
                    let report = if next == unshown_at {
                        pending.unshown.take().map(|(_, report)| report)
                    } else {
                        self.rebuild(&mut pending, &shown, progress)
                    };
                    show(&mut self.builder, report.as_ref());
                    if let Some(report) = report {
                        shown = report.diagnostics;
                    }
                }
            }
        }
    }

    /// Gives the report if it is to be shown now.
    fn rebuild(&mut self, pending: &mut Pending, shown: &[Diagnostic], progress: &dyn Progress) -> Option<Report> {
        let now = Instant::now();
        if self.git_locks.iter().any(|lock| disk::is_younger_than(lock, GIT_PATIENCE)) {
            let deadlines = [&mut pending.build_at, &mut pending.outputs_at, &mut pending.settle_at];
            deadlines.into_iter().flatten().for_each(|at| *at = (*at).max(now + GIT_PAUSE));
            return None;
        }
        let settling = pending.settle_at.take_if(|at| *at <= now).is_some();
        let outputs = pending.outputs_at.take_if(|at| *at <= now).is_some();
        (pending.build_at, pending.first_event) = (None, None);
        let everywhere = settling || self.poll.is_some();
        let reconfigured = self.reload_settings();
        let quiet = pending.last_change.is_none_or(|at| now >= at + EXPORT_QUIET);
        let scope = Scope {
            sources: pending.sources.map(|changed| changed || everywhere || reconfigured),
            outputs: outputs || everywhere || reconfigured,
            outputs_quiet: outputs,
            // Polling cannot know that a source has just changed before it looks.
            settled: quiet && (settling || self.poll.is_none()),
        };
        let mut report = match &self.broken_settings {
            Some(fault) => Report { diagnostics: vec![fault.clone()], ..Report::default() },
            None => self.builder.build_within(&Mode::Build, scope, progress),
        };
        if self.poll.is_some() && !report.changed_sources.is_empty() {
            pending.last_change = Some(now);
        }
        if report.awaits_outputs {
            pending.outputs_at.get_or_insert(now + OUTPUT_QUIET);
        }
        if report.deferred {
            let since = pending.last_change.filter(|_| !quiet).unwrap_or(now);
            pending.settle_at = Some(pending.settle_at.unwrap_or(now).max(since + EXPORT_QUIET));
            pending.last_change = Some(since);
        } else {
            (pending.sources, pending.settle_at) = Default::default();
        }
        if scope.outputs || scope.sources == [true; 4] {
            report.diagnostics.extend(self.events.follow(self.builder.settings()).err());
        }

        if let Some((_, earlier)) = pending.unshown.take() {
            report.changed_sources.extend(
                earlier
                    .changed_sources
                    .into_iter()
                    .filter(|path| !report.changed_sources.contains(path))
                    .collect::<Vec<_>>(),
            );
        }
        report.changed_sources.extend(
            self.builder.settings().file.iter().filter(|_| reconfigured).map(|file| file.display().to_string()),
        );
        let waits = (report.deferred || report.awaits_outputs) && report.changes.is_empty();
        if waits || report.changes.is_empty() && report.changed_sources.is_empty() && report.diagnostics == shown {
            return None;
        }
        let new_error =
            report.diagnostics.iter().any(|diagnostic| diagnostic.is_error() && !shown.contains(diagnostic));
        if new_error && report.changes.is_empty() && self.poll.is_none() {
            pending.unshown = Some((now + ERROR_GRACE, report));
            return None;
        }
        Some(report)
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

impl Pending {
    fn note(&mut self, area: Area) {
        let now = Instant::now();
        match area {
            Area::Outputs => return self.outputs_at = Some(now + OUTPUT_QUIET),
            Area::Source(folder) => self.sources[folder] = true,
            Area::Settings => {}
            Area::Everything => (self.sources, self.outputs_at) = ([true; 4], Some(now + OUTPUT_QUIET)),
        }
        self.build_at = Some((now + SAVE_QUIET).min(*self.first_event.get_or_insert(now) + LONGEST_WAIT));
        self.last_change = Some(now);
        self.settle_at = self.settle_at.map(|_| now + EXPORT_QUIET);
    }
}
