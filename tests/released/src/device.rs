//! The public items of `lifelet-device` 0.1.0.

use std::fmt::Debug;
use std::panic::UnwindSafe;

use embedded_hal::delay::DelayNs;
use embedded_hal::digital::{InputPin, OutputPin};
use embedded_hal::spi::SpiDevice;
use embedded_hal_async::digital::Wait;
use embedded_hal_async::i2c::I2c;
use embedded_storage::nor_flash::MultiwriteNorFlash;
use lifelet_device::{
    Board, Button, ButtonLatch, Config, Controller, Fault, I2cPort, Line, Memory, Panel, Port,
    STORE_BYTES, SpiPort, Station, StationMemory, WATCHDOG_MS, Wiring, free_i2c_bus, reset_panel,
    run, stir,
};

use crate::pins::AutoTraits;

const _: u32 = WATCHDOG_MS;
const _: u32 = STORE_BYTES;

functions! {
    fn stir(noise: impl FnMut() -> u32) -> u32;
    fn free_i2c_bus(
        sda: &mut (impl InputPin + OutputPin), scl: &mut (impl InputPin + OutputPin),
        delay: &mut impl DelayNs,
    ) -> Result<(), Fault>;
    fn reset_panel(reset: &mut impl OutputPin, delay: &mut impl DelayNs);
    async fn run(
        board: &mut impl Board, wiring: &mut impl Wiring, buttons: &ButtonLatch, config: Config,
        memory: &mut Memory,
    ) -> !;
}

fields!(Config { seed: u32, panel: Panel, controller: Controller, .. });
implements!(Config: Clone, Copy, Debug, PartialEq, Eq, AutoTraits);
functions! {
    const fn Config::new(seed: u32, panel: Panel, controller: Controller) -> Config;
}

variants!(Controller { Ssd1306, Sh1106, .. });
implements!(Controller: Clone, Copy, Debug, Default, PartialEq, Eq, AutoTraits);

implements!(Button: Clone, Copy, Debug, PartialEq, Eq, AutoTraits);

implements!(ButtonLatch: Default, Send, Sync, Unpin, UnwindSafe);
functions! {
    const fn ButtonLatch::new() -> ButtonLatch;
    fn ButtonLatch::set(this: &ButtonLatch, button: Button, down: bool);
    async fn ButtonLatch::follow(this: &ButtonLatch, button: Button, pin: impl Wait);
}

variants!(Fault { NoPanel, LineHeldLow, Transfer, Timeout, .. });
implements!(Fault: Clone, Copy, Debug, PartialEq, Eq, AutoTraits);

implements! {
    I2cPort<I>: Port where [I: I2c];
    I2cPort<I>: AutoTraits where [I: AutoTraits];
}
functions! {
    async fn I2cPort::probe[I: I2c](bus: I) -> Result<I2cPort<I>, Fault>;
}

implements! {
    SpiPort<S, DC>: Port where [S: SpiDevice, DC: OutputPin];
    SpiPort<S, DC>: AutoTraits where [S: AutoTraits, DC: AutoTraits];
}
functions! {
    fn SpiPort::new[S: SpiDevice, DC: OutputPin](device: S, data_or_command: DC) -> SpiPort<S, DC>;
}

implements!(Memory: Default, AutoTraits);
functions! {
    const fn Memory::new() -> Memory;
}

implements!(Line: Default, Send, Sync, Unpin, UnwindSafe);
functions! {
    const fn Line::new() -> Line;
    async fn Line::serve(
        this: &Line, input: impl embedded_io_async::Read, output: impl embedded_io_async::Write,
    ) -> !;
}

fields! {
    Station<'a, F> {
        flash: F,
        store_at: u32,
        lines: &'a [&'a Line],
        board: &'a str,
        wiring: &'a str,
        bootloader: Option<fn()>,
        ..
    }
}
implements!(Station<'a, F>: Send, Sync, Unpin where ['a, F: AutoTraits]);
functions! {
    fn Station::new['a, F: MultiwriteNorFlash](
        flash: F, store_at: u32, lines: &'a [&'a Line],
    ) -> Station<'a, F>;
    async fn Station::run['a, F: MultiwriteNorFlash](
        this: Station<'a, F>, board: &mut impl Board, wiring: &mut impl Wiring,
        buttons: &ButtonLatch, config: Config, memory: &mut Memory, own: &mut StationMemory,
    ) -> !;
}

implements!(StationMemory: Default, AutoTraits);
functions! {
    const fn StationMemory::new() -> StationMemory;
}

fn there_are_exactly_two_buttons(button: Button) -> char {
    match button {
        Button::A => 'A',
        Button::B => 'B',
    }
}

fn the_panel_is_the_apps_own_type(panel: Panel) -> lifelet_app::Panel {
    panel
}

functions! {
    fn Board::now(this: &impl Board) -> u32;
    async fn Board::sleep(this: &impl Board, milliseconds: u32);
    fn Board::feed_watchdog(this: &mut impl Board);
    fn Board::set_led(this: &mut impl Board, lit: bool);
    async fn Wiring::connect(this: &mut impl Wiring) -> Result<impl Port, Fault>;
    fn Port::address(this: &impl Port) -> Option<u8>;
    async fn Port::write(this: &mut impl Port, commands: &[u8], data: &[u8]) -> Result<(), Fault>;
}

fn a_port_has_an_overhead<P: Port>(commands: usize) -> usize {
    P::overhead(commands)
}

/// A program's own hardware, which has only the methods that the traits required in the release.
/// The pointer keeps it from being `Send` or `Sync`, which they did not require either.
struct Breadboard(*const ());

impl Board for Breadboard {
    fn now(&self) -> u32 {
        0
    }

    async fn sleep(&self, _milliseconds: u32) {}

    fn feed_watchdog(&mut self) {}

    fn set_led(&mut self, _lit: bool) {}
}

impl Wiring for Breadboard {
    async fn connect(&mut self) -> Result<impl Port, Fault> {
        Ok(Self(self.0))
    }
}

impl Port for Breadboard {
    fn overhead(commands: usize) -> usize {
        commands
    }

    async fn write(&mut self, _commands: &[u8], _data: &[u8]) -> Result<(), Fault> {
        Ok(())
    }
}
