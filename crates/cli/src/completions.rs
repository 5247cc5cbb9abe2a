//! `lifelet completions`

use clap::{Args, Command};
use clap_complete::{Shell, generate};

/// Print a script that makes a shell complete commands and flags
#[derive(Args)]
#[command(after_help = "Examples:
  lifelet completions bash > ~/.local/share/bash-completion/completions/lifelet
  lifelet completions fish > ~/.config/fish/completions/lifelet.fish
  lifelet completions zsh > ~/.zfunc/_lifelet

The folder must exist. For zsh it must be in fpath.")]
pub struct Arguments {
    /// The shell that will read it
    shell: Shell,
}

pub fn main(arguments: &Arguments, mut command: Command) -> String {
    let mut script = Vec::new();
    generate(arguments.shell, &mut command, "lifelet", &mut script);
    String::from_utf8_lossy(&script).into()
}
