//! The wiring of a panel on SPI.

use embassy_rp::Peri;
use embassy_rp::gpio::{Level, Output, Pin};
use embassy_rp::spi::{Blocking, ClkPin, Config, Instance, MosiPin, Spi};
use embassy_time::Delay;
use embedded_hal_bus::spi::ExclusiveDevice;
use lifelet_device::{Fault, Port, SpiPort, Wiring, reset_panel};

/// The fastest clock that an SH1106 takes. An SSD1306 could go faster, but a frame already takes
/// only 2 ms.
const HZ: u32 = 4_000_000;

pub struct SpiWiring<T: Instance + 'static> {
    device: ExclusiveDevice<Spi<'static, T, Blocking>, Output<'static>, Delay>,
    data_or_command: Output<'static>,
    reset: Option<Output<'static>>,
}

impl<T: Instance> SpiWiring<T> {
    pub fn new(
        bus: Peri<'static, T>,
        sck: Peri<'static, impl ClkPin<T>>,
        mosi: Peri<'static, impl MosiPin<T>>,
        select: Peri<'static, impl Pin>,
        data_or_command: Peri<'static, impl Pin>,
        reset: Option<Output<'static>>,
    ) -> Self {
        let mut config = Config::default();
        config.frequency = HZ;
        let bus = Spi::new_blocking_txonly(bus, sck, mosi, config);
        let Ok(device) = ExclusiveDevice::new(bus, Output::new(select, Level::High), Delay);
        Self { device, data_or_command: Output::new(data_or_command, Level::Low), reset }
    }
}

impl<T: Instance> Wiring for SpiWiring<T> {
    async fn connect(&mut self) -> Result<impl Port, Fault> {
        if let Some(reset) = &mut self.reset {
            reset_panel(reset, &mut Delay);
        }
        Ok(SpiPort::new(&mut self.device, &mut self.data_or_command))
    }
}
