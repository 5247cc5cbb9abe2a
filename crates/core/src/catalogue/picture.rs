//! Turning a picture into a grid's words at compile time, so that only the bits reach flash.

use crate::GridSize;

pub(super) const fn size(rows: &[&str]) -> GridSize {
    match GridSize::new(rows[0].len() as u32, rows.len() as u32) {
        Ok(size) => size,
        Err(_) => panic!("an empty picture"),
    }
}

/// A word for each column of a picture, which has at most 32 rows and `#` for a live cell.
pub(super) const fn columns<const WIDTH: usize>(rows: &[&str]) -> [u32; WIDTH] {
    let mut columns = [0; WIDTH];
    let mut cell = 0;
    while cell < WIDTH * rows.len() {
        let (x, y) = (cell % WIDTH, cell / WIDTH);
        assert!(rows[y].len() == WIDTH, "a ragged or tall picture");
        columns[x] |= ((rows[y].as_bytes()[x] == b'#') as u32) << y;
        cell += 1;
    }
    columns
}
