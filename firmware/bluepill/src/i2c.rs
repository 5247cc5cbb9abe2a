//! The wiring of a panel on I2C1: SCL on PB6 and SDA on PB7.

use embedded_hal::delay::DelayNs;
use embedded_hal::i2c::{ErrorType, Operation};
use lifelet_device::{Fault, I2cPort, Port, Wiring, free_i2c_bus};
use stm32f1xx_hal::gpio::{Cr, PB6, PB7, PinState};
use stm32f1xx_hal::i2c::{DutyCycle, Error, I2c, Mode};
use stm32f1xx_hal::{pac::I2C1, prelude::*, rcc::Rcc};

use crate::board::CLOCK_HZ;

pub struct Bus(I2c<I2C1>);

impl Bus {
    /// The HAL spins on a stuck bus until the watchdog restarts the board, so start-up is the one
    /// place where the bus is freed.
    pub fn new(i2c: I2C1, scl: PB6, sda: PB7, control: &mut Cr<'B', false>, rcc: &mut Rcc) -> Self {
        let mut scl = scl.into_open_drain_output_with_state(control, PinState::High);
        let mut sda = sda.into_open_drain_output_with_state(control, PinState::High);
        if let Err(fault) = free_i2c_bus(&mut sda, &mut scl, &mut Spin) {
            defmt::warn!("{}", fault);
        }
        let pins = (scl.into_alternate_open_drain(control), sda.into_alternate_open_drain(control));
        Self(I2c::new(i2c, pins, Mode::fast(400.kHz(), DutyCycle::Ratio2to1), rcc))
    }
}

impl Wiring for Bus {
    async fn connect(&mut self) -> Result<impl Port, Fault> {
        self.0.reset();
        I2cPort::probe(self).await
    }
}

impl ErrorType for Bus {
    type Error = Error;
}

/// Blocking calls under the async trait. SysTick still catches the buttons meanwhile.
impl embedded_hal_async::i2c::I2c for Bus {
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

struct Spin;

impl DelayNs for Spin {
    fn delay_ns(&mut self, nanoseconds: u32) {
        cortex_m::asm::delay(nanoseconds.div_ceil(1000) * (CLOCK_HZ / 1_000_000));
    }
}
