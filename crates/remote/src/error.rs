//! Why a board cannot be talked to, and what to do about it.

use std::io;

use lifelet_link::Refusal;

/// Why a board cannot be talked to. Each message says what to do.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// No port was named, and no board is on USB.
    #[error(
        "no board was found on USB. Plug it in with a cable that carries data, and flash it if you have not. \
         For a UART adapter or the emulator, name the port with --port or LIFELET_PORT"
    )]
    NoBoard,
    /// No port was named, and each of these ports has a board.
    #[error("there are several boards: choose one of {} with --port or LIFELET_PORT", .0.join(", "))]
    Several(Vec<String>),
    /// The port does not exist.
    #[error("{0}: there is no such port. Check the cable, and see `lifelet device list`")]
    Missing(String),
    /// Another program has the port.
    #[error("{0} is in use. Close the serial monitor or other program that has it, and try again")]
    Busy(String),
    /// The user may not use the port.
    #[error(
        "{0}: permission denied. Join the group that `ls -l` shows for it, as with \
         `sudo usermod -aG dialout $USER`, and log in again"
    )]
    Denied(String),
    /// The port cannot be set up, for this reason.
    #[error("{0} cannot be used as a serial port ({1}). See `lifelet device list`")]
    Unusable(String, String),
    /// The port failed while it was open.
    #[error("{0}: the connection was lost ({1}). Check the cable, and try again")]
    Lost(String, io::Error),
    /// Nothing on the port answers.
    #[error(
        "{0}: no board answers. Check that it is powered and runs Lifelet, and on a UART that GP0 goes \
         to the adapter's RX, GP1 to its TX, and the grounds are joined"
    )]
    Silent(String),
    /// The answer cannot be understood, probably because the firmware is of a later release.
    #[error(
        "the board's answer is not one that this release knows: update lifelet, or flash the board again"
    )]
    Foreign,
    /// The request does not fit a frame.
    #[error("that is too long to send")]
    TooLong,
    /// The board refused the request.
    #[error(transparent)]
    Refused(#[from] Refusal),
}
