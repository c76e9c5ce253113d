//! The records of a game, other than its objects.

use serde::Serialize;
use std::collections::BTreeMap;

use super::scalar::{Expected, Record, Scalar, nonzero};

#[derive(Clone, Debug, Default, PartialEq, Serialize)]
pub struct Project {
    pub name: String,
    pub screen: [f64; 2],
    pub fps: f64,
    /// `TcpIP`, `TcpPort`, `Http` and `title`, which only scripts read.
    pub others: BTreeMap<String, String>,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize)]
pub struct Layer {
    pub id: u32,
    pub name: String,
    /// In drawing order.
    pub objects: Vec<u32>,
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Group {
    pub id: u32,
    pub objects: Vec<u32>,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize)]
pub struct Image {
    pub id: u32,
    pub file: String,
    sheet: [u32; 2],
    cell: [u32; 2],
    /// `w` and `h`: columns and rows in the 2017 editor, the cell's pixels in the later one.
    division: [u32; 2],
    cells: u32,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize)]
pub struct GameText {
    pub text: Option<String>,
    pub color: Option<[u8; 3]>,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize)]
pub struct Sound {
    pub id: u32,
    pub file: String,
}

impl Image {
    pub fn cell_count(&self) -> u32 {
        self.cells.max(1)
    }

    pub fn cell_size(&self) -> [u32; 2] {
        let is_grid =
            self.division[0].saturating_mul(self.division[1]) < self.cell_count().saturating_add(self.division[0]);
        [0, 1].map(|axis| match (self.cell[axis], self.division[axis]) {
            (0, 0) => self.sheet[axis],
            (0, count) if is_grid => self.sheet[axis] / count,
            (0, pixels) | (pixels, _) => pixels,
        })
    }

    pub fn columns(&self) -> u32 {
        let (sheet, cell, stated) = (self.sheet[0], self.cell_size()[0], self.division[0]);
        // The cell's width is rounded down, so more of them may fit than the sheet has columns.
        if sheet.checked_div(stated) == Some(cell) {
            return stated;
        }
        sheet.checked_div(cell).unwrap_or(1).max(1)
    }

    pub fn sheet_size(&self) -> [u32; 2] {
        [0, 1].map(|axis| self.sheet[axis].max(self.cell_size()[axis]))
    }
}

impl Record for Project {
    fn set(&mut self, field: &str, value: &Scalar) -> Result<(), Expected> {
        match field {
            "ProjectName" => self.name = value.text()?,
            "ScreenWidth" => self.screen[0] = value.number()?,
            "ScreenHeight" => self.screen[1] = value.number()?,
            "fps" => self.fps = value.number()?,
            "TcpIP" | "TcpPort" | "Http" | "title" if !value.is_blank() => {
                self.others.insert(field.into(), value.text()?);
            }
            _ => {}
        }
        Ok(())
    }

    fn id(&self, _: usize) -> Option<u32> {
        None
    }
}

impl Record for Layer {
    fn listed(&self) -> usize {
        self.objects.len()
    }

    fn set(&mut self, field: &str, value: &Scalar) -> Result<(), Expected> {
        match field {
            "LayerID" => self.id = value.whole()?,
            "LayerName" => self.name = value.text()?,
            "ObjectList" => self.objects = value.ids()?,
            _ => {}
        }
        Ok(())
    }

    fn id(&self, _: usize) -> Option<u32> {
        nonzero(self.id)
    }
}

impl Record for Group {
    fn listed(&self) -> usize {
        self.objects.len()
    }

    fn set(&mut self, field: &str, value: &Scalar) -> Result<(), Expected> {
        match field {
            "GroupID" => self.id = value.whole()?,
            "ObjectList" => self.objects = value.ids()?,
            _ => {}
        }
        Ok(())
    }

    fn id(&self, _: usize) -> Option<u32> {
        nonzero(self.id)
    }
}

impl Record for Image {
    fn set(&mut self, field: &str, value: &Scalar) -> Result<(), Expected> {
        match field {
            "id" => self.id = value.whole()?,
            "bmp" => self.file = value.text()?,
            "w_all" => self.sheet[0] = value.whole()?,
            "h_all" => self.sheet[1] = value.whole()?,
            "w1" => self.cell[0] = value.whole()?,
            "h1" => self.cell[1] = value.whole()?,
            "w" => self.division[0] = value.whole()?,
            "h" => self.division[1] = value.whole()?,
            // The saves give the grid, and no cell size.
            "columns" => (self.division[0], self.cell[0]) = (value.whole()?, 0),
            "rows" => (self.division[1], self.cell[1]) = (value.whole()?, 0),
            "frame_all" => self.cells = value.whole()?,
            _ => {}
        }
        Ok(())
    }

    fn id(&self, _: usize) -> Option<u32> {
        nonzero(self.id)
    }
}

impl Record for GameText {
    fn set(&mut self, field: &str, value: &Scalar) -> Result<(), Expected> {
        match field {
            "Text" => self.text = Some(value.text()?),
            "Color" => self.color = value.color()?,
            _ => {}
        }
        Ok(())
    }

    fn id(&self, index: usize) -> Option<u32> {
        self.text.as_ref().and(index.try_into().ok())
    }
}

impl Record for Sound {
    fn set(&mut self, field: &str, value: &Scalar) -> Result<(), Expected> {
        match field {
            "id" => self.id = value.whole()?,
            "file" => self.file = value.text()?,
            _ => {}
        }
        Ok(())
    }

    fn id(&self, _: usize) -> Option<u32> {
        nonzero(self.id)
    }
}
