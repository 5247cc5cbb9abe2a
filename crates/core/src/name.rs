//! Compares the names of patterns and rules as people type them.

/// Whether two names are the same, apart from ASCII case, spaces and the punctuation `-_&'`.
pub(crate) fn same_name(a: &str, b: &str) -> bool {
    fn letters(name: &str) -> impl Iterator<Item = u8> {
        name.bytes().filter(|byte| !b" -_&'".contains(byte)).map(|byte| byte.to_ascii_lowercase())
    }
    letters(a).eq(letters(b))
}
