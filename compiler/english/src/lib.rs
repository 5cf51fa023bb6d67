//! ACE to DRS and back. An inner crate of acec: its API may change in any release.
