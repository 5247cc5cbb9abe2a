//! Sends requests to an emulated board's UART and reads the answers. It runs in emulated time, so
//! results are exact.

use lifelet_core::{Edges, Grid, Rule};
use lifelet_emulator::Pico;
use lifelet_image::{BoardModel, WiringFlags};
use lifelet_link::{Cells, Decoder, MOST_CELL_BYTES, Pattern, Reply, Request, encode};

use crate::{image, ms};

/// An emulated board, and the desk's end of its UART.
pub struct Desk {
    /// The board.
    pub pico: Pico,
    decoder: Decoder,
}

/// The bytes of a request.
pub fn frame(request: &Request<'_>) -> Vec<u8> {
    encode(1, request, &mut [0; _]).unwrap().into()
}

/// The largest kind of pattern: a whole screen of soup.
pub fn screenful<'a>(
    name: &'a str,
    seed: u64,
    pages: &'a mut [u8; MOST_CELL_BYTES],
) -> Pattern<'a> {
    let mut grid = <Grid![128, 64]>::new();
    grid.fill_with_soup(seed);
    Pattern::new(name, Rule::LIFE, Edges::Wrap, Cells::pack(&grid, pages).unwrap())
}

impl Desk {
    /// A board with the default firmware, just switched on.
    pub fn new(board: BoardModel) -> Self {
        let (image, wiring) = image(board, WiringFlags::default());
        Self { pico: Pico::new(&image, wiring, 1).unwrap(), decoder: Decoder::new() }
    }

    /// Lets some milliseconds go by.
    pub fn wait(&mut self, milliseconds: u64) {
        self.pico.run_for(ms(milliseconds)).unwrap();
    }

    /// The bytes of the next answer, which must come within five seconds.
    pub fn answer(&mut self) -> Vec<u8> {
        let mut bytes = Vec::new();
        for _ in 0..5000 {
            self.wait(1);
            for byte in self.pico.listen() {
                bytes.push(byte);
                if self.decoder.push(byte).is_some() {
                    return bytes;
                }
            }
        }
        panic!("no answer came: {:?}", self.pico.take_log());
    }

    /// Sends some bytes, with no retry, and returns the answer.
    pub fn send(&mut self, bytes: &[u8]) -> Reply<'_> {
        self.pico.tell(bytes);
        self.answer();
        self.decoder.packet().unwrap().open().unwrap()
    }

    /// Sends a request, with no retry, and returns the answer.
    pub fn ask(&mut self, request: Request<'_>) -> Reply<'_> {
        self.send(&frame(&request))
    }
}
