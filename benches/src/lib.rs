//! The workloads that acec is measured on, and the cases whose work counters are held to a baseline.

pub mod baseline;
pub mod cases;
pub mod interview;
pub mod workloads;
