//! The line protocol of `--batch` and `acec session`: a line of JSON in, and a line of JSON out.

mod batch;
mod session;

use acec_reasoner::Error;
use serde::Serialize;
use serde_json::Value;

use crate::reply::Reply;

/// Replies to requests, one line at a time.
pub struct Handler(Box<ReplyToLine>);

type ReplyToLine = dyn FnMut(&[u8]) -> String + Send;

impl Handler {
    /// `handle` is given each line that is a JSON object. Every other line is refused.
    fn new<B: Default + Serialize>(
        mut handle: impl FnMut(Value, &mut Reply<B>) -> Result<(), Error> + Send + 'static,
    ) -> Self {
        Self(Box::new(move |line| {
            let line = line.strip_prefix("\u{feff}".as_bytes()).unwrap_or(line);
            let reply = Reply::of(|reply| {
                reply.id = Some(Value::Null);
                let mut json: Value = serde_json::from_slice(line).map_err(malformed)?;
                let fields = json.as_object_mut();
                let fields = fields.ok_or_else(|| malformed("it is not an object"))?;
                reply.id = Some(fields.remove("id").unwrap_or_default());
                handle(json, reply)
            });
            serde_json::to_string(&reply).expect("a reply has only string keys")
        }))
    }

    /// The reply to a line, with no line break. A bad request gets a reply too.
    pub fn reply(&mut self, line: &[u8]) -> String {
        (self.0)(line)
    }
}

fn malformed(cause: impl std::fmt::Display) -> Error {
    Error::usage(format!("the line is no request: {cause}"))
}
