//! Cells as pixels, for the board and for rendered pictures alike.

mod camera;
mod shade;
mod sprites;
mod theme;

use lifelet_plane::Pattern;
use lifelet_simulator::Frame;
use num_integer::Integer;
use num_traits::ToPrimitive;

pub use self::camera::{Camera, Zoom};
pub use self::shade::Shade;
pub use self::sprites::Look;
use self::sprites::Sprites;
pub use self::theme::{Theme, mix, rgb};
use crate::area::{Cell, both};

/// What to draw.
pub struct Scene<'a> {
    pub cells: &'a Pattern,
    /// The cells a frame ago. Without them, none is newborn.
    pub before: Option<&'a Pattern>,
    /// Whether `before` is what the last scene had as its `cells`.
    pub has_aged: bool,
    pub held: Option<&'a Pattern>,
}

/// Remembers the shade of each dot in view, which is where ages and trails come from.
#[derive(Default)]
pub struct Picture {
    /// The zoom and the top left dot that `shades` is for.
    place: Option<(Zoom, Cell)>,
    size: [usize; 2],
    shades: Vec<Shade>,
    marks: Vec<u8>,
    sprites: Option<Sprites>,
}

impl Picture {
    /// Ends all trails, as when time has not simply moved on.
    pub fn forget(&mut self) {
        self.place = None;
    }

    /// Fills the camera's part of `frame`.
    pub fn draw(&mut self, scene: &Scene<'_>, camera: &Camera, look: Look, frame: &mut Frame) {
        self.move_to(camera, look.theme == Theme::Trails);
        let (corner, [width, height]) = (camera.corner().0, self.size);
        let dots = |pattern: &Pattern, marks: &mut [u8], mark: u8| {
            let (corner, size) = ((&corner[0], &corner[1]), (width as u32, height as u32));
            pattern.for_each_dot(corner, size, camera.zoom.shrink(), |x, y| {
                marks[y as usize * width + x as usize] |= mark
            });
        };
        self.marks.fill(0);
        dots(scene.cells, &mut self.marks, if scene.before.is_some() { 1 } else { 3 });
        scene.before.inspect(|before| dots(before, &mut self.marks, 2));
        let next: [Shade; 256] = std::array::from_fn(|i| {
            Shade(i as u8 / 4).next(i & 1 != 0, i & 2 != 0, scene.has_aged)
        });
        for (shade, mark) in self.shades.iter_mut().zip(&self.marks) {
            *shade = next[usize::from(shade.0 << 2 | mark)];
        }

        let with_held = scene.held.map(|held| {
            dots(held, &mut self.marks, 4);
            let marked = self.shades.iter().zip(&self.marks);
            marked
                .map(|(&shade, mark)| if mark & 4 != 0 { Shade::HELD } else { shade })
                .collect::<Vec<_>>()
        });
        let pitch = camera.zoom.pitch();
        self.sprites.take_if(|sprites| (sprites.look, sprites.pitch) != (look, pitch));
        let sprites = self.sprites.get_or_insert_with(|| Sprites::new(look, pitch));
        paint(with_held.as_ref().unwrap_or(&self.shades), width, sprites, camera, frame);
    }

    /// After a pan, the shades that are still in view may be kept.
    fn move_to(&mut self, camera: &Camera, may_keep: bool) {
        let corner = camera.corner().0;
        let size @ [width, height] =
            both(|i| (camera.screen.size[i] / camera.zoom.pitch()) as usize + 2);
        let old = self.place.replace((camera.zoom, corner.clone()));
        let old = old.filter(|(zoom, _)| may_keep && (*zoom, self.size) == (camera.zoom, size));
        let shift = old.and_then(|(_, old)| {
            let [x, y] = both(|i| {
                (&corner[i] - &old[i]).to_isize().filter(|by| by.unsigned_abs() < size[i])
            });
            x.zip(y)
        });
        let mut shades = match shift {
            Some((0, 0)) => return,
            _ => vec![Shade::default(); width * height],
        };
        if let Some((dx, dy)) = shift {
            let (to, from, length) =
                ((-dx).max(0) as usize, dx.max(0) as usize, width - dx.unsigned_abs());
            let new_rows = shades.chunks_mut(width).skip((-dy).max(0) as usize);
            for (new, old) in new_rows.zip(self.shades.chunks(width).skip(dy.max(0) as usize)) {
                new[to..][..length].copy_from_slice(&old[from..][..length]);
            }
        }
        self.marks.resize(shades.len(), 0);
        (self.size, self.shades) = (size, shades);
    }
}

fn paint(shades: &[Shade], width: usize, sprites: &Sprites, camera: &Camera, frame: &mut Frame) {
    let (([x, y], [left, top]), pitch) = (camera.corner(), sprites.pitch as usize);
    let (square, mut line) = (usize::from((x + y).is_odd()), vec![0; width * pitch]);
    for (y, pixels) in (top..).zip(frame.rows_mut(&camera.screen)) {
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
