//! The buttons above the cells, and the status below them.

use embedded_graphics::prelude::*;
use embedded_graphics::primitives::{Circle, Polyline, PrimitiveStyle, Rectangle};
use lifelet_formats::count::brief;
use lifelet_simulator::Frame;

use super::pen::{
    self, AMBER, BAR, BRIGHT, BUTTON_HEIGHT, DIM, LABEL, RAISED, SMALL, WELL, rectangle,
};
use crate::board::Board;
use crate::board::command::{Command, Tool};
use crate::board::time::GRAPHED;
use crate::picture::rgb;

const MARGIN: i32 = 8;
const STATUS_HEIGHT: u32 = 56;

static TOOLS: [&[(&str, Command)]; 6] = [
    &[
        ("Pause", Command::RunOrPause),
        ("Step", Command::Step),
        ("Back", Command::StepBack),
        ("Reset", Command::Reset),
    ],
    &[("Slower", Command::Faster(-1)), ("Faster", Command::Faster(1))],
    &[
        ("Patterns", Command::Catalogue),
        ("Soup", Command::Soup),
        ("Clear", Command::Clear),
        ("Fate", Command::Fate),
    ],
    &[
        ("Draw", Command::Use(Tool::Draw)),
        ("Select", Command::Use(Tool::Select)),
        ("Pan", Command::Use(Tool::Pan)),
    ],
    &[("Fit", Command::Fit), ("Follow", Command::Follow), ("Theme", Command::Theme)],
    &[
        ("Undo", Command::Undo),
        ("Save", Command::Save),
        ("Device", Command::Send),
        ("Keys", Command::Keys),
    ],
];

/// A group that does not fit goes on the next row.
fn buttons(size: Size) -> Vec<(Rectangle, &'static str, Command)> {
    let (mut buttons, mut at) = (Vec::new(), Point::new(MARGIN, 6));
    for group in TOOLS {
        let width: u32 = group.iter().map(|(label, _)| pen::button_width(label) + 3).sum();
        if at.x + width as i32 > size.width as i32 {
            at = Point::new(MARGIN, at.y + BUTTON_HEIGHT as i32 + 4);
        }
        for &(label, command) in group {
            let area = rectangle(at.x, at.y, pen::button_width(label), BUTTON_HEIGHT);
            buttons.push((area, label, command));
            at.x += area.size.width as i32 + 3;
        }
        at.x += 15;
    }
    buttons
}

/// The part of the window that is left for cells.
pub fn between_bars(size: Size) -> Rectangle {
    let top =
        buttons(size).last().map_or(0, |(area, ..)| area.top_left.y as u32 + BUTTON_HEIGHT + 6);
    rectangle(0, top as i32, size.width, size.height.saturating_sub(top + STATUS_HEIGHT))
}

impl Board {
    fn status_top(&self) -> i32 {
        self.size.height as i32 - STATUS_HEIGHT as i32
    }

    /// Each is a name and a value, and can be clicked.
    pub(super) fn figures(&self) -> Vec<(Rectangle, &'static str, String, Command)> {
        let (now, space, zoom) = (&self.game.now, self.game.space, self.camera.zoom);
        let scale = match zoom.shrink() {
            0 => format!("{}:1", zoom.pitch()),
            power @ ..14 => format!("1:{}", 1 << power),
            power => format!("1:2^{power}"),
        };
        // The first two keep room to grow, so that the rest stay still.
        let figures = [
            ("Generation ", format!("{:6}", brief(&now.generation)), Command::GoTo),
            ("Population ", format!("{:6}", brief(&now.population)), Command::Fate),
            ("", space.rule.to_string(), Command::Rule),
            ("", self.motion.speed.to_string(), Command::Faster(1)),
            (
                "",
                space.grid.map_or("plane".into(), |(size, edges)| format!("{size} {edges}")),
                Command::Grid,
            ),
            ("", scale, Command::Fit),
        ];
        let mut x = MARGIN - 4;
        let place = |(name, value, command): (&'static str, String, Command)| {
            let area = rectangle(
                x,
                self.status_top() + 5,
                pen::width(name, LABEL) + pen::width(&value, LABEL) + 12,
                23,
            );
            x += area.size.width as i32 + 6;
            (area, name, value, command)
        };
        figures.into_iter().map(place).collect()
    }

    pub(in crate::board) fn control_at(&self, point: Point) -> Option<Command> {
        let buttons = buttons(self.size).into_iter().map(|(area, _, command)| (area, command));
        let figures = self.figures().into_iter().map(|(area, .., command)| (area, command));
        buttons.chain(figures).find(|(area, _)| area.contains(point)).map(|(_, command)| command)
    }

    /// The status bar's second line, and whether it is news.
    pub(super) fn remark(&self) -> (String, bool) {
        let progress = self.runner.goal.as_ref().filter(|_| self.is_slow).map(|goal| {
            format!(
                "At {} on the way to {}. Esc stops.",
                brief(&self.runner.reached()),
                brief(goal)
            )
        });
        if let Some(news) = self
            .errand
            .as_ref()
            .map(|errand| errand.doing.into())
            .or(progress)
            .or(self.message.clone())
        {
            return (news, true);
        }
        let control =
            self.pointer.filter(|_| self.dialog.is_none()).and_then(|point| self.control_at(point));
        let hint = match (self.tool, &self.game.selection) {
            _ if self.held.is_some() => {
                "Click to put it down, with Shift to keep a copy. X and Y flip, < and > turn, Esc drops it."
            }
            (Tool::Select, Some(_)) => {
                "Drag it to move it. X and Y flip, < and > turn, Delete clears, S fills, 1 draws again."
            }
            (Tool::Select, None) => "Drag to select. 1 draws again.",
            (Tool::Draw, _) if self.camera.zoom.shrink() == 0 => {
                "Click or drag to draw and erase. The wheel zooms, the right button pans, and H shows the keys."
            }
            (Tool::Draw, _) => "Drag to pan. Zoom in with the wheel to draw.",
            (Tool::Pan, _) => "Drag to pan. The wheel zooms.",
        };
        (control.and_then(Command::hint).unwrap_or(hint.into()), false)
    }
}

pub fn draw(board: &Board, frame: &mut Frame) {
    let (width, top) = (board.size.width, board.status_top());
    let pointer = board.pointer.filter(|_| board.dialog.is_none());
    pen::fill(frame, rectangle(0, 0, width, board.camera.screen.top_left.y as u32), BAR);
    for (area, label, command) in buttons(board.size) {
        let (label, is_lit) = match command {
            Command::RunOrPause if !board.motion.is_running => ("Run", true),
            Command::Use(tool) => (label, tool == board.tool),
            _ => (label, command == Command::Follow && board.follows),
        };
        pen::button(frame, label, area, is_lit, pointer);
    }

    pen::fill(frame, rectangle(0, top, width, STATUS_HEIGHT), BAR);
    let graph_width = (width.saturating_sub(680) / 2).clamp(100, GRAPHED as u32);
    let graph = rectangle(
        width as i32 - graph_width as i32 - MARGIN,
        top + 6,
        graph_width,
        STATUS_HEIGHT - 12,
    );
    draw_graph(board, graph, frame);
    let mut right = graph.top_left.x - MARGIN;
    let palette = board.look.theme.palette();
    if width >= 1100 && palette.newborn != palette.survivor {
        right -= 88;
        for (y, colour, name) in
            [(top + 11, palette.newborn, "newborn"), (top + 32, palette.survivor, "survivor")]
        {
            for (diameter, colour) in [(15, palette.squares[0]), (11, colour)] {
                let circle = Circle::with_center(Point::new(right + 12, y + 6), diameter);
                let Ok(()) = circle.into_styled(PrimitiveStyle::with_fill(colour)).draw(frame);
            }
            pen::text(frame, name, Point::new(right + 26, y), 60, SMALL, DIM);
        }
    }

    let room = |from: Point| (right - from.x).max(0) as u32;
    for (area, name, value, _) in
        board.figures().into_iter().filter(|(area, ..)| room(area.top_left) > 40)
    {
        if pointer.is_some_and(|point| area.contains(point)) {
            pen::rounded(frame, area, RAISED);
        }
        let at = area.top_left + Point::new(6, 5);
        pen::text(frame, name, at, room(at), LABEL, DIM);
        let at = at + Size::new(pen::width(name, LABEL), 0);
        pen::text(frame, &value, at, room(at), LABEL, BRIGHT);
    }
    let ((remark, is_news), at) = (board.remark(), Point::new(MARGIN + 2, top + 34));
    pen::text(frame, &remark, at, room(at), SMALL, if is_news { AMBER } else { DIM });
}

/// The population in each recent frame, from zero up.
fn draw_graph(board: &Board, area: Rectangle, frame: &mut Frame) {
    pen::rounded(frame, area, WELL);
    let (inside, graph) = (area.offset(-3), &board.motion.graph);
    if graph.len() < 2 {
        return pen::centred(frame, "population", area, SMALL, pen::EDGE);
    }
    let most = graph.iter().fold(1.0, |most, point| point.1.max(most));
    let (right, bottom) = (inside.size.width as usize - 1, f64::from(inside.size.height - 1));
    let points = graph.iter().enumerate().map(|(index, (_, population))| {
        let x = index * right / (graph.len() - 1).max(GRAPHED / 4);
        inside.top_left + Point::new(x as i32, (bottom * (1.0 - population / most)).round() as i32)
    });
    let points: Vec<Point> = points.collect();
    for point in Polyline::new(&points).points() {
        let depth = inside.top_left.y + inside.size.height as i32 - point.y;
        pen::fill(frame, rectangle(point.x, point.y, 1, depth as u32), rgb(0x1C3552));
    }
    let Ok(()) = Polyline::new(&points)
        .into_styled(PrimitiveStyle::with_stroke(rgb(0x6FB4F7), 1))
        .draw(frame);
}
