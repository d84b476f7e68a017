//! Where the mismatches of an output lie.
