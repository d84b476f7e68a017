//! Small kernels against the vendor's documented rules, worked values and published timings.

mod bench;
mod cores;
mod faults;
mod ordering;
mod timing;
mod values;
