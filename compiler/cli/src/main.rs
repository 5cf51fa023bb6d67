//! The `acec` command.

fn main() {}
