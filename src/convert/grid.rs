//! Where the cells of a sheet lie, in the source and on a padded page.

use std::collections::BTreeSet;

use serde::Serialize;

use super::{Frame, Use};
use crate::gameabc::Image;

#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
pub struct Grid {
    pub image: u32,
    pub cell: [u32; 2],
    pub columns: u32,
    pub count: u32,
}

impl Grid {
    /// Pixels of repeated edge around each cell of a page.
    pub const MARGIN: u32 = 2;

    pub fn of(image: &Image) -> Grid {
        let count = image.cell_count();
        Grid { image: image.id, cell: image.cell_size(), columns: image.columns().min(count), count }
    }

    pub fn frame(&self, cell: u32) -> Frame {
        Frame { image: self.image, cell, insets: None, of_sheet: self.count > 1 }
    }

    pub fn frames(&self) -> impl Iterator<Item = Frame> {
        (0..self.count).map(|cell| self.frame(cell))
    }

    /// The cell that a legacy frame number shows.
    pub fn cell_of(&self, frame: i64, first_frame: u32) -> u32 {
        ((frame - i64::from(first_frame)).max(0) % i64::from(self.count)) as u32
    }

    /// As far as a character can reach: `~` is frame 39.
    pub fn for_digits(self) -> Grid {
        let count = self.count.min(39);
        Grid { count, columns: self.columns.min(count), ..self }
    }

    /// The characters of a digit font, each with the cell that the engine draws for it.
    pub fn glyphs(&self) -> impl Iterator<Item = (char, u32)> {
        (b' '..=b'~').map(|code| {
            let frame = i64::from(code) - if code <= 60 { 47 } else { 87 };
            (code.into(), self.cell_of(frame, 1))
        })
    }

    fn extent(&self, margin: u32) -> [u32; 2] {
        let cells = [self.columns, self.count.div_ceil(self.columns)];
        [0, 1].map(|axis| cells[axis].saturating_mul(self.cell[axis].saturating_add(2 * margin)))
    }

    fn corner(&self, cell: u32, margin: u32) -> [u32; 2] {
        let slot = [cell % self.columns, cell / self.columns];
        [0, 1].map(|axis| slot[axis] * (self.cell[axis] + 2 * margin) + margin)
    }

    pub fn source_size(&self) -> [u32; 2] {
        self.extent(0)
    }

    pub fn source_corner(&self, cell: u32) -> [u32; 2] {
        self.corner(cell, 0)
    }

    pub fn page_size(&self) -> [u32; 2] {
        self.extent(Self::MARGIN)
    }

    pub fn page_corner(&self, cell: u32) -> [u32; 2] {
        self.corner(cell, Self::MARGIN)
    }
}

/// Every cell, then the first cell again for each set of insets.
pub fn frames(grid: &Grid, uses: Option<&BTreeSet<Use>>) -> Vec<Frame> {
    let sliced = uses.into_iter().flatten().filter_map(|purpose| match *purpose {
        Use::NineSlice(insets) => Some(Frame { insets: Some(insets), ..grid.frame(0) }),
        _ => None,
    });
    grid.frames().chain(sliced).collect()
}
