//! What must hold for any bytes at all.

use lifelet_core::GridSize;
use lifelet_formats::{Collection, Document, Format, ReadError};

const MEMORY: usize = 16 << 20;

pub fn read(bytes: &[u8]) -> Result<Document, ReadError> {
    Document::read(bytes, MEMORY)
}

/// Every pattern among them is read or refused, and they come in the order of their lines.
pub fn check_collection(bytes: &[u8]) {
    let Ok(collection) = Collection::read(bytes, MEMORY) else {
        return assert!(read(bytes).is_err());
    };
    let lines: Vec<usize> = collection.documents().map(|(line, _)| line).collect();
    assert!(!lines.is_empty() && lines.is_sorted());
}

/// They are refused in printable words, or they give a pattern that survives being written.
pub fn check(bytes: &[u8]) {
    let file = match read(bytes) {
        Ok(file) => file,
        Err(error) => {
            let shown =
                error.to_string() + &error.excerpt().map_or(String::new(), |lines| lines.concat());
            return assert!(!shown.contains(char::is_control), "{shown:?}");
        }
    };
    let size = GridSize::of::<40, 30>();
    if let Ok(placed) = file.place(size) {
        assert_eq!(file.pattern.population(), placed.to_grid(size).unwrap().population().into());
    }
    // The other formats take time in proportion to the cells.
    let is_small = file.pattern.population() < 10_000_u32.into();
    for format in &[Format::Macrocell, Format::Rle, Format::Life106][..if is_small { 3 } else { 1 }]
    {
        let mut text = Vec::new();
        if file.write(*format, &mut text, MEMORY).is_ok() {
            let again = Document::read(&text, usize::MAX).unwrap();
            assert_eq!(
                (&again.pattern, again.rule, again.grid),
                (&file.pattern, file.rule, file.grid)
            );
            assert!(*format == Format::Life106 || again.generation == file.generation);
        }
    }
}
