//! The public API of release 0.1.0, as its users wrote against it. A change that would break one of
//! them fails to compile here. A later release adds lines to these files and changes none.

/// `has!(A, B: Clone + Send)` compiles only if each type has each of the traits.
macro_rules! has {
    ($($type:ty),+: $($bounds:tt)+) => {
        const _: () = {
            const fn check<T: $($bounds)+>() {}
            $(check::<$type>();)+
        };
    };
}

/// Compiles only if each function has the signature beside it.
macro_rules! signatures {
    ($($function:path: $signature:ty;)+) => {
        $(
            #[allow(clippy::type_complexity, reason = "the type is the released signature")]
            const _: $signature = $function;
        )+
    };
}

/// Compiles only if each field is public, and of exactly the type beside it.
macro_rules! fields {
    ($owner:ty { $($field:ident: $type:ty),+ $(,)? }) => {
        $(const _: fn(&mut $owner) -> *mut $type = |it| &raw mut it.$field;)+
    };
}

mod kit;
mod reasoner;

use std::panic::{RefUnwindSafe, UnwindSafe};

/// The auto traits that let a value be shared between threads.
trait Shareable: Send + Sync + Unpin {}
impl<T: Send + Sync + Unpin> Shareable for T {}

/// Every auto trait.
trait PlainData: Shareable + UnwindSafe + RefUnwindSafe {}
impl<T: Shareable + UnwindSafe + RefUnwindSafe> PlainData for T {}
