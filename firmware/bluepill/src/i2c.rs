//! The wiring of a panel on I2C1: SCL on PB6 and SDA on PB7.

use embedded_hal::delay::DelayNs;
use embedded_hal::i2c::{ErrorType, Operation};
use lifelet_device::{Fault, I2cPort, Port, Wiring, free_i2c_bus};
use stm32f1xx_hal::gpio::{Cr, OpenDrain, Output, PB6, PB7, Pin, PinState};
use stm32f1xx_hal::i2c::{DutyCycle, Error, I2c, Mode};
use stm32f1xx_hal::{pac::I2C1, prelude::*, rcc::Rcc};

use crate::board::CLOCK_HZ;

type OpenDrainPin<const PIN: u8> = Pin<'B', PIN, Output<OpenDrain>>;

/// The HAL spins for ever on a bus that is not free. The pull-ups are on the module, so with no
/// module the lines float. SCL and SDA therefore stay plain pins until both are high, and only then
/// go to the I2C controller. If a line sticks low after that, the watchdog restarts the board.
pub struct I2cWiring {
    waiting: Option<(I2C1, OpenDrainPin<6>, OpenDrainPin<7>)>,
    running: Option<BlockingI2c>,
    control: Cr<'B', false>,
    rcc: Rcc,
}

impl I2cWiring {
    pub fn new(i2c: I2C1, scl: PB6, sda: PB7, mut control: Cr<'B', false>, rcc: Rcc) -> Self {
        let scl = scl.into_open_drain_output_with_state(&mut control, PinState::High);
        let sda = sda.into_open_drain_output_with_state(&mut control, PinState::High);
        Self { waiting: Some((i2c, scl, sda)), running: None, control, rcc }
    }
}

impl Wiring for I2cWiring {
    async fn connect(&mut self) -> Result<impl Port, Fault> {
        if let Some((i2c, scl, sda)) =
            self.waiting.take_if(|(_, scl, sda)| free_i2c_bus(sda, scl, &mut SpinDelay).is_ok())
        {
            let pins = (
                scl.into_alternate_open_drain(&mut self.control),
                sda.into_alternate_open_drain(&mut self.control),
            );
            let mode = Mode::fast(400.kHz(), DutyCycle::Ratio2to1);
            self.running = Some(BlockingI2c(I2c::new(i2c, pins, mode, &mut self.rcc)));
        }
        let controller = self.running.as_mut().ok_or(Fault::LineHeldLow)?;
        controller.0.reset();
        I2cPort::probe(controller).await
    }
}

struct BlockingI2c(I2c<I2C1>);

impl ErrorType for BlockingI2c {
    type Error = Error;
}

/// Implements the async trait with blocking calls. SysTick still watches the buttons meanwhile.
impl embedded_hal_async::i2c::I2c for BlockingI2c {
    async fn write(&mut self, address: u8, bytes: &[u8]) -> Result<(), Error> {
        self.0.write(address, bytes)
    }

    async fn transaction(
        &mut self,
        address: u8,
        operations: &mut [Operation<'_>],
    ) -> Result<(), Error> {
        self.0.transaction_slice(address, operations)
    }
}

struct SpinDelay;

impl DelayNs for SpinDelay {
    fn delay_ns(&mut self, nanoseconds: u32) {
        cortex_m::asm::delay(nanoseconds.div_ceil(1000) * (CLOCK_HZ / 1_000_000));
    }
}
