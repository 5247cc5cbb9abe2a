//! What is wired to which pin, and the flags that say so.

use std::fmt::Display;

use anyhow::{Result, bail, ensure};
use clap::{Args, ValueEnum};

use crate::{BoardModel, default_pins};

/// The panel's controller.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, ValueEnum)]
pub enum PanelChip {
    /// Most 0.91 and 0.96 inch modules
    #[default]
    Ssd1306,
    /// Most 1.3 inch modules, whatever they were sold as
    Sh1106,
}

/// The panel's size.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, ValueEnum)]
pub enum PanelSize {
    /// 0.96 and 1.3 inch modules
    #[default]
    #[value(name = "128x64")]
    Rows64,
    /// 0.91 inch modules
    #[value(name = "128x32")]
    Rows32,
}

impl PanelSize {
    /// In pixels.
    pub fn rows(self) -> u32 {
        if self == Self::Rows64 { 64 } else { 32 }
    }
}

/// The panel's bus, with its GP numbers.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[expect(missing_docs, reason = "the fields are named after the module's pins")]
pub enum Bus {
    I2c { sda: u8, scl: u8 },
    Spi { sck: u8, mosi: u8, cs: u8, dc: u8 },
}

/// A panel and its pins, with the defaults filled in and checked to be possible on the board.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct ResolvedWiring {
    /// The panel's controller.
    pub chip: PanelChip,
    /// The panel's size.
    pub height: PanelSize,
    /// The panel's bus.
    pub bus: Bus,
    /// The pin to the panel's RES.
    pub reset: Option<u8>,
    /// The pins of buttons A and B.
    pub buttons: [u8; 2],
    /// Whether the image has the link, the store and the hunt.
    pub link: bool,
}

/// The flags that describe a [`ResolvedWiring`].
#[derive(Args, Clone, Copy, Debug, Default)]
#[command(next_help_heading = "Panel and pins (GP numbers; the Blue Pill's pins are fixed)", about = None)]
#[expect(missing_docs, reason = "a pin is described by its help")]
pub struct WiringFlags {
    /// The panel's size
    #[arg(long, value_enum, default_value_t)]
    pub panel: PanelSize,
    /// The panel's controller
    #[arg(long, value_enum, default_value_t)]
    pub chip: PanelChip,
    #[arg(long, value_name = "GP", value_parser = pin, conflicts_with = "spi")]
    #[arg(help = help("I2C data", default_pins::SDA))]
    pub sda: Option<u8>,
    #[arg(long, value_name = "GP", value_parser = pin, conflicts_with = "spi")]
    #[arg(help = help("I2C clock", default_pins::SCL))]
    pub scl: Option<u8>,
    /// The panel is on SPI, not I2C
    #[arg(long)]
    pub spi: bool,
    #[arg(long, value_name = "GP", value_parser = pin, requires = "spi")]
    #[arg(help = help("SPI clock, also marked D0", default_pins::SCK))]
    pub sck: Option<u8>,
    #[arg(long, value_name = "GP", value_parser = pin, requires = "spi")]
    #[arg(help = help("SPI data, also marked D1", default_pins::MOSI))]
    pub mosi: Option<u8>,
    #[arg(long, value_name = "GP", value_parser = pin, requires = "spi")]
    #[arg(help = help("SPI chip select", default_pins::CS))]
    pub cs: Option<u8>,
    #[arg(long, value_name = "GP", value_parser = pin, requires = "spi")]
    #[arg(help = help("SPI data or command", default_pins::DC))]
    pub dc: Option<u8>,
    #[arg(long, value_name = "GP", value_parser = pin)]
    #[arg(help = help("The panel's RES", format!("{} on SPI, none on I2C", default_pins::RESET_ON_SPI)))]
    pub reset: Option<u8>,
    #[arg(long, value_name = "GP", value_parser = pin)]
    #[arg(help = help("Button A, to ground", default_pins::BUTTON_A))]
    pub button_a: Option<u8>,
    #[arg(long, value_name = "GP", value_parser = pin)]
    #[arg(help = help("Button B, to ground", default_pins::BUTTON_B))]
    pub button_b: Option<u8>,
    /// Leave out the link, the store and the hunt, as the Blue Pill always does
    #[arg(long)]
    pub no_link: bool,
}

/// A pin's line in `--help`. Its default is not given to clap, because the Blue Pill must be able to
/// tell whether the flag was used.
fn help(about: &str, default: impl Display) -> String {
    format!("{about} [default: {default}]")
}

fn pin(text: &str) -> Result<u8, &'static str> {
    text.to_ascii_lowercase()
        .trim_start_matches("gpio")
        .trim_start_matches("gp")
        .parse()
        .map_err(|_| "write a GP number, such as 4 or GP4")
}

/// The pins on a Pico's header. The others are used on the board.
fn header_pins() -> impl Iterator<Item = u8> {
    (0..=22).chain(26..=28)
}

fn check(flag: &str, pin: u8, condition: &str, can: impl Fn(u8) -> bool) -> Result<u8> {
    let possible: Vec<u8> = header_pins().filter(|&pin| can(pin)).collect();
    let list: Vec<String> = possible.iter().map(u8::to_string).collect();
    ensure!(
        possible.contains(&pin),
        "--{flag} cannot be GP{pin}{condition}; it can be {}",
        list.join(", ")
    );
    Ok(pin)
}

impl WiringFlags {
    /// Each pin that was given, under its flag's name.
    pub(crate) fn pins(&self) -> impl Iterator<Item = (&'static str, u8)> {
        let pins = [
            ("sda", self.sda),
            ("scl", self.scl),
            ("sck", self.sck),
            ("mosi", self.mosi),
            ("cs", self.cs),
            ("dc", self.dc),
            ("reset", self.reset),
            ("button-a", self.button_a),
            ("button-b", self.button_b),
        ];
        pins.into_iter().filter_map(|(flag, pin)| Some((flag, pin?)))
    }

    /// Fills in the defaults, and refuses what the board cannot do.
    pub fn resolve(&self, board: BoardModel) -> Result<ResolvedWiring> {
        if board == BoardModel::Bluepill && (self.spi || self.pins().next().is_some()) {
            bail!(
                "the Blue Pill's wiring is fixed: I2C with SCL on PB6 and SDA on PB7, and buttons on PA0 and PA1"
            );
        }
        let mut used: Vec<(&str, u8)> = Vec::new();
        let mut take = |flag, pin, condition: &str, can: &dyn Fn(u8) -> bool| {
            let owner = used.iter().find(|(_, taken)| *taken == pin);
            let condition =
                owner.map_or(condition.into(), |(owner, _)| format!(", which --{owner} has"));
            let pin = check(flag, pin, &condition, |pin| {
                can(pin) && used.iter().all(|(_, taken)| *taken != pin)
            });
            pin.inspect(|&pin| used.push((flag, pin)))
        };
        // The pins belong to the two I2C controllers in alternating pairs, and to the two SPI
        // controllers in alternating groups of eight.
        let bus = if self.spi {
            let sck = take("sck", self.sck.unwrap_or(default_pins::SCK), "", &|pin| pin % 4 == 2)?;
            let with_sck = format!(" with --sck {sck}");
            let mosi = take("mosi", self.mosi.unwrap_or(default_pins::MOSI), &with_sck, &|pin| {
                pin % 4 == 3 && pin / 8 % 2 == sck / 8 % 2
            })?;
            let cs = take("cs", self.cs.unwrap_or(default_pins::CS), "", &|_| true)?;
            Bus::Spi {
                sck,
                mosi,
                cs,
                dc: take("dc", self.dc.unwrap_or(default_pins::DC), "", &|_| true)?,
            }
        } else {
            let sda = take("sda", self.sda.unwrap_or(default_pins::SDA), "", &|pin| pin % 2 == 0)?;
            Bus::I2c {
                sda,
                scl: take(
                    "scl",
                    self.scl.unwrap_or(default_pins::SCL),
                    &format!(" with --sda {sda}"),
                    &|pin| pin % 4 == sda % 4 + 1,
                )?,
            }
        };
        let reset = self
            .reset
            .or(self.spi.then_some(default_pins::RESET_ON_SPI))
            .map(|pin| take("reset", pin, "", &|_| true))
            .transpose()?;
        let a = take("button-a", self.button_a.unwrap_or(default_pins::BUTTON_A), "", &|_| true)?;
        let b = take("button-b", self.button_b.unwrap_or(default_pins::BUTTON_B), "", &|_| true)?;
        let link = !self.no_link && board.family().is_some();
        Ok(ResolvedWiring {
            link,
            chip: self.chip,
            height: self.panel,
            bus,
            reset,
            buttons: [a, b],
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn refusal(board: BoardModel, flags: WiringFlags) -> String {
        flags.resolve(board).unwrap_err().to_string()
    }

    #[test]
    fn an_impossible_pin_is_refused_with_the_possible_ones() {
        let none = WiringFlags::default();
        for (flags, message) in [
            (
                WiringFlags { sda: Some(5), ..none },
                "--sda cannot be GP5; it can be 0, 2, 4, 6, 8, 10, 12, 14, 16, 18, 20, 22, 26, 28",
            ),
            (
                WiringFlags { sda: Some(2), ..none },
                "--scl cannot be GP5 with --sda 2; it can be 3, 7, 11, 15, 19, 27",
            ),
            (
                WiringFlags { spi: true, sck: Some(10), ..none },
                "--mosi cannot be GP19 with --sck 10; it can be 11, 15, 27",
            ),
            (
                WiringFlags { sda: Some(14), scl: Some(15), ..none },
                "--button-a cannot be GP14, which --sda has; it can be 0, 1, 2,",
            ),
            (
                WiringFlags { reset: Some(25), ..none },
                "--reset cannot be GP25; it can be 0, 1, 2, 3, 6,",
            ),
        ] {
            assert!(
                refusal(BoardModel::Pico, flags).starts_with(message),
                "{}",
                refusal(BoardModel::Pico, flags)
            );
        }
        assert!(
            refusal(BoardModel::Bluepill, WiringFlags { spi: true, ..none }).contains("SCL on PB6")
        );
    }
}
