//! The public items of `lifelet-remote` 0.1.0.

use std::fmt::{Debug, Display};
use std::io;

use lifelet_link::{Refusal, Reply, Request, Status};
use lifelet_remote::{Connection, Error, candidates};

functions! {
    fn candidates() -> Vec<String>;
}

implements!(Connection: Send, Unpin);
functions! {
    fn Connection::open(port: Option<&str>) -> Result<Connection, Error>;
    fn Connection::port(this: &Connection) -> &str;
    fn Connection::ask['s](
        this: &'s mut Connection, request: &Request<'_>,
    ) -> Result<Reply<'s>, Error>;
    fn Connection::status(this: &mut Connection) -> Result<Status<'_>, Error>;
}

variants! {
    Error {
        NoBoard, Several(Vec<String>), Missing(String), Busy(String), Denied(String),
        Unusable(String, String), Lost(String, io::Error), Silent(String), Foreign, TooLong,
        Refused(Refusal), ..
    }
}
implements!(Error: Debug, std::error::Error, Display, From<Refusal>, Send, Sync, Unpin);
