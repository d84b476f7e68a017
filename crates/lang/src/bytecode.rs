//! Instructions of the virtual machine.
//!
//! A function has a window of 64-bit registers, which starts with its arguments, and a frame in
//! memory for what needs an address.

use std::rc::Rc;

use crate::lossy::Lossy;
use crate::scalar::Binary;
use crate::variable::{Array, Variable};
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
    /// The address of one of [`Tables::objects`], and its place in the frame in case it has no
    /// segment.
    ObjectAddress {
        to: Register,
        object: u32,
        offset: u32,
    },
    /// One of [`Tables::constants`].
    LossyConstant {
        to: Register,
        constant: u32,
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
    /// Zeroes bytes, and leaves the parts of one of [`Tables::variables`] there without a value.
    Unset {
        address: Register,
        length: Register,
        variable: u32,
    },
    /// The same for a scalar in a register.
    UnsetRegister {
        to: Register,
        variable: u32,
    },
    /// One of [`Tables::objects`] takes its room on the stack.
    Declare {
        object: u32,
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
    /// The same, in one of [`Tables::arrays`].
    Element {
        to: Register,
        base: Register,
        index: Register,
        size: u32,
        array: u32,
        /// Whether it is only loaded from.
        is_read: bool,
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
    MissingReturn,
}

impl Op {
    /// The registers that it reads, but for the arguments of a call. An address comes first.
    pub const fn operands(self) -> [Option<Register>; 2] {
        match self {
            Self::Constant { .. }
            | Self::LossyConstant { .. }
            | Self::FrameAddress { .. }
            | Self::ObjectAddress { .. }
            | Self::UnsetRegister { .. }
            | Self::Declare { .. }
            | Self::Jump { .. }
            | Self::Call { .. }
            | Self::MissingReturn => [None, None],
            Self::Move { from: a, .. }
            | Self::Load { address: a, .. }
            | Self::Zero { address: a, .. }
            | Self::BinaryImmediate { a, .. }
            | Self::Convert { from: a, .. }
            | Self::JumpIf { test: a, .. }
            | Self::Return { from: a } => [Some(a), None],
            Self::Store {
                address: a,
                from: b,
                ..
            }
            | Self::Copy { to: a, from: b, .. }
            | Self::Unset {
                address: a,
                length: b,
                ..
            }
            | Self::Binary { a, b, .. }
            | Self::Index {
                base: a, index: b, ..
            }
            | Self::Element {
                base: a, index: b, ..
            } => [Some(a), Some(b)],
        }
    }

    /// The register that it writes, unless it is a call.
    pub const fn result(self) -> Option<Register> {
        match self {
            Self::Constant { to, .. }
            | Self::LossyConstant { to, .. }
            | Self::UnsetRegister { to, .. }
            | Self::Move { to, .. }
            | Self::FrameAddress { to, .. }
            | Self::ObjectAddress { to, .. }
            | Self::Load { to, .. }
            | Self::Binary { to, .. }
            | Self::BinaryImmediate { to, .. }
            | Self::Index { to, .. }
            | Self::Element { to, .. }
            | Self::Convert { to, .. } => Some(to),
            _ => None,
        }
    }

    pub fn for_each_register(&mut self, each: impl FnMut(&mut Register)) {
        match self {
            Self::Jump { .. } | Self::Declare { .. } | Self::MissingReturn => {}
            Self::Constant { to: a, .. }
            | Self::LossyConstant { to: a, .. }
            | Self::UnsetRegister { to: a, .. }
            | Self::FrameAddress { to: a, .. }
            | Self::ObjectAddress { to: a, .. }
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
            | Self::Unset {
                address: to,
                length: from,
                ..
            }
            | Self::BinaryImmediate { to, a: from, .. }
            | Self::Convert { to, from, .. } => [to, from].into_iter().for_each(each),
            Self::Binary { to, a, b, .. }
            | Self::Index {
                to,
                base: a,
                index: b,
                ..
            }
            | Self::Element {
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
    /// What it costs the machine, which is charged to the budget.
    pub ticks: u8,
    /// Inlined built-in code has the site of its call, so the site does not tell.
    pub is_builtin: bool,
}

#[derive(Debug, Default)]
pub struct Code {
    pub instructions: Vec<Instruction>,
    /// For each instruction. Built-in code has none.
    pub sites: Vec<Option<SiteId>>,
    pub registers: u32,
    pub frame_bytes: u32,
    pub tables: Tables,
}

/// What a function's instructions refer to by index.
#[derive(Debug, Default)]
pub struct Tables {
    pub objects: Vec<Object>,
    pub variables: Vec<Rc<Variable>>,
    pub arrays: Vec<Rc<Array>>,
    pub constants: Vec<Rc<Lossy>>,
    /// The function's, if it can end without a value.
    pub name: Option<Rc<str>>,
}

impl Tables {
    pub fn is_empty(&self) -> bool {
        self.objects.is_empty()
            && self.variables.is_empty()
            && self.arrays.is_empty()
            && self.constants.is_empty()
            && self.name.is_none()
    }
}

/// A local array or object of the user's, which gets a segment of memory to itself.
#[derive(Debug)]
pub struct Object {
    pub variable: Rc<Variable>,
    /// The least that the function needs of a device's stack, once this is declared. It is 0
    /// if this needs none.
    pub stack_bytes: u64,
}
