//! Looks into a core's memories at one instruction.
