//! The glass as text. A Braille character holds 2x4 pixels, so 128x64 takes 64 columns and 16 rows.

use crate::Glass;

/// The bit of a Braille character for each dot, by row and column.
const DOTS: [[u32; 2]; 4] = [[0x01, 0x08], [0x02, 0x10], [0x04, 0x20], [0x40, 0x80]];

impl Glass {
    /// Lines of Braille characters, in a box.
    pub fn braille(&self) -> Vec<String> {
        let character = |column: u32, row: u32| {
            let is_lit = |&dot: &u32| self.pixels.get(2 * column + dot % 2, 4 * row + dot / 2);
            let dots: u32 =
                (0..8).filter(is_lit).map(|dot| DOTS[dot as usize / 2][dot as usize % 2]).sum();
            char::from_u32(0x2800 + dots).expect("all 256 Braille patterns are characters")
        };
        let rows = (0..self.height / 4).map(|row| {
            format!("│{}│", (0..64).map(|column| character(column, row)).collect::<String>())
        });
        let edge = "─".repeat(64);
        [format!("┌{edge}┐")].into_iter().chain(rows).chain([format!("└{edge}┘")]).collect()
    }
}

#[cfg(test)]
mod tests {
    use lifelet_core::{Grid, Orientation, catalogue};

    use super::*;

    #[test]
    fn a_glider_is_two_characters_and_the_panel_fits_80x24() {
        let mut glass = Glass { pixels: Grid::new(), height: 64, contrast: 0 };
        glass.pixels.paste(&catalogue::GLIDER.cells(), 0, 1, Orientation::default());
        let lines = glass.braille();
        assert!(lines[1].starts_with("│⣐⡄⠀"), "{}", lines[1]);
        assert!(lines.len() == 18 && lines.iter().all(|line| line.chars().count() == 66));
    }
}
