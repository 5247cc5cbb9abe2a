//! Picks the chip's memory layout, and generates the `wired!` macro, which names the chosen pins.
//! `cargo xtask firmware` checks the pins and passes them in environment variables. A pin that is
//! not given keeps its default.

mod default_pins;

use std::{env, fs, path::PathBuf};

fn pin(name: &str) -> Option<u8> {
    println!("cargo::rerun-if-env-changed=LIFELET_{name}");
    env::var(format!("LIFELET_{name}"))
        .ok()
        .map(|number| number.parse().expect("a pin is a number"))
}

fn main() {
    let out = PathBuf::from(env::var_os("OUT_DIR").expect("Cargo sets OUT_DIR"));
    let layout = if cfg!(feature = "pico2") { "pico2.x" } else { "pico.x" };
    fs::copy(layout, out.join("memory.x")).expect("the layout can be copied");
    println!("cargo::rerun-if-changed={layout}");
    println!("cargo::rustc-link-search={}", out.display());
    let boot2 = cfg!(feature = "pico").then_some("-Tlink-rp.x");
    for argument in ["--nmagic", "-Tlink.x", "-Tdefmt.x"].into_iter().chain(boot2) {
        println!("cargo::rustc-link-arg-bins={argument}");
    }

    let sda = pin("SDA").unwrap_or(default_pins::SDA);
    let scl = pin("SCL").unwrap_or(default_pins::SCL);
    let sck = pin("SCK").unwrap_or(default_pins::SCK);
    let mosi = pin("MOSI").unwrap_or(default_pins::MOSI);
    let cs = pin("CS").unwrap_or(default_pins::CS);
    let dc = pin("DC").unwrap_or(default_pins::DC);
    let a = pin("BUTTON_A").unwrap_or(default_pins::BUTTON_A);
    let b = pin("BUTTON_B").unwrap_or(default_pins::BUTTON_B);
    let reset = pin("RESET").or(cfg!(feature = "spi").then_some(default_pins::RESET_ON_SPI));
    let (pins, wiring) = if cfg!(feature = "spi") {
        let wiring =
            format!("SPI, with SCK on GP{sck}, MOSI on GP{mosi}, CS on GP{cs} and DC on GP{dc}");
        (vec![sck, mosi, cs, dc], wiring)
    } else {
        (vec![sda, scl], format!("I2C, with SDA on GP{sda} and SCL on GP{scl}"))
    };
    let with_reset = reset.map_or(String::new(), |pin| format!("; RES on GP{pin}"));
    println!("cargo::rustc-env=LIFELET_WIRING={wiring}{with_reset}");
    // The UART uses GP0 and GP1, so it is left out if either is wired to something else.
    println!("cargo::rustc-check-cfg=cfg(uart)");
    if cfg!(feature = "link") && pins.into_iter().chain([a, b]).chain(reset).all(|pin| pin > 1) {
        println!("cargo::rustc-cfg=uart");
    }

    let reset = reset.map_or("None".into(), |pin| format!("Some($p.PIN_{pin}.into())"));
    let i2c = sda / 2 % 2;
    let spi = sck / 8 % 2;
    let code = format!(
        "macro_rules! wired {{
            ($p:ident.i2c) => {{ $p.I2C{i2c} }};
            ($p:ident.sda) => {{ $p.PIN_{sda} }};
            ($p:ident.scl) => {{ $p.PIN_{scl} }};
            ($p:ident.spi) => {{ $p.SPI{spi} }};
            ($p:ident.sck) => {{ $p.PIN_{sck} }};
            ($p:ident.mosi) => {{ $p.PIN_{mosi} }};
            ($p:ident.cs) => {{ $p.PIN_{cs} }};
            ($p:ident.dc) => {{ $p.PIN_{dc} }};
            ($p:ident.reset) => {{ {reset} }};
            ($p:ident.button_a) => {{ $p.PIN_{a} }};
            ($p:ident.button_b) => {{ $p.PIN_{b} }};
        }}"
    );
    fs::write(out.join("wired.rs"), code).expect("OUT_DIR can be written");
}
