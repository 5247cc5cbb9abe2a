//! Draws the frame for whichever screen is showing.

use lifelet_core::Census;

use super::{App, Screen};
use crate::library::LibraryView;
use crate::memory::fits;
use crate::run::Ending;
use crate::screens::{self, Canvas};

impl App<'_> {
    #[inline(never)]
    pub(super) fn draw(&mut self) {
        let drift = self.drift();
        let label = self.shows_label();
        let census = match self.screen {
            Screen::Caption(Ending::Settled(_)) => {
                fits(Census::take(self.run.world(), &mut self.frame))
            }
            _ => Census::default(),
        };
        fits(self.frame.reset(self.panel.size()));
        let library = LibraryView::of(&self.library);
        let name = self.run.subject.name(library).unwrap_or_default();
        let canvas = &mut Canvas::new(self.frame.view_mut(), self.placement);
        match self.screen {
            Screen::Title => screens::title(canvas),
            Screen::Introduction => screens::introduction(canvas, &self.run, name),
            Screen::Cells => {
                screens::cells(canvas, &self.run, drift);
                if label {
                    screens::pause_label(canvas, &self.run);
                } else if self.paused {
                    screens::pause_mark(canvas, drift);
                }
            }
            Screen::Caption(ending) => {
                screens::cells(canvas, &self.run, drift);
                screens::caption(canvas, ending, &census, self.run.world().grid().population());
            }
            Screen::Menu(menu) => screens::menu(canvas, menu, &self.settings, library),
            Screen::Statistics => screens::statistics(canvas, &self.run, name),
            Screen::Asleep => {}
        }
    }
}
