//! The boards that there is firmware for.

use clap::ValueEnum;

use crate::Family;

/// A board that there is firmware for.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, ValueEnum)]
pub enum BoardModel {
    /// Raspberry Pi Pico and Pico W
    #[default]
    #[value(alias = "pico-w")]
    Pico,
    /// Raspberry Pi Pico 2 and Pico 2 W
    #[value(alias = "pico2-w", alias = "pico-2")]
    Pico2,
    /// STM32F103C8 Blue Pill
    #[value(alias = "blue-pill")]
    Bluepill,
}

impl BoardModel {
    /// Its name on the command line and in file names.
    pub fn name(self) -> &'static str {
        match self {
            Self::Pico => "pico",
            Self::Pico2 => "pico2",
            Self::Bluepill => "bluepill",
        }
    }

    /// Its Rust target.
    pub fn target(self) -> &'static str {
        match self {
            Self::Pico => "thumbv6m-none-eabi",
            Self::Pico2 => "thumbv8m.main-none-eabihf",
            Self::Bluepill => "thumbv7m-none-eabi",
        }
    }

    /// What probe-rs calls its chip.
    pub fn probe_chip(self) -> &'static str {
        match self {
            Self::Pico => "RP2040",
            Self::Pico2 => "RP235x",
            Self::Bluepill => "STM32F103C8",
        }
    }

    /// Its chip's family, if it is flashed with a UF2 file.
    pub fn family(self) -> Option<Family> {
        match self {
            Self::Pico => Some(Family::Rp2040),
            Self::Pico2 => Some(Family::Rp2350),
            Self::Bluepill => None,
        }
    }

    pub(crate) fn package(self) -> &'static str {
        if self.family().is_some() { "lifelet-rp" } else { "lifelet-bluepill" }
    }
}
