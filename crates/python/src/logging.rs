//! Hands Regraft's messages to Python's `logging`.

use std::fmt::Debug;

use pyo3::prelude::*;
use tracing::field::Field;
use tracing::{Event, Level, Subscriber};
use tracing_subscriber::filter::Targets;
use tracing_subscriber::layer::Context;
use tracing_subscriber::prelude::*;

/// Not called on import, since the command line has its own subscriber.
pub(crate) fn start() {
    let ours = Targets::new().with_target("regraft", Level::INFO);
    let subscriber = tracing_subscriber::registry().with(ToPython.with_filter(ours));
    let _ = subscriber.try_init();
}

struct ToPython;

impl<S: Subscriber> tracing_subscriber::Layer<S> for ToPython {
    fn on_event(&self, event: &Event<'_>, _: Context<'_, S>) {
        let mut message = String::new();
        event.record(&mut |_: &Field, value: &dyn Debug| message += &format!("{value:?}"));
        let method = match *event.metadata().level() {
            Level::ERROR => "error",
            Level::WARN => "warning",
            _ => "info",
        };
        // A message that cannot be logged must not end a search.
        Python::try_attach(|py| {
            let logging = py.import("logging")?;
            let logger = logging.call_method1("getLogger", ("regraft",))?;
            logger.call_method1(method, (message,)).map(drop)
        });
    }
}
