//! All that the keys and the buttons can ask for. The keys follow Golly and LifeViewer.

use lifelet_simulator::{Key, Modifiers};

/// What dragging with the main button does.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Tool {
    Draw,
    Select,
    Pan,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Turn {
    LeftToRight,
    TopToBottom,
    Clockwise,
    Anticlockwise,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Command {
    RunOrPause,
    Step,
    Stride,
    StepBack,
    Reset,
    GoTo,
    Faster(isize),
    Fate,
    Rule,
    Grid,
    Closer(i32),
    Look(i32, i32),
    Fit,
    Centre,
    Follow,
    Theme,
    Lines,
    Use(Tool),
    SelectAll,
    Turn(Turn),
    Erase,
    Soup,
    Cancel,
    Undo,
    Redo,
    Copy,
    Cut,
    Paste,
    Catalogue,
    Clear,
    Open,
    Save,
    SaveAs,
    Send,
    Keys,
    Quit,
}

/// A command, its keys with the usual one first, and what it does. With no words it is not listed.
pub type Binding = (Command, &'static [&'static str], &'static str);

pub static GROUPS: [(&str, &[Binding]); 4] = {
    use Command::*;
    [
        (
            "Time",
            &[
                (RunOrPause, &["Enter"], "Run or pause"),
                (Step, &["Space"], "Step one generation"),
                (Stride, &["Tab"], "Step a frame's worth"),
                (StepBack, &["B", "Backspace"], "Step back"),
                (Reset, &["R", "Ctrl+R"], "Back to the start"),
                (GoTo, &["G"], "Go to a generation"),
                (Faster(1), &["+", "="], "Faster"),
                (Faster(-1), &["-", "_"], "Slower"),
                (Fate, &["I"], "What becomes of it?"),
                (Rule, &["U"], "Choose the rule"),
                (Grid, &["W"], "Plane or fixed grid"),
            ],
        ),
        (
            "View",
            &[
                (Closer(1), &["]"], "Zoom in"),
                (Closer(-1), &["["], "Zoom out"),
                (Look(-1, 0), &["Left"], ""),
                (Look(1, 0), &["Right"], ""),
                (Look(0, -1), &["Up"], ""),
                (Look(0, 1), &["Down"], ""),
                (Fit, &["F"], "Fit the pattern"),
                (Centre, &["M"], "Put it in the middle"),
                (Follow, &["T"], "Follow it"),
                (Theme, &["C"], "Next colour theme"),
                (Lines, &["L"], "Grid lines"),
                (Keys, &["H", "?", "F1"], "Show the keys"),
            ],
        ),
        (
            "Edit",
            &[
                (Use(Tool::Draw), &["1"], "Draw and erase"),
                (Use(Tool::Select), &["2"], "Select and move"),
                (Use(Tool::Pan), &["3"], "Pan"),
                (SelectAll, &["Ctrl+A"], "Select all"),
                (Turn(self::Turn::LeftToRight), &["X"], "Flip left to right"),
                (Turn(self::Turn::TopToBottom), &["Y"], "Flip top to bottom"),
                (Turn(self::Turn::Clockwise), &[">", "."], "Turn clockwise"),
                (Turn(self::Turn::Anticlockwise), &["<", ","], "Turn anticlockwise"),
                (Erase, &["Delete"], "Clear the selection"),
                (Soup, &["S", "Ctrl+5"], "Fill at random"),
                (Cancel, &["Esc", "Ctrl+K"], "Stop, drop or deselect"),
                (Undo, &["Ctrl+Z"], "Undo"),
                (Redo, &["Ctrl+Y", "Ctrl+Shift+Z"], "Redo"),
            ],
        ),
        (
            "Patterns",
            &[
                (Catalogue, &["P"], "Well-known patterns"),
                (Copy, &["Ctrl+C"], "Copy as RLE"),
                (Cut, &["Ctrl+X"], "Cut"),
                (Paste, &["Ctrl+V"], "Paste"),
                (Clear, &["Ctrl+N"], "Clear the board"),
                (Open, &["Ctrl+O"], "Open a file or a name"),
                (Save, &["Ctrl+S"], "Save"),
                (SaveAs, &["Ctrl+Shift+S"], "Save as"),
                (Send, &["D"], "Play on the device"),
                (Quit, &["Ctrl+Q", "Ctrl+W"], "Quit"),
            ],
        ),
    ]
};

fn bindings() -> impl Iterator<Item = &'static Binding> {
    GROUPS.iter().flat_map(|(_, bindings)| *bindings)
}

/// As the bindings write it. Shift counts only with Ctrl and a letter.
pub fn name(key: Key, Modifiers { control, shift }: Modifiers) -> String {
    let own = match key {
        Key::Character(' ') => "Space".into(),
        Key::Character(character) => character.to_uppercase().to_string(),
        Key::Escape => "Esc".into(),
        named => format!("{named:?}"),
    };
    match (control, shift && matches!(key, Key::Character('a'..='z' | 'A'..='Z'))) {
        (true, true) => format!("Ctrl+Shift+{own}"),
        (true, false) => format!("Ctrl+{own}"),
        _ => own,
    }
}

impl Command {
    pub fn of(key: Key, modifiers: Modifiers) -> Option<Self> {
        let name = name(key, modifiers);
        bindings().find(|(_, keys, _)| keys.contains(&&*name)).map(|binding| binding.0)
    }

    /// What it does, and its key.
    pub fn hint(self) -> Option<String> {
        bindings()
            .find(|binding| binding.0 == self)
            .map(|(_, keys, about)| format!("{about}  ({})", keys[0]))
    }

    /// Whether it changes only what is looked at.
    pub fn is_of_view(self) -> bool {
        matches!(self, Self::Closer(_) | Self::Look(..) | Self::Theme | Self::Lines)
    }

    pub fn repeats(self) -> bool {
        use Command::*;
        matches!(self, Step | Stride | StepBack | Faster(_) | Closer(_) | Look(..) | Undo | Redo)
    }
}

#[cfg(test)]
mod tests {
    use std::collections::BTreeSet;

    use super::*;

    #[test]
    fn no_key_has_two_meanings() {
        let mut seen = BTreeSet::new();
        assert_eq!(bindings().flat_map(|binding| binding.1).find(|&key| !seen.insert(key)), None);
    }
}
