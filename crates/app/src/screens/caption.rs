//! The caption that says how a run ended and what it left.

use lifelet_core::{Census, Cycle};

use super::canvas::{Canvas, Font, WIDTH};
use super::text::{Grouped, ShortText, short_name, text};
use crate::run::Ending;

#[inline(never)]
pub(crate) fn caption(canvas: &mut Canvas<'_>, ending: Ending, census: &Census, population: u64) {
    let font = Font::SMALL;
    let paragraph = compose(ending, census, population);
    // The caption is a dark band across the cells. A tall panel has room for a line above and below
    // it.
    let (padding, leading) =
        if canvas.is_tall() { (4, font.height() + 1) } else { (0, font.height()) };
    let width = paragraph.lines().map(|line| font.width(line)).max().unwrap_or(0);
    let height = paragraph.lines().count() as u32 * leading + 2 * padding;
    let (left, top) = canvas.somewhere(width, height);
    canvas.fill((0, top), (WIDTH, height), false);
    if canvas.is_tall() {
        canvas.fill((0, top + 1), (WIDTH, 1), true);
        canvas.fill((0, top + height - 2), (WIDTH, 1), true);
    }
    for (row, line) in (0..).zip(paragraph.lines()) {
        canvas.text((left, top + padding + row * leading), font, line);
    }
}

const MOST_LINES: usize = 4;
const MORE: &str = "...";

type CaptionText = heapless::String<112>;

/// Text that wraps between phrases, never within one.
struct Paragraph {
    text: CaptionText,
}

impl Paragraph {
    /// Adds a phrase and returns `true`, if there is room. On the last line there must also be room
    /// to replace the phrase's final comma with [`MORE`].
    fn add(&mut self, phrase: &str) -> bool {
        let line = self.text.split('\n').count();
        let used = self.text.rsplit('\n').next().map_or(0, str::len);
        let reserve = if line == MOST_LINES && phrase.ends_with(',') { MORE.len() - 1 } else { 0 };
        let separator = match used {
            0 => "",
            _ if used + 1 + phrase.len() + reserve <= Font::SMALL.fitting(WIDTH) => " ",
            _ if line < MOST_LINES => "\n",
            _ => return false,
        };
        self.text.push_str(separator).and_then(|()| self.text.push_str(phrase)).is_ok()
    }
}

fn compose(ending: Ending, census: &Census, population: u64) -> CaptionText {
    let mut paragraph = Paragraph { text: CaptionText::new() };
    let opening = match ending {
        Ending::GaveUp(generation) => {
            [text!("Did not settle: no repeat"), text!("seen by {},", Grouped(generation))]
        }
        Ending::Settled(Cycle { start, died: true, .. }) => {
            [text!("Died out"), text!("at {}", Grouped(start))]
        }
        Ending::Settled(Cycle { start: 0, period: 1, .. }) => [text!("Still"), text!("life:")],
        Ending::Settled(Cycle { start: 0, period, .. }) => {
            [text!("Repeats with"), text!("period {}:", Grouped(period))]
        }
        Ending::Settled(Cycle { start, period: 1, .. }) => {
            [text!("Settled at {},", Grouped(start)), text!("still:")]
        }
        Ending::Settled(Cycle { start, period, .. }) => {
            [text!("Settled at {},", Grouped(start)), text!("period {}:", Grouped(period))]
        }
    };
    for phrase in opening {
        paragraph.add(&phrase);
    }

    // If most cells have no name, listing the rest would mislead. A gun would be called "2 blocks".
    if census.objects().next().is_none() || census.unnamed_cells() * 2 > population {
        if population > 0 {
            paragraph.add(&counted(population, "cell", ""));
        }
        return paragraph.text;
    }
    let mut objects = census.objects().peekable();
    while let Some((entry, count)) = objects.next() {
        let is_last = objects.peek().is_none() && census.unnamed_cells() == 0;
        if !paragraph.add(&counted(count.into(), short_name(entry), if is_last { "" } else { "," }))
        {
            break;
        }
    }
    if paragraph.text.ends_with(',') && !paragraph.add("and more") {
        paragraph.text.pop();
        paragraph.text.push_str(MORE).ok();
    }
    paragraph.text
}

fn counted(count: u64, noun: &str, after: &str) -> ShortText {
    match (count, noun) {
        (1, _) => text!("1 {noun}{after}"),
        _ if noun.ends_with('S') => text!("{} {noun}{after}", Grouped(count)),
        (_, "loaf") => text!("{} loaves{after}", Grouped(count)),
        _ => text!("{} {noun}s{after}", Grouped(count)),
    }
}

#[cfg(test)]
mod tests {
    use lifelet_core::{CycleWatch, Edges, Grid, GridViewMut, Orientation, Rule, World, catalogue};

    use super::*;

    fn caption_of(fill: impl FnOnce(GridViewMut<'_>)) -> String {
        let mut grid = <Grid![128, 64]>::new();
        fill(grid.view_mut());
        let mut watch = CycleWatch::new(World::new(grid, Rule::LIFE, Edges::Wrap));
        let cycle = (0..20_000).find_map(|_| watch.step()).expect("it settles");
        let census = Census::take(watch.world(), &mut grid).unwrap();
        compose(Ending::Settled(cycle), &census, watch.world().grid().population()).to_string()
    }

    #[test]
    fn captions_say_how_it_ended_and_what_is_left() {
        let of = |entry: &'static catalogue::Entry| {
            caption_of(|mut grid| grid.paste_centred(&entry.cells()))
        };
        assert_eq!(of(&catalogue::DIEHARD), "Died out at 130");
        assert_eq!(of(&catalogue::BLOCK), "Still life: 1 block");
        assert_eq!(of(&catalogue::GLIDER), "Repeats with period 512:\n1 glider");
        assert_eq!(
            of(&catalogue::R_PENTOMINO),
            "Settled at 3,916,\nperiod 2: 20 blocks,\n16 blinkers, 12 beehives,\n3 loaves, 1 boat..."
        );

        let two_loaves = |mut grid: GridViewMut<'_>| {
            [0, 20]
                .into_iter()
                .for_each(|x| grid.paste(&catalogue::LOAF.cells(), x, 0, Orientation::default()));
            grid.set(50, 50, true);
        };
        assert_eq!(caption_of(two_loaves), "Settled at 1, still:\n2 loaves");
        assert_eq!(
            compose(Ending::GaveUp(10_000), &Census::default(), 1731),
            "Did not settle: no repeat\nseen by 10,000,\n1,731 cells"
        );
    }

    #[test]
    fn a_soups_caption_fits_either_panel() {
        for seed in 0..300 {
            let caption = caption_of(|mut grid| grid.fill_with_soup(seed));
            assert!(
                caption.lines().count() <= 4 && caption.lines().all(|line| line.len() <= 25),
                "{caption}"
            );
        }
    }
}
