//! Ascend C for the C++ front end: built-in headers, and the bindings of their natives.

pub mod device;
pub mod host;
mod native;
#[cfg(test)]
mod tests;

ascope_base::catalogue!("locales");
