//! DRS to stratified Datalog. An inner crate of acec: its API may change in any release.
