//! A run as files that other programs read.

pub mod archive;
pub mod json;
mod pipe_table;
pub mod table;
mod trace;
