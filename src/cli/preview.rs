//! `render`, `report`, and the serving half of `watch --serve`.

use std::path::{Path, PathBuf};
use std::time::Instant;

use clap::ValueHint;
use serde::Serialize;

use super::args::Project;
use super::print::{GOOD, Printer, duration};
use super::{Exit, builder, wrong_call};
use crate::convert::layer;
use crate::diagnostic::{Code, Diagnostic, Result};
use crate::preview::{self as report, Content, Inactive, Server, Site};
use crate::schedule::GameView;
use crate::text::{counted, some_of};
use crate::{Builder, Mode, Report, disk};

#[derive(clap::Args)]
#[command(group = clap::ArgGroup::new("picture").required(true).multiple(true))]
pub struct Render {
    /// An id, layer:8, or a name
    layer: String,
    /// Write a PNG
    #[arg(long, group = "picture", value_name = "FILE", value_hint = ValueHint::FilePath)]
    png: Option<PathBuf>,
    /// Write an SVG, with its images inside
    #[arg(long, group = "picture", value_name = "FILE", value_hint = ValueHint::FilePath)]
    svg: Option<PathBuf>,
    /// Draw hidden objects too
    #[arg(long)]
    hidden: bool,
    /// Which game, where the settings have several
    #[arg(long, value_name = "NAME")]
    game: Option<String>,
    #[command(flatten)]
    project: Project,
}

#[derive(clap::Args)]
pub struct Page {
    /// The folder to write it to
    #[arg(long, value_name = "DIR", value_hint = ValueHint::DirPath)]
    html: PathBuf,
    #[command(flatten)]
    project: Project,
}

pub fn render(args: &Render, printer: &Printer) -> Result<Exit> {
    #[derive(Serialize)]
    struct Line<'a> {
        layer: u32,
        prefab: &'a str,
        file: &'a str,
        width: f64,
        height: f64,
    }
    let inactive = if args.hidden { Inactive::Drawn } else { Inactive::LeftOut };
    let found = builder(&args.project.overrides())?.view(|game| {
        let layers = if args.game.as_ref().is_none_or(|name| name == game.name()) {
            layers_called(&args.layer, game)
        } else {
            Vec::new()
        };
        layers
            .into_iter()
            .map(|id| (game.name().to_owned(), id, report::picture(game, id, inactive)))
            .collect::<Vec<_>>()
    })?;
    let (layer, picture) = match <[_; 1]>::try_from(found.into_iter().flatten().collect::<Vec<_>>()) {
        Ok([(_, layer, picture)]) => (layer, picture?),
        Err(none) if none.is_empty() => return Err(wrong_call(format!("there is no layer \"{}\"", args.layer))),
        Err(several) => {
            let choices = some_of(several.iter().map(|(game, id, _)| format!("layer:{id} of {game}")));
            return Err(wrong_call(format!("\"{}\" may be {choices}; give an id, or --game", args.layer)));
        }
    };
    let missing = picture.missing.iter().map(|uuid| {
        let message = format!("the asset {uuid} is missing or unreadable, so the picture lacks it");
        Diagnostic::new(Code::MissingFile, message).in_file(&picture.prefab).in_layer(layer)
    });
    printer.diagnostics(&missing.collect::<Vec<_>>());
    let save = |path: &Path, bytes: &[u8]| {
        let (file, [width, height]) = (&path.display().to_string(), picture.size);
        disk::write_file(path, bytes).map_err(|error| Diagnostic::io("write it", file, &error))?;
        printer.line(GOOD, "rendered:", format!("{} as {file}, {width} x {height}", picture.prefab));
        printer.json("picture", &Line { layer, prefab: &picture.prefab, file, width, height });
        Ok(())
    };
    if let Some(path) = &args.svg {
        save(path, picture.svg.as_bytes())?;
    }
    if let Some(path) = &args.png {
        save(path, &report::png(&picture.svg).map_err(|cause| Diagnostic::new(Code::Limit, cause).in_layer(layer))?)?;
    }
    Ok(Exit::Success)
}

/// An id wins over a name that is a number.
fn layers_called(given: &str, game: &GameView) -> Vec<u32> {
    let layers: Vec<_> = game.graph.views().into_iter().flatten().map(|view| &view.layer).collect();
    let id = given.strip_prefix("layer:").unwrap_or(given).parse().ok();
    if let Some(id) = id.filter(|&id| layers.iter().any(|layer| layer.id == id)) {
        return vec![id];
    }
    let named = |name: &str| name.trim().eq_ignore_ascii_case(given);
    layers.iter().filter(|layer| named(&layer.name) || named(&layer::stem(layer))).map(|layer| layer.id).collect()
}

pub fn report(args: &Page, printer: &Printer) -> Result<Exit> {
    #[derive(Serialize)]
    struct Line<'a> {
        page: &'a str,
        layers: usize,
        written: usize,
        stale: usize,
        problems: usize,
    }
    let (started, builder, mut site) = (Instant::now(), builder(&args.project.overrides())?, Site::default());
    let check = builder.build(&Mode::Check);
    site.refresh(builder)?;
    let (stale, problems) = (check.changes.len(), check.diagnostics.len());
    let written = disk::publish(&args.html, &site.files(&check.diagnostics, stale, false), Content::bytes)?;
    if stale > 0 {
        printer.note(&format!("a build would change {}; the report shows them as they are", counted(stale, "file")));
    }
    let (page, layers) = (&args.html.join("index.html").display().to_string(), site.drawn);
    let counts = [counted(layers, "layer"), counted(problems, "problem")].join(", ");
    printer.line(GOOD, "reported:", format!("{page}, {counts} in {}", duration(started.elapsed())));
    printer.json("report", &Line { page, layers, written, stale, problems });
    Ok(Exit::Success)
}

/// The page that follows a watch.
pub struct Preview {
    server: Server,
    site: Site,
    diagnostics: Vec<Diagnostic>,
    is_announced: bool,
}

impl Preview {
    pub fn new(port: u16) -> Result<Preview> {
        let refusal = |error| wrong_call(format!("cannot serve on port {port}: {error}; `--serve 0` takes a free one"));
        let server = Server::bind(port).map_err(refusal)?;
        Ok(Preview { server, site: Site::default(), diagnostics: Vec::new(), is_announced: false })
    }

    /// Without a report, the last build had no news, though a hand edit may have set it off.
    pub fn update(&mut self, builder: &mut Builder, report: Option<&Report>, printer: &Printer) {
        #[derive(Serialize)]
        struct Line<'a> {
            url: &'a str,
            layers_drawn: usize,
            milliseconds: f64,
        }
        let started = Instant::now();
        if let Some(report) = report {
            self.diagnostics.clone_from(&report.diagnostics);
        }
        // The build reports what cannot be read, and the last good pictures stay under its errors.
        let _ = self.site.refresh(builder);
        if self.server.publish(self.site.files(&self.diagnostics, 0, true)) {
            let (url, milliseconds) = (&self.server.url, started.elapsed().as_micros() as f64 / 1000.0);
            printer.json("preview", &Line { url, layers_drawn: self.site.drawn, milliseconds });
            if !std::mem::replace(&mut self.is_announced, true) {
                printer.line(GOOD, "serving:", url);
            }
        }
    }
}
