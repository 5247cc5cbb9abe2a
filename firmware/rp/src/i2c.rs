//! The wiring of a panel on I2C.

use embassy_rp::gpio::{Level, Output, OutputOpenDrain, Pin};
use embassy_rp::i2c::{Config, I2c, Instance, InterruptHandler, SclPin, SdaPin};
use embassy_rp::interrupt::typelevel::Binding;
use embassy_rp::peripherals::{I2C0, I2C1};
use embassy_rp::{Peri, bind_interrupts};
use embassy_time::Delay;
use lifelet_device::{Fault, I2cPort, Port, Wiring, free_i2c_bus, reset_panel};

/// The controller adds about 19 clocks to each SCL period, so asking for this gives just under
/// 400 kHz on the wire, where asking for 400 would give 376.
const NOMINAL_HZ: u32 = 424_000;

bind_interrupts!(pub struct Interrupts {
    I2C0_IRQ => InterruptHandler<I2C0>;
    I2C1_IRQ => InterruptHandler<I2C1>;
});

pub struct I2cWiring<T: Instance + 'static, Sda: Pin, Scl: Pin> {
    pub bus: Peri<'static, T>,
    pub sda: Peri<'static, Sda>,
    pub scl: Peri<'static, Scl>,
    pub reset: Option<Output<'static>>,
}

impl<T: Instance, Sda: SdaPin<T>, Scl: SclPin<T>> Wiring for I2cWiring<T, Sda, Scl>
where
    Interrupts: Binding<T::Interrupt, InterruptHandler<T>>,
{
    async fn connect(&mut self) -> Result<impl Port, Fault> {
        if let Some(reset) = &mut self.reset {
            reset_panel(reset, &mut Delay);
        }
        free_i2c_bus(
            &mut open_drain(self.sda.reborrow()),
            &mut open_drain(self.scl.reborrow()),
            &mut Delay,
        )?;
        let mut config = Config::default();
        config.frequency = NOMINAL_HZ;
        let bus = self.bus.reborrow();
        let scl = self.scl.reborrow();
        let sda = self.sda.reborrow();
        I2cPort::probe(I2c::new_async(bus, scl, sda, Interrupts, config)).await
    }
}

fn open_drain(pin: Peri<'_, impl Pin>) -> OutputOpenDrain<'_> {
    let mut pin = OutputOpenDrain::new(pin, Level::High);
    pin.set_pullup(true);
    pin
}
