//! The desk's end of the link: finds a Lifelet board on a serial port, and talks to it.
//!
//! ```no_run
//! use lifelet_link::{Reply, Request};
//! use lifelet_remote::Connection;
//!
//! let mut board = Connection::open(None)?;
//! if let Reply::Status(status) = board.ask(&Request::Status)? {
//!     println!("{} of {} slots are used", status.saved, status.slots);
//! }
//! # Ok::<(), lifelet_remote::Error>(())
//! ```

mod connection;
mod error;
mod ports;

pub use connection::Connection;
pub use error::Error;
pub use ports::{PORT_VARIABLE, candidates};
