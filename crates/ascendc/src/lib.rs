//! Ascend C for the C++ front end: built-in headers, and the bindings of their natives.

mod budget;
pub mod device;
pub mod host;
mod native;
#[cfg(test)]
mod tests;

pub use self::budget::Budget;

ascope_base::catalogue!("locales");
