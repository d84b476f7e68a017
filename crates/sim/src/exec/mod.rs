//! What instructions do to bytes. Their operands have been checked to lie inside memory.

pub mod cube;
pub mod dma;
pub mod mmad;
pub mod vector;
