//! Small kernels against the vendor's documented rules, worked values and published timings.

mod arithmetic;
mod bench;
mod compare;
mod cores;
mod faults;
mod memory;
mod ordering;
mod packing;
mod reductions;
mod timing;
mod values;
