//! Layouts, views and the checks of each call's arguments.

#![cfg(unix)]

mod accepted;
mod bad_input;
#[path = "../support/mod.rs"]
mod support;
mod views;
