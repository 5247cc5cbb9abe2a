//! A pseudo-terminal on the board's UART, which other programs open as they would a serial port.

use std::ffi::OsString;
use std::fs::File;
use std::io::{Read, Write};
use std::os::unix::ffi::OsStringExt;
use std::path::{Path, PathBuf};

use anyhow::Result;
use rustix::fs::{OFlags, fcntl_setfl};
use rustix::pty::{OpenptFlags, grantpt, openpt, ptsname, unlockpt};
use rustix::termios::{OptionalActions, tcgetattr, tcsetattr};

use crate::Pico;

/// A pseudo-terminal that stands for a serial adapter.
pub struct Terminal {
    master: File,
    path: PathBuf,
}

impl Terminal {
    /// With no echo and no line editing.
    pub fn open() -> Result<Self> {
        let master = openpt(OpenptFlags::RDWR | OpenptFlags::NOCTTY)?;
        grantpt(&master).and_then(|()| unlockpt(&master))?;
        rustix::io::fcntl_setfd(&master, rustix::io::FdFlags::CLOEXEC)?;
        fcntl_setfl(&master, OFlags::NONBLOCK)?;
        let mut modes = tcgetattr(&master)?;
        modes.make_raw();
        tcsetattr(&master, OptionalActions::Now, &modes)?;
        let path = OsString::from_vec(ptsname(&master, Vec::new())?.into_bytes()).into();
        Ok(Self { master: master.into(), path })
    }

    /// What to open.
    pub fn path(&self) -> &Path {
        &self.path
    }

    /// Passes on what each end has said since the last call. What nobody reads is lost in the end.
    pub fn relay(&mut self, pico: &mut Pico) {
        let mut chunk = [0; 2048];
        if pico.unheard() < chunk.len() {
            let count = self.master.read(&mut chunk).unwrap_or(0);
            pico.tell(&chunk[..count]);
        }
        self.master.write_all(&pico.listen()).ok();
    }
}
