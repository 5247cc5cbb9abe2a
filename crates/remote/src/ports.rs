//! Finds the serial ports that have boards. A board is recognised by its USB ids and name, so
//! nothing is sent to any port.

use std::path::Path;

use lifelet_link::{BAUD, USB_IDS, USB_PRODUCT};
use serialport::{SerialPortInfo, SerialPortType};

/// The environment variable that names a port for when none is given.
const PORT_VARIABLE: &str = "LIFELET_PORT";

/// The port in the environment variable `LIFELET_PORT`, or else every port on USB that has a board.
pub fn candidates() -> Vec<String> {
    if let Some(port) = std::env::var(PORT_VARIABLE).ok().filter(|port| !port.is_empty()) {
        return vec![port];
    } else if cfg!(target_os = "linux") && !Path::new("/sys/class/tty").is_dir() {
        // `serialport` would panic.
        return Vec::new();
    }
    boards_among(serialport::available_ports().unwrap_or_default(), !cfg!(windows))
}

/// The names of the ports that have boards. `has_names` is false on Windows, which reports its
/// driver's name in place of the product's.
fn boards_among(ports: Vec<SerialPortInfo>, has_names: bool) -> Vec<String> {
    let is_board = |port: &SerialPortInfo| {
        matches!(&port.port_type, SerialPortType::UsbPort(usb)
            if (usb.vid, usb.pid) == USB_IDS && (!has_names || usb.product.as_deref() == Some(USB_PRODUCT)))
    };
    // macOS lists each port twice, as `cu.` and as `tty.`. Opening the second waits for a carrier
    // signal.
    let mut names: Vec<_> = ports
        .into_iter()
        .filter(is_board)
        .map(|port| port.port_name)
        .filter(|name| !name.starts_with("/dev/tty."))
        .collect();
    names.sort();
    names
}

/// The baud rate to ask `serialport` for when opening this port.
pub(crate) fn baud_rate(port: &str) -> u32 {
    // The emulator's port is a symbolic link to its pseudo-terminal.
    let device = std::fs::canonicalize(port).unwrap_or_else(|_| port.into());
    baud_rate_of_device(&device, cfg!(target_vendor = "apple"))
}

/// On macOS, setting the speed of a pseudo-terminal fails, and a rate of 0 tells `serialport` not to
/// try. Pseudo-terminals are named `/dev/ttys000` and so on there. Elsewhere 0 means "hang up".
fn baud_rate_of_device(device: &Path, is_apple: bool) -> u32 {
    let number = device.to_str().and_then(|name| name.strip_prefix("/dev/ttys"));
    let is_pseudo_terminal = number.is_some_and(|number| number.parse::<u32>().is_ok());
    if is_apple && is_pseudo_terminal { 0 } else { BAUD }
}

#[cfg(test)]
mod tests {
    use serialport::UsbPortInfo;

    use super::*;

    #[test]
    fn only_a_pseudo_terminal_on_macos_is_opened_with_no_baud_rate() {
        for (device, is_apple, expected) in [
            ("/dev/ttys003", true, 0),
            ("/dev/cu.usbserial-1410", true, BAUD),
            ("/dev/tty.usbmodem1", true, BAUD),
            ("/dev/ttys003", false, BAUD),
            ("/dev/pts/3", false, BAUD),
            ("COM3", false, BAUD),
        ] {
            assert_eq!(baud_rate_of_device(Path::new(device), is_apple), expected, "{device}");
        }
    }

    #[test]
    fn only_lifelets_own_ports_are_picked_and_each_once() {
        let usb = |name: &str, (vid, pid), product: &str| SerialPortInfo {
            port_name: name.into(),
            port_type: SerialPortType::UsbPort(UsbPortInfo {
                vid,
                pid,
                serial_number: None,
                manufacturer: None,
                product: Some(product.into()),
            }),
        };
        let ports = vec![
            SerialPortInfo { port_name: "/dev/ttyS0".into(), port_type: SerialPortType::PciPort },
            usb("/dev/ttyACM0", USB_IDS, "Pico"),
            usb("/dev/ttyACM1", USB_IDS, "Lifelet"),
            usb("/dev/ttyUSB0", (0x1A86, 0x7523), "Lifelet"),
            usb("/dev/tty.usbmodem1", USB_IDS, "Lifelet"),
            usb("/dev/cu.usbmodem1", USB_IDS, "Lifelet"),
        ];
        assert_eq!(boards_among(ports.clone(), true), ["/dev/cu.usbmodem1", "/dev/ttyACM1"]);
        assert_eq!(boards_among(ports[..2].into(), false), ["/dev/ttyACM0"]);
    }
}
