//! `size`.

use anstyle::Style;

use super::Exit;
use super::args::ProjectArgs;
use super::print::{GOOD, Printer, STRONG};
use crate::Settings;
use crate::diagnostic::Result;
use crate::size::{self, ByteTally, Delivery, LoadStage, PictureSize, in_units};
use crate::text::counted;

#[derive(clap::Args)]
pub struct SizeArgs {
    #[command(flatten)]
    project: ProjectArgs,
    /// How many pictures each list shows; JSON has them all
    #[arg(long, value_name = "N", default_value_t = 10)]
    top: usize,
}

pub fn size(args: &SizeArgs, printer: &Printer) -> Result<Exit> {
    let summary = size::measure(&Settings::resolve(&args.project.overrides())?)?;
    printer.json("size", &summary);

    printer.line(STRONG, columns(["total", "pictures", "sounds", "scripts", "other"].map(String::from)), "");
    print_tally(summary.boot, "at boot", printer);
    for part in &summary.parts {
        let kind = match part.delivery {
            Delivery::Main => {
                print_tally(part.start, &format!("{}, which is part of that", part.name), printer);
                continue;
            }
            Delivery::Local => "local bundle",
            Delivery::Subpackage => "subpackage",
            Delivery::Remote => "remote bundle",
        };
        print_tally(part.start, &format!("{} ({kind}), to start", part.name), printer);
        print_tally(part.on_demand, &format!("{} ({kind}), on demand", part.name), printer);
    }

    let all: Vec<_> = summary.pictures.iter().collect();
    print_pictures("largest pictures", &all, args.top, printer);
    let unnamed: Vec<_> = summary.pictures.iter().filter(|picture| !picture.named).collect();
    print_pictures("pictures that nothing names, though a script may choose them", &unnamed, args.top, printer);

    printer.line(Style::new(), "", "");
    printer.line(GOOD, "first package:", format!("{}, without the engine", in_units(summary.first_package)));
    Ok(Exit::Success)
}

fn columns(cells: [String; 5]) -> String {
    cells.map(|cell| format!("{cell:>10}")).concat()
}

fn print_tally(tally: ByteTally, what: &str, printer: &Printer) {
    let cells = [tally.total, tally.pictures, tally.sounds, tally.scripts, tally.other].map(in_units);
    printer.line(Style::new(), columns(cells), format!(" {what}"));
}

fn print_pictures(title: &str, pictures: &[&PictureSize], top: usize, printer: &Printer) {
    if pictures.is_empty() {
        return;
    }
    let bytes = pictures.iter().map(|picture| picture.bytes).sum();
    printer.line(Style::new(), "", "");
    printer.line(STRONG, format!("{title}:"), format!("{} in {}", in_units(bytes), counted(pictures.len(), "picture")));
    for picture in pictures.iter().take(top) {
        let stage = match picture.stage {
            LoadStage::Boot => "at boot",
            LoadStage::Start => "to start",
            LoadStage::OnDemand => "on demand",
        };
        let image = picture.image.map_or(String::new(), |id| format!(" (image {id})"));
        printer.line(
            Style::new(),
            format!("{:>10}  {stage:<10}", in_units(picture.bytes)),
            format!("{}{image}", picture.path),
        );
    }
}
