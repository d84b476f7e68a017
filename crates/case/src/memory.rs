//! What a core's memories hold at one instruction.
