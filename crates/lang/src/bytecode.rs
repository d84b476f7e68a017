//! Instructions of the virtual machine.
//!
//! A function has a window of 64-bit registers, which starts with its arguments, and a frame in
//! memory for what needs an address.

use crate::scalar::Binary;

use crate::{FunctionId, NativeId, Scalar, SiteId};

pub type Register = u16;

#[derive(Clone, Copy, Debug)]
pub enum Op {
    Constant {
        to: Register,
        bits: u64,
    },
    Move {
        to: Register,
        from: Register,
    },
    /// The address of a place in the frame.
    FrameAddress {
        to: Register,
        offset: u32,
    },
    Load {
        scalar: Scalar,
        to: Register,
        address: Register,
        offset: u32,
    },
    Store {
        scalar: Scalar,
        from: Register,
        address: Register,
        offset: u32,
    },
    Copy {
        to: Register,
        from: Register,
        length: u32,
    },
    Zero {
        address: Register,
        length: u32,
    },
    Binary {
        op: Binary,
        scalar: Scalar,
        to: Register,
        a: Register,
        b: Register,
    },
    /// The same with a constant, which is sign-extended.
    BinaryImmediate {
        op: Binary,
        scalar: Scalar,
        to: Register,
        a: Register,
        b: i32,
    },
    /// The address of an element.
    Index {
        to: Register,
        base: Register,
        index: Register,
        size: u32,
    },
    Convert {
        scalars: [Scalar; 2],
        to: Register,
        from: Register,
    },
    Jump {
        target: u32,
    },
    JumpIf {
        test: Register,
        is_set: bool,
        target: u32,
    },
    /// The arguments are `count` registers from `first` on, and the result replaces the first.
    Call {
        callee: Callee,
        first: Register,
        count: u16,
    },
    Return {
        from: Register,
    },
}

impl Op {
    pub fn for_each_register(&mut self, each: impl FnMut(&mut Register)) {
        match self {
            Self::Jump { .. } => {}
            Self::Constant { to: a, .. }
            | Self::FrameAddress { to: a, .. }
            | Self::Zero { address: a, .. }
            | Self::JumpIf { test: a, .. }
            | Self::Call { first: a, .. }
            | Self::Return { from: a } => [a].into_iter().for_each(each),
            Self::Move { to, from }
            | Self::Load {
                to, address: from, ..
            }
            | Self::Store {
                address: to, from, ..
            }
            | Self::Copy { to, from, .. }
            | Self::BinaryImmediate { to, a: from, .. }
            | Self::Convert { to, from, .. } => [to, from].into_iter().for_each(each),
            Self::Binary { to, a, b, .. }
            | Self::Index {
                to,
                base: a,
                index: b,
                ..
            } => [to, a, b].into_iter().for_each(each),
        }
    }
}

#[derive(Clone, Copy, Debug)]
pub enum Callee {
    Function(FunctionId),
    /// The last argument is a pointer to the function.
    Pointer,
    Native(NativeId),
    Library(LibraryCall),
    /// The last argument is the count of blocks.
    Launch(FunctionId),
}

/// A standard function that the machine answers itself, by its index in one of their tables.
#[derive(Clone, Copy, Debug)]
pub enum LibraryCall {
    Handler(u8),
    Unary(u8),
    Binary(u8),
}

#[derive(Clone, Copy, Debug)]
pub struct Instruction {
    pub op: Op,
    /// What it costs on the scalar unit.
    pub cycles: u32,
}

#[derive(Debug, Default)]
pub struct Code {
    pub instructions: Vec<Instruction>,
    /// For each instruction. Built-in code has none.
    pub sites: Vec<Option<SiteId>>,
    pub registers: u32,
    pub frame_bytes: u32,
}
