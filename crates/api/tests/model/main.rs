//! Small kernels against the vendor's documented rules, worked values and published timings.

mod bench;
mod compare;
mod cores;
mod faults;
mod ordering;
mod reductions;
mod timing;
mod values;
