//! Lifelet on a Raspberry Pi Pico or Pico 2. This only sets up the hardware, and `lifelet-device`
//! does the rest.

#![no_std]
#![no_main]

mod board;
#[cfg(not(feature = "spi"))]
mod i2c;
#[cfg(feature = "spi")]
mod spi;
#[cfg(feature = "link")]
mod station;
#[cfg(uart)]
mod uart;
#[cfg(feature = "link")]
mod usb;

use core::pin::pin;

use defmt_rtt as _;
use embassy_futures::join::join3;
use embassy_rp::clocks::RoscRng;
use embassy_rp::gpio::{Input, Pull};
use lifelet_device::{Button, ButtonLatch, Config, Controller, Memory, Panel};
use static_cell::ConstStaticCell;

include!(concat!(env!("OUT_DIR"), "/wired.rs"));

const PANEL: Panel = if cfg!(feature = "short") { Panel::Short } else { Panel::Tall };
const CONTROLLER: Controller =
    if cfg!(feature = "sh1106") { Controller::Sh1106 } else { Controller::Ssd1306 };

static MEMORY: ConstStaticCell<Memory> = ConstStaticCell::new(Memory::new());

#[embassy_executor::main]
async fn main(_spawner: embassy_executor::Spawner) {
    let p = embassy_rp::init(Default::default());
    let mut board = board::Pico::new(p.WATCHDOG, p.PIN_25);

    #[cfg(feature = "link")]
    usb::serve(p.USB).into_iter().for_each(|task| _spawner.spawn(task));
    #[cfg(uart)]
    uart::serve(p.UART0, p.PIN_0, p.PIN_1).into_iter().for_each(|task| _spawner.spawn(task));

    #[cfg(not(feature = "spi"))]
    let mut wiring = i2c::I2cWiring {
        bus: wired!(p.i2c),
        sda: wired!(p.sda),
        scl: wired!(p.scl),
        reset: board::reset_pin(wired!(p.reset)),
    };
    #[cfg(feature = "spi")]
    let mut wiring = spi::SpiWiring::new(
        wired!(p.spi),
        wired!(p.sck),
        wired!(p.mosi),
        wired!(p.cs),
        wired!(p.dc),
        board::reset_pin(wired!(p.reset)),
    );

    let seed = lifelet_device::stir(|| RoscRng::next_u8().into());
    let buttons = ButtonLatch::new();
    let config = Config::new(seed, PANEL, CONTROLLER);
    let a = buttons.follow(Button::A, Input::new(wired!(p.button_a), Pull::Up));
    let b = buttons.follow(Button::B, Input::new(wired!(p.button_b), Pull::Up));
    // The show's future takes a kilobyte. Pinning it here means that it is never copied across the
    // stack.
    #[cfg(feature = "link")]
    let show = pin!(station::new(p.FLASH).run(
        &mut board,
        &mut wiring,
        &buttons,
        config,
        MEMORY.take(),
        station::MEMORY.take()
    ));
    #[cfg(not(feature = "link"))]
    let show = pin!(lifelet_device::run(&mut board, &mut wiring, &buttons, config, MEMORY.take()));
    join3(a, b, show).await;
}

/// The message is never read, which keeps the text of every panic out of flash. The undefined
/// instruction makes a debug probe print a backtrace. With no probe, the watchdog restarts the
/// board.
#[panic_handler]
fn panic(_: &core::panic::PanicInfo<'_>) -> ! {
    defmt::error!("panic");
    cortex_m::asm::udf()
}
