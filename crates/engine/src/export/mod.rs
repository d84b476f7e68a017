//! A run as files that other programs read.

pub mod json;
mod pipe_table;
pub mod table;
mod trace;
