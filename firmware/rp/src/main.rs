//! Lifelet on a Raspberry Pi Pico or Pico 2: the pins, and nothing else.

#![no_std]
#![no_main]

mod board;
#[cfg(not(feature = "spi"))]
mod i2c;
#[cfg(feature = "spi")]
mod spi;

use defmt_rtt as _;
use embassy_futures::join::join3;
use embassy_rp::clocks::RoscRng;
use embassy_rp::gpio::{Input, Pull};
use lifelet_device::{Button, ButtonLatch, Config, Memory};
use static_cell::ConstStaticCell;

include!(concat!(env!("OUT_DIR"), "/wired.rs"));

static MEMORY: ConstStaticCell<Memory> = ConstStaticCell::new(Memory::new());

#[embassy_executor::main]
async fn main(_spawner: embassy_executor::Spawner) {
    let p = embassy_rp::init(Default::default());
    let mut board = board::Pico::new(p.WATCHDOG, p.PIN_25);

    #[cfg(not(feature = "spi"))]
    let mut wiring = i2c::Pins {
        bus: wired!(p.i2c),
        sda: wired!(p.sda),
        scl: wired!(p.scl),
        reset: board::reset_pin(wired!(p.reset)),
    };
    #[cfg(feature = "spi")]
    let mut wiring = spi::Pins::new(
        wired!(p.spi),
        wired!(p.sck),
        wired!(p.mosi),
        wired!(p.cs),
        wired!(p.dc),
        board::reset_pin(wired!(p.reset)),
    );

    let seed = lifelet_device::stir(|| RoscRng::next_u8().into());
    let buttons = ButtonLatch::new();
    join3(
        buttons.follow(Button::A, Input::new(wired!(p.button_a), Pull::Up)),
        buttons.follow(Button::B, Input::new(wired!(p.button_b), Pull::Up)),
        lifelet_device::run(
            &mut board,
            &mut wiring,
            &buttons,
            Config::new(seed, PANEL, CONTROLLER),
            MEMORY.take(),
        ),
    )
    .await;
}

#[panic_handler]
fn panic(info: &core::panic::PanicInfo<'_>) -> ! {
    lifelet_device::await_watchdog(info)
}
