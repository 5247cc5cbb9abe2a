//! Which serial ports have boards. They are told by what USB says of them, and nothing is sent to any.

use std::path::Path;

use lifelet_link::{USB_IDS, USB_PRODUCT};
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

/// Windows gives its driver's name in place of the product's.
fn boards_among(ports: Vec<SerialPortInfo>, has_names: bool) -> Vec<String> {
    let is_board = |port: &SerialPortInfo| {
        matches!(&port.port_type, SerialPortType::UsbPort(usb)
            if (usb.vid, usb.pid) == USB_IDS && (!has_names || usb.product.as_deref() == Some(USB_PRODUCT)))
    };
    // macOS lists each port twice, and this form of it waits for a carrier.
    let mut names: Vec<_> = ports
        .into_iter()
        .filter(is_board)
        .map(|port| port.port_name)
        .filter(|name| !name.starts_with("/dev/tty."))
        .collect();
    names.sort();
    names
}

#[cfg(test)]
mod tests {
    use serialport::UsbPortInfo;

    use super::*;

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
