//! Requests to terminate, as console events.
//!
//! When a console is closed, Windows ends the process as soon as its handler returns. tokio's handler does
//! not return, which leaves the five seconds that Windows allows to save in.

use std::future::poll_fn;
use std::io;
use std::task::Poll;

use tokio::signal::windows::{ctrl_break, ctrl_c, ctrl_close};

use super::Request;

pub fn on_request(mut handler: impl FnMut(Request) + Send + 'static) -> io::Result<()> {
    let runtime = tokio::runtime::Builder::new_current_thread().enable_all().build()?;
    let entered = runtime.handle().enter();
    let mut interrupts = ctrl_c()?;
    let mut breaks = ctrl_break()?;
    let mut closings = ctrl_close()?;
    let listen = poll_fn(move |context| {
        while interrupts.poll_recv(context).is_ready() || breaks.poll_recv(context).is_ready() {
            handler(Request::Stop);
        }
        while closings.poll_recv(context).is_ready() {
            handler(Request::Hangup);
        }
        Poll::<()>::Pending
    });
    drop(entered);
    std::thread::Builder::new().spawn(move || runtime.block_on(listen)).map(drop)
}
