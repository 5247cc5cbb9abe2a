//! Drawing a pattern through a camera.

use lifelet_plane::Pattern;
use lifelet_view::Frame;
use num_integer::Integer;
use num_traits::ToPrimitive;

use crate::area::{Cell, per_axis};
use crate::camera::{Camera, Zoom};
use crate::shade::Shade;
use crate::sprites::{Look, Sprites};
use crate::theme::Theme;

/// The bits of a dot's mark, which say which of a scene's patterns have a live cell there.
const ALIVE: u8 = 1;
const WAS_ALIVE: u8 = 2;
const HELD: u8 = 4;

/// What to draw.
pub struct Scene<'a> {
    /// The live cells.
    pub cells: &'a Pattern,
    /// The cells a frame ago. Without them, none is newborn.
    pub before: Option<&'a Pattern>,
    /// Whether time has moved on by a frame since the last scene, so that cells age and trails fade.
    pub has_aged: bool,
    /// Cells that are about to be put down, which get a colour of their own.
    pub held: Option<&'a Pattern>,
}

/// Draws scenes. It remembers the shade of each dot in view, which is where ages and trails come from.
#[derive(Default)]
pub struct Painter {
    /// The zoom and the top left dot that `shades` is for.
    place: Option<(Zoom, Cell)>,
    /// The dots across and down.
    size: [usize; 2],
    shades: Vec<Shade>,
    marks: Vec<u8>,
    sprites: Option<Sprites>,
}

impl Painter {
    /// How many frames a trail lasts, and a cell takes to cool.
    pub const TRAIL_FRAMES: u8 = Shade::SPAN;

    /// Ends all trails, as when time has not simply moved on.
    pub fn forget(&mut self) {
        self.place = None;
    }

    /// Fills the camera's part of `frame`.
    pub fn draw(&mut self, scene: &Scene<'_>, camera: &Camera, look: Look, frame: &mut Frame) {
        self.move_to(camera, look.theme == Theme::Trails);
        let corner = camera.corner().0;
        let [width, height] = self.size;
        let dots = |pattern: &Pattern, marks: &mut [u8], mark: u8| {
            let size = (width as u32, height as u32);
            pattern.for_each_dot((&corner[0], &corner[1]), size, camera.zoom().shrink(), |x, y| {
                marks[y as usize * width + x as usize] |= mark
            });
        };
        self.marks.fill(0);
        dots(
            scene.cells,
            &mut self.marks,
            if scene.before.is_some() { ALIVE } else { ALIVE | WAS_ALIVE },
        );
        scene.before.inspect(|before| dots(before, &mut self.marks, WAS_ALIVE));
        // The next shade, for each shade with a mark in the two bits below it.
        let next: [Shade; 256] = std::array::from_fn(|index| {
            let index = index as u8;
            Shade(index >> 2).next(index & ALIVE != 0, index & WAS_ALIVE != 0, scene.has_aged)
        });
        for (shade, mark) in self.shades.iter_mut().zip(&self.marks) {
            *shade = next[usize::from(shade.0 << 2 | mark)];
        }

        let with_held = scene.held.map(|held| {
            dots(held, &mut self.marks, HELD);
            let marked = self.shades.iter().zip(&self.marks);
            marked
                .map(|(&shade, mark)| if mark & HELD != 0 { Shade::HELD } else { shade })
                .collect::<Vec<_>>()
        });
        let pitch = camera.zoom().pitch();
        self.sprites.take_if(|sprites| (sprites.look, sprites.pitch) != (look, pitch));
        let sprites = self.sprites.get_or_insert_with(|| Sprites::new(look, pitch));
        paint(with_held.as_ref().unwrap_or(&self.shades), width, sprites, camera, frame);
    }

    /// After a pan, the shades that are still in view may be kept.
    fn move_to(&mut self, camera: &Camera, may_keep: bool) {
        let corner = camera.corner().0;
        let size @ [width, height] =
            per_axis(|i| (camera.screen().size[i] / camera.zoom().pitch()) as usize + 2);
        let old = self.place.replace((camera.zoom(), corner.clone()));
        let old = old.filter(|(zoom, _)| may_keep && (*zoom, self.size) == (camera.zoom(), size));
        let shift = old.and_then(|(_, old)| {
            let [x, y] = per_axis(|i| {
                (&corner[i] - &old[i]).to_isize().filter(|by| by.unsigned_abs() < size[i])
            });
            x.zip(y)
        });
        let mut shades = match shift {
            Some((0, 0)) => return,
            _ => vec![Shade::default(); width * height],
        };
        if let Some((dx, dy)) = shift {
            let to = (-dx).max(0) as usize;
            let from = dx.max(0) as usize;
            let length = width - dx.unsigned_abs();
            let new_rows = shades.chunks_mut(width).skip((-dy).max(0) as usize);
            for (new, old) in new_rows.zip(self.shades.chunks(width).skip(dy.max(0) as usize)) {
                new[to..][..length].copy_from_slice(&old[from..][..length]);
            }
        }
        self.marks.resize(shades.len(), 0);
        self.size = size;
        self.shades = shades;
    }
}

fn paint(shades: &[Shade], width: usize, sprites: &Sprites, camera: &Camera, frame: &mut Frame) {
    let ([x, y], [left, top]) = camera.corner();
    let pitch = sprites.pitch as usize;
    let square = usize::from((x + y).is_odd());
    let mut line = vec![0; width * pitch];
    for (y, pixels) in (top..).zip(frame.rows_mut(&camera.screen())) {
        if y == top || !sprites.repeats(y % pitch) {
            sprites.lay(
                &shades[y / pitch * width..][..width],
                square + y / pitch,
                y % pitch,
                &mut line,
            );
        }
        pixels.copy_from_slice(&line[left..][..pixels.len()]);
    }
}
