//! A sign of life on the terminal during long work.

use std::io::{IsTerminal, stderr};
use std::sync::{Arc, Mutex};
use std::time::{Duration, Instant};

use acec_reasoner::Options;
use indicatif::{HumanCount, ProgressBar};

/// Work that ends sooner shows nothing.
const PATIENCE: Duration = Duration::from_millis(700);
const TICK: Duration = Duration::from_millis(120);

/// One line on standard error, if that is a terminal. Clones share it.
#[derive(Clone)]
pub struct Progress(Option<Arc<Mutex<Line>>>);

struct Line {
    since: Option<Instant>,
    bar: Option<ProgressBar>,
}

impl Progress {
    pub fn new() -> Self {
        Self(stderr().is_terminal().then(|| {
            Arc::new(Mutex::new(Line {
                since: None,
                bar: None,
            }))
        }))
    }

    /// Options under which evaluation reports here.
    pub fn watch(&self, options: Options) -> Options {
        let progress = self.clone();
        match self.0 {
            Some(_) => options.progress(move |facts| {
                progress.show(|| format!("{} facts derived", HumanCount(facts)))
            }),
            None => options,
        }
    }

    /// A reader that reports here how far it has come.
    #[cfg(feature = "store")]
    pub fn reading<R: std::io::Read>(
        &self,
        inner: R,
        size: Option<u64>,
    ) -> impl std::io::Read + use<R> {
        struct Counted<R>(R, u64, Option<u64>, Progress);

        impl<R: std::io::Read> std::io::Read for Counted<R> {
            fn read(&mut self, buffer: &mut [u8]) -> std::io::Result<usize> {
                let Self(inner, done, size, progress) = self;
                let length = inner.read(buffer)?;
                *done += length as u64;
                progress.show(|| match *size {
                    Some(size) if *done >= size => "indexing".to_owned(),
                    Some(size) => format!(
                        "{}% of {} read",
                        *done * 100 / size,
                        indicatif::HumanBytes(size)
                    ),
                    None => format!("{} read", indicatif::HumanBytes(*done)),
                });
                Ok(length)
            }
        }

        Counted(inner, 0, size, self.clone())
    }

    pub fn show(&self, message: impl FnOnce() -> String) {
        let Some(Ok(mut line)) = self.0.as_ref().map(|line| line.lock()) else {
            return;
        };
        if line.since.get_or_insert_with(Instant::now).elapsed() >= PATIENCE {
            let bar = line.bar.get_or_insert_with(|| {
                let bar = ProgressBar::new_spinner();
                bar.enable_steady_tick(TICK);
                bar
            });
            bar.set_message(message());
        }
    }

    /// Makes way for other output.
    pub fn clear(&self) {
        if let Some(Ok(mut line)) = self.0.as_ref().map(|line| line.lock()) {
            line.since = None;
            line.bar.take().inspect(ProgressBar::finish_and_clear);
        }
    }
}
