//! Putting a pattern on a fixed grid, where Golly would.

use lifelet_core::GridSize;
use lifelet_plane::{BigInt, BigUint, BoundingBox, Pattern, top_left};

use crate::{Cause, Document, ReadError};

/// Whether `bounds` lies within the box that starts at (`x`, `y`).
fn is_inside(bounds: &BoundingBox, (x, y): (i64, i64), (width, height): (u32, u32)) -> bool {
    let fits = |start: &BigInt, length: &BigUint, from: i64, room: u32| {
        *start >= from.into()
            && start + BigInt::from(length.clone()) <= (from + i64::from(room)).into()
    };
    fits(&bounds.x, &bounds.width, x, width) && fits(&bounds.y, &bounds.height, y, height)
}

impl Document {
    /// The cells, moved onto a grid of `size` that is placed as [`top_left`] says.
    ///
    /// If the file gives a position, the cells stay there. Otherwise the box that the file states,
    /// such as RLE's `x = 3, y = 1`, is centred. If either would leave cells off the grid, their
    /// true bounding box is centred instead.
    ///
    /// ```
    /// use lifelet_core::GridSize;
    /// use lifelet_formats::Document;
    ///
    /// let size = GridSize::of::<5, 3>();
    /// let blinker = Document::read(b"x = 3, y = 1\n3o!", usize::MAX)?;
    /// assert_eq!(blinker.place(size)?.to_grid(size)?.to_string(), ".....\n.###.\n.....\n");
    /// # Ok::<(), lifelet_formats::ReadError>(())
    /// ```
    ///
    /// # Errors
    ///
    /// [`Cause::DoesNotFit`] if the pattern is wider or taller than the grid.
    pub fn place(&self, size: GridSize) -> Result<Pattern, ReadError> {
        match self.pattern.bounding_box() {
            Some(BoundingBox { width, height, .. })
                if width > size.width().into() || height > size.height().into() =>
            {
                Err(Cause::DoesNotFit { width, height, grid: size }.into())
            }
            _ => Ok(self.place_overhanging(size)),
        }
    }

    /// As [`Self::place`], but a pattern that is too large hangs over the edges.
    pub fn place_overhanging(&self, size: GridSize) -> Pattern {
        let Some(bounds) = self.pattern.bounding_box() else { return Pattern::default() };
        let (left, top) = top_left(size);
        let stated = match self.frame {
            None => Some((0, 0)),
            Some(frame) => is_inside(&bounds, (0, 0), frame)
                .then(|| (i64::from(frame.0 / 2), i64::from(frame.1 / 2))),
        };
        match stated
            .filter(|(x, y)| is_inside(&bounds, (left + x, top + y), (size.width(), size.height())))
        {
            Some((x, y)) => self.pattern.shifted(-x, -y),
            None => self.pattern.shifted(
                -bounds.x - BigInt::from(bounds.width / 2_u8),
                -bounds.y - BigInt::from(bounds.height / 2_u8),
            ),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const GRID: GridSize = GridSize::of::<6, 2>();

    fn read(text: &str) -> Document {
        Document::read(text.as_bytes(), usize::MAX).unwrap()
    }

    fn placed(text: &str) -> String {
        read(text).place_overhanging(GRID).to_grid(GRID).unwrap().to_string()
    }

    #[test]
    fn a_pattern_goes_where_it_says_if_it_can() {
        assert_eq!(placed("2o!"), "......\n..##..\n");
        assert_eq!(placed("x = 4, y = 2\n2o!"), ".##...\n......\n");
        assert_eq!(placed("OO..\n....\n"), ".##...\n......\n");
        assert_eq!(placed("#CXRLE Pos=1,-1\nx = 2, y = 1\n2o!"), "....##\n......\n");
        assert_eq!(placed("#Life 1.06\n-3 0"), "......\n#.....\n");
        for misplaced in
            ["#CXRLE Pos=2,0\n2o!", "x = 0, y = 0\n2o!", "x = 2000000000, y = 2000000000\n9$9b2o!"]
        {
            assert_eq!(placed(misplaced), "......\n..##..\n", "{misplaced}");
        }
    }

    #[test]
    fn a_pattern_that_is_too_large_is_refused_or_clipped() {
        let error = read("16000000o!").place(GRID).unwrap_err();
        assert_eq!(error.to_string(), "the pattern is 16000000x1, which does not fit the 6x2 grid");
        assert_eq!(placed("16000000o!"), "......\n######\n");
    }
}
