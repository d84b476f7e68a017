//! From a function's tree to bytecode.
//!
//! Locals have the first registers. Those above are taken and given back as a stack, so a call's
//! arguments are the last in use, and the callee's window can start at them.

mod variables;

use std::mem;
use std::rc::Rc;

use rustc_hash::FxHashMap;

use self::variables::{Declared, append};
use crate::bytecode::{Callee, Code, Instruction, Op, Register};
use crate::ir::{Label, Local, LocalId, Node};
use crate::scalar::Binary;
use crate::{Scalar, SiteId, limits};

const FRAME_ALIGNMENT: u64 = 16;

/// Where a local lives.
#[derive(Clone, Copy)]
enum Storage {
    Register(Register),
    Frame(u32),
    /// One of the code's objects, and its place in the frame.
    Object(u32, u32),
}

/// The first `params` locals are the arguments. None if the function needs too much room.
pub fn generate(body: &Node, locals: &[Local], params: usize, labels: u32) -> Option<Code> {
    let mut generator = Generator {
        code: Code::default(),
        locals,
        storage: Vec::new(),
        next_register: params as u32,
        labels,
        targets: FxHashMap::default(),
        site: None,
        declared: Vec::new(),
    };
    let mut frame_bytes = 0;
    for (index, local) in locals.iter().enumerate() {
        let location = match local.is_in_memory {
            true => Storage::Frame(frame_bytes as u32),
            false if index < params => Storage::Register(index as Register),
            false => Storage::Register(generator.allocate_register()),
        };
        frame_bytes += u64::from(local.is_in_memory) * local.size.next_multiple_of(FRAME_ALIGNMENT);
        generator.storage.push(location);
    }
    for index in (0..params).filter(|&index| locals[index].is_in_memory) {
        generator.set(LocalId(index as u32), index as Register);
    }
    generator.effect(body);
    generator.effect(&Node::Return(Node::Constant(0).into()));
    generator.code.frame_bytes = frame_bytes as u32;
    let fits =
        frame_bytes <= limits::OBJECT_BYTES && generator.code.registers <= Register::MAX.into();
    fits.then(|| generator.finish())
}

struct Generator<'a> {
    code: Code,
    locals: &'a [Local],
    storage: Vec<Storage>,
    /// The first register that is not in use.
    next_register: u32,
    labels: u32,
    targets: FxHashMap<u32, u32>,
    site: Option<SiteId>,
    /// By object.
    declared: Vec<Declared>,
}

impl Generator<'_> {
    /// Jumps hold labels until here. One that was folded away is never reached.
    fn finish(mut self) -> Code {
        for instruction in &mut self.code.instructions {
            if let Op::Jump { target } | Op::JumpIf { target, .. } = &mut instruction.op {
                *target = self.targets.get(target).copied().unwrap_or(u32::MAX);
            }
        }
        self.count_stack();
        self.drop_needless_marks();
        self.code
    }

    /// It is in use until the innermost [`Self::scoped`] ends.
    fn allocate_register(&mut self) -> Register {
        self.next_register += 1;
        self.code.registers = self.code.registers.max(self.next_register);
        (self.next_register - 1) as Register
    }

    fn emit(&mut self, op: Op) {
        let cycles = match op {
            _ if self.site.is_none() => 0,
            Op::Binary { .. } | Op::BinaryImmediate { .. } => 1,
            Op::Index { size, .. } | Op::Element { size, .. } => 1 + u32::from(size != 1),
            Op::Convert { scalars, .. } => scalars.iter().any(|scalar| scalar.is_float()).into(),
            _ => 0,
        };
        self.push(op, cycles);
    }

    fn push(&mut self, op: Op, cycles: u32) {
        let is_builtin = self.site.is_none();
        self.code.instructions.push(Instruction {
            op,
            cycles,
            ticks: crate::vm::ticks_of(op),
            is_builtin,
        });
        self.code.sites.push(self.site);
    }

    fn label(&mut self) -> u32 {
        self.labels += 1;
        self.labels - 1
    }

    fn bind_label(&mut self, label: u32) {
        self.targets
            .insert(label, self.code.instructions.len() as u32);
    }

    /// Gives back the registers that `work` takes.
    fn scoped(&mut self, work: impl FnOnce(&mut Self)) {
        let next_register = self.next_register;
        work(self);
        self.next_register = next_register;
    }

    /// A register with the node's value, which may be a local's own.
    fn value(&mut self, node: &Node) -> Register {
        if let Node::Get(local) = node
            && let Storage::Register(register) = self.storage[local.index()]
        {
            return register;
        }
        let register = self.allocate_register();
        self.evaluate(node, Some(register));
        register
    }

    /// A register and an offset from it.
    fn address(&mut self, node: &Node) -> (Register, u32) {
        match node {
            Node::Offset(base, offset) => (self.value(base), *offset),
            _ => (self.value(node), 0),
        }
    }

    fn effect(&mut self, node: &Node) {
        self.evaluate(node, None);
    }

    /// The value goes to `to`, which is written last, so that the node may still read it.
    fn evaluate(&mut self, node: &Node, to: Option<Register>) {
        self.scoped(|this| match node {
            Node::Sequence(nodes) => {
                for (index, node) in nodes.iter().enumerate() {
                    this.evaluate(node, to.filter(|_| index + 1 == nodes.len()));
                }
            }
            Node::At(site, inner) => {
                let outer = mem::replace(&mut this.site, *site);
                this.evaluate(inner, to);
                this.site = outer;
            }
            Node::Declare(local, declaration) => this.declare(*local, declaration),
            Node::Unset(operands, variable) => this.unset(&operands[0], &operands[1], variable),
            Node::UnsetLocal(local, variable) => this.unset_local(*local, variable),
            Node::MissingReturn(name) => {
                this.code.tables.name = Some(Rc::clone(name));
                this.emit(Op::MissingReturn);
            }
            Node::Conditional(parts) => this.conditional(parts, to),
            Node::Label(Label(label)) => this.bind_label(*label),
            Node::Goto(Label(target)) => this.emit(Op::Jump { target: *target }),
            Node::Constant(_) | Node::Lossy(_) | Node::Get(_) | Node::Address(_)
                if to.is_none() => {}
            _ => {
                let result = this.operation(node, to);
                if let Some((from, to)) = result.zip(to).filter(|(from, to)| from != to) {
                    this.emit(Op::Move { to, from });
                }
            }
        });
    }

    /// Says where the value is.
    fn operation(&mut self, node: &Node, wanted: Option<Register>) -> Option<Register> {
        match node {
            Node::Set(local, value) => return Some(self.assign(*local, value)),
            Node::Store {
                scalar,
                address,
                value,
            } => {
                let (from, (address, offset)) = (self.value(value), self.address(address));
                self.emit(Op::Store {
                    scalar: *scalar,
                    from,
                    address,
                    offset,
                });
                return Some(from);
            }
            Node::Call(callee, arguments) => {
                let first = self.allocate_register();
                for (index, argument) in arguments.iter().enumerate() {
                    let register = if index == 0 {
                        first
                    } else {
                        self.allocate_register()
                    };
                    self.evaluate(argument, Some(register));
                }
                let callee = match *callee {
                    Callee::Library(call) if self.site.is_some() => {
                        Callee::Library(call.for_user())
                    }
                    other => other,
                };
                self.emit(Op::Call {
                    callee,
                    first,
                    count: arguments.len() as u16,
                });
                return Some(first);
            }
            Node::Copy { to, from, length } => {
                let (from, to) = (self.value(from), self.value(to));
                self.emit(Op::Copy {
                    to,
                    from,
                    length: *length,
                });
            }
            Node::Zero(address, length) => {
                let address = self.fresh_address(address);
                self.emit(Op::Zero {
                    address,
                    length: *length,
                });
            }
            Node::Return(value) => {
                let from = self.value(value);
                self.emit(Op::Return { from });
            }
            _ => {
                let to = wanted.unwrap_or_else(|| self.allocate_register());
                self.compute(node, to);
                return Some(to);
            }
        }
        None
    }

    fn compute(&mut self, node: &Node, to: Register) {
        let op = match *node {
            Node::Constant(bits) => Op::Constant { to, bits },
            Node::Lossy(ref lossy) if self.site.is_none() => Op::Constant {
                to,
                bits: lossy.bits,
            },
            Node::Lossy(ref lossy) => {
                let constant = append(&mut self.code.tables.constants, Rc::clone(lossy));
                Op::LossyConstant { to, constant }
            }
            Node::Get(local) | Node::Address(local) => match (self.storage[local.index()], node) {
                (Storage::Register(from), _) => Op::Move { to, from },
                (Storage::Frame(offset), Node::Address(_)) => Op::FrameAddress { to, offset },
                (Storage::Object(object, offset), Node::Address(_)) => {
                    self.declared[object as usize].is_used = true;
                    Op::ObjectAddress { to, object, offset }
                }
                _ => return self.compute(&Node::Address(local).load(self.scalar_of(local)), to),
            },
            Node::Offset(ref base, offset) => {
                let (a, b) = (self.value(base), self.value(&Node::Constant(offset.into())));
                let (op, scalar) = (Binary::Add, Scalar::U64);
                return self.push(
                    Op::Binary {
                        op,
                        scalar,
                        to,
                        a,
                        b,
                    },
                    0,
                );
            }
            Node::Load(scalar, ref address) => {
                let (address, offset) = match **address {
                    Node::Offset(ref base, offset) => (self.address_to_read(base), offset),
                    _ => (self.address_to_read(address), 0),
                };
                Op::Load {
                    scalar,
                    to,
                    address,
                    offset,
                }
            }
            Node::Binary(op, scalar, ref operands) => {
                let a = self.value(&operands[0]);
                let immediate = match operands[1] {
                    Node::Constant(bits) => i32::try_from(bits as i64).ok(),
                    _ => None,
                };
                match immediate {
                    Some(b) => Op::BinaryImmediate {
                        op,
                        scalar,
                        to,
                        a,
                        b,
                    },
                    None => Op::Binary {
                        op,
                        scalar,
                        to,
                        a,
                        b: self.value(&operands[1]),
                    },
                }
            }
            Node::Index(ref operands, size) => {
                let (base, index) = (self.value(&operands[0]), self.value(&operands[1]));
                let op = Op::Index {
                    to,
                    base,
                    index,
                    size,
                };
                // With any other constant it would have been folded.
                if matches!(operands[1], Node::Lossy(_)) {
                    return self.push(op, 0);
                }
                op
            }
            Node::Element(ref address, ref array, index) => {
                return self.element(address, array, index, to, false);
            }
            Node::Convert(scalars, ref value) => Op::Convert {
                scalars,
                to,
                from: self.value(value),
            },
            _ => unreachable!("the other nodes compute nothing"),
        };
        self.emit(op);
    }

    fn scalar_of(&self, local: LocalId) -> Scalar {
        self.locals[local.index()].scalar.unwrap_or(Scalar::U64)
    }

    fn assign(&mut self, local: LocalId, value: &Node) -> Register {
        if let Storage::Register(register) = self.storage[local.index()] {
            self.evaluate(value, Some(register));
            return register;
        }
        let from = self.value(value);
        self.set(local, from);
        from
    }

    /// For a local in memory.
    fn set(&mut self, local: LocalId, from: Register) {
        self.scoped(|this| {
            let address = this.value(&Node::Address(local));
            this.emit(Op::Store {
                scalar: this.scalar_of(local),
                from,
                address,
                offset: 0,
            });
        });
    }

    fn conditional(&mut self, [test, yes, no]: &[Node; 3], to: Option<Register>) {
        match (yes, no) {
            (Node::Goto(label), _) if no.is_nothing() => return self.branch(test, true, label.0),
            (_, Node::Goto(label)) if yes.is_nothing() => return self.branch(test, false, label.0),
            _ => {}
        }
        let (otherwise, end) = (self.label(), self.label());
        self.branch(test, false, otherwise);
        self.evaluate(yes, to);
        if !no.is_nothing() {
            self.emit(Op::Jump { target: end });
        }
        self.bind_label(otherwise);
        self.evaluate(no, to);
        self.bind_label(end);
    }

    fn branch(&mut self, test: &Node, is_set: bool, target: u32) {
        self.scoped(|this| {
            let test = this.value(test);
            this.emit(Op::JumpIf {
                test,
                is_set,
                target,
            });
        });
    }
}
