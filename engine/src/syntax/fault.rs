//! What can be wrong with a text.

use super::Span;

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Fault {
    pub kind: FaultKind,
    pub span: Span,
    pub message: String,
    pub help: Option<String>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum FaultKind {
    Syntax,
    /// A relation or type that nothing defines.
    Undefined,
    /// A use that does not fit a declaration or another use.
    Mismatch,
    /// A variable that nothing binds.
    Unsafe,
    /// A part of Soufflé's language outside our subset.
    Unsupported,
    Limit,
}

impl Fault {
    pub(super) fn new(kind: FaultKind, span: &Span, message: impl Into<String>) -> Self {
        Self {
            kind,
            span: span.clone(),
            message: message.into(),
            help: None,
        }
    }

    pub(super) fn syntax(span: &Span, message: impl Into<String>) -> Self {
        Self::new(FaultKind::Syntax, span, message)
    }

    pub(super) fn unsupported(span: &Span, feature: &str) -> Self {
        let message = format!("acec does not run {feature}");
        Self::new(FaultKind::Unsupported, span, message)
    }

    pub(super) fn help(mut self, help: impl Into<String>) -> Self {
        self.help = Some(help.into());
        self
    }
}
