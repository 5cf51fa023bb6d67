//! Answer English questions over rules written in Attempto Controlled English.
