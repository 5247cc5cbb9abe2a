//! A display of our own under Xvfb, worked with xdotool and read back with xwd.

use std::io::{BufRead, BufReader};
use std::process::{Child, Command, Stdio};

use crate::patience::eventually;

pub struct Process(pub Child);

impl Drop for Process {
    fn drop(&mut self) {
        self.0.kill().ok();
        self.0.wait().ok();
    }
}

pub struct Desktop {
    display: String,
    _server: Process,
}

/// A window's pixels, as red, green and blue.
pub type Rows = Vec<Vec<[u8; 3]>>;

impl Desktop {
    pub fn start() -> Self {
        Self::with_screen("1400x900")
    }

    pub fn with_screen(size: &str) -> Self {
        let screen = format!("{size}x24");
        let arguments =
            ["-displayfd", "1", "-screen", "0", &screen, "-nolisten", "tcp", "-noreset"];
        let mut server =
            Process(Command::new("Xvfb").args(arguments).stdout(Stdio::piped()).spawn().unwrap());
        let number =
            BufReader::new(server.0.stdout.take().unwrap()).lines().next().unwrap().unwrap();
        Self { display: format!(":{number}"), _server: server }
    }

    pub fn command(&self, program: &str, arguments: &str) -> Command {
        let mut command = Command::new(program);
        command
            .args(arguments.split(' '))
            .env("DISPLAY", &self.display)
            .env_remove("WAYLAND_DISPLAY");
        command
    }

    pub fn xdotool(&self, arguments: &str) -> String {
        String::from_utf8(self.command("xdotool", arguments).output().unwrap().stdout)
            .unwrap()
            .trim()
            .into()
    }

    /// Waits for Lifelet's window, gives it the keys, and returns its number.
    pub fn window(&self) -> String {
        let search = || self.xdotool("search --onlyvisible --name Lifelet");
        let window = eventually("a window", || Some(search()).filter(|id| !id.is_empty()));
        self.xdotool(&format!("windowfocus --sync {window}"));
        window
    }

    pub fn dump(&self, window: &str) -> Option<Rows> {
        let dump = self.command("xwd", &format!("-silent -id {window}")).output().unwrap().stdout;
        let field = |index: usize| {
            dump.as_chunks().0.get(index).map(|bytes| u32::from_be_bytes(*bytes) as usize)
        };
        let start = field(0)? + 12 * field(19)?;
        let width = field(4)?;
        let stride = field(12)?;
        let pixels =
            |row: &[u8]| row.chunks(4).take(width).map(|bgr| [bgr[2], bgr[1], bgr[0]]).collect();
        Some(dump[start..].chunks(stride).map(pixels).collect())
    }
}
