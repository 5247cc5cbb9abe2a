//! The desktop's clipboard, which any of the board's threads may use.

use std::sync::{Arc, Mutex, PoisonError};

use anyhow::{Result, anyhow};

/// It connects at its first use and stays connected, since on X11 what was copied lasts only that long.
#[derive(Clone, Default)]
pub struct Clipboard(Arc<Mutex<Option<arboard::Clipboard>>>);

impl Clipboard {
    pub fn paste(&self) -> Result<String> {
        match self.with_connection(arboard::Clipboard::get_text)? {
            Err(arboard::Error::ContentNotAvailable) => Err(anyhow!("the clipboard has no text")),
            text => Ok(text?),
        }
    }

    pub fn copy(&self, text: String) -> Result<()> {
        Ok(self.with_connection(|clipboard| clipboard.set_text(text))??)
    }

    fn with_connection<T>(&self, work: impl FnOnce(&mut arboard::Clipboard) -> T) -> Result<T> {
        let mut kept = self.0.lock().unwrap_or_else(PoisonError::into_inner);
        let connection = kept.take().map_or_else(arboard::Clipboard::new, Ok);
        let connection =
            connection.map_err(|error| anyhow!("the clipboard cannot be reached: {error}"))?;
        Ok(work(kept.insert(connection)))
    }
}
