//! The `lifelet` command: arguments in, text or JSON out.

mod count;
mod oled;
mod patterns;
mod run;
mod source;

use std::io::{self, Write};
use std::process::ExitCode;

use clap::{Parser, Subcommand};
use lifelet_formats::printable;

/// Conway's Game of Life, on a small OLED and on the desk beside it.
///
/// With no command, it shows the OLED.
#[derive(Parser)]
#[command(
    version,
    after_help = "Examples:
  lifelet
  lifelet oled gosper-gun --edges absorb
  lifelet run acorn --grid 128x64 -g 1000"
)]
struct Arguments {
    #[command(subcommand)]
    command: Option<Command>,
    /// Print one JSON object
    #[arg(long, global = true)]
    json: bool,
}

#[derive(Subcommand)]
enum Command {
    Oled(oled::Arguments),
    Run(run::Arguments),
    /// List the built-in patterns
    #[command(after_help = "Example:\n  lifelet patterns --json")]
    Patterns,
}

fn main() -> ExitCode {
    let Arguments { command, json } = Arguments::parse();
    let output = match command.unwrap_or_else(|| Command::Oled(oled::Arguments::default())) {
        Command::Oled(arguments) => oled::main(&arguments, json),
        Command::Run(arguments) => run::main(&arguments, json),
        Command::Patterns => Ok(patterns::main(json)),
    };
    let written = output.and_then(|text| {
        match io::stdout().write_all(text.as_bytes()).and_then(|()| io::stdout().flush()) {
            // Whoever was reading has seen enough.
            Err(error) if error.kind() == io::ErrorKind::BrokenPipe => Ok(()),
            result => result.map_err(|error| anyhow::anyhow!("cannot write the output: {error}")),
        }
    });
    match written {
        Ok(()) => ExitCode::SUCCESS,
        Err(error) => {
            say(&format!("{error:#}"));
            ExitCode::FAILURE
        }
    }
}

/// One line on standard error.
fn say(message: &str) {
    writeln!(io::stderr(), "lifelet: {}", printable(message)).ok();
}
