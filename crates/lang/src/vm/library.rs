//! The natives of the standard headers, which the machine answers itself.

use super::trap::{RuntimeError, Trap};
use super::{Machine, Memory, Stop, meter, printf};
use crate::Scalar::F64;
use crate::bytecode::LibraryCall;

type Handler = fn(&mut Machine, [u64; 3]) -> Result<Option<Stop>, Trap>;

const CHECKED_MALLOC: &str = "__checked_malloc";

const HANDLERS: [(&str, Handler); 13] = [
    ("malloc", Machine::malloc),
    (CHECKED_MALLOC, Machine::checked_malloc),
    ("__allocation_size", Machine::allocation_size),
    ("free", Machine::free),
    ("memmove", Machine::memmove),
    ("memset", Machine::memset),
    ("printf", Machine::printf),
    ("snprintf", Machine::snprintf),
    ("__is_muted", Machine::is_muted),
    ("__mersenne_twister", Machine::mersenne_twister),
    ("__mersenne_normal", Machine::mersenne_normal),
    ("exit", Machine::exit),
    ("__fail", Machine::fail),
];

macro_rules! functions {
    ($($name:ident)*) => { [$((concat!("__", stringify!($name)), libm::$name)),*] };
}

type Table<F, const N: usize> = [(&'static str, F); N];

const UNARY: Table<fn(f64) -> f64, 30> = functions!(
    sqrt cbrt exp exp2 expm1 log log2 log10 log1p sin cos tan asin acos atan sinh cosh tanh
    asinh acosh atanh erf erfc tgamma lgamma floor ceil round trunc rint
);
const BINARY: Table<fn(f64, f64) -> f64, 7> = functions!(pow fmod atan2 hypot fmin fmax copysign);

impl LibraryCall {
    pub fn named(name: &str) -> Option<Self> {
        fn index<F>(table: &[(&str, F)], name: &str) -> Option<u8> {
            table
                .iter()
                .position(|(known, _)| *known == name)
                .map(|index| index as u8)
        }
        (index(&HANDLERS, name).map(Self::Handler))
            .or(index(&UNARY, name).map(Self::Unary))
            .or(index(&BINARY, name).map(Self::Binary))
    }

    /// What to call in its place from the user's own code.
    pub fn for_user(self) -> Self {
        Self::named(CHECKED_MALLOC)
            .filter(|_| self.is("malloc"))
            .unwrap_or(self)
    }

    pub(super) fn prints(self) -> bool {
        self.is("printf") || self.is("snprintf")
    }

    fn is(self, name: &str) -> bool {
        matches!(self, Self::Handler(index) if HANDLERS[usize::from(index)].0 == name)
    }
}

/// A handler has no such result.
pub(super) fn math(call: LibraryCall, a: f64, b: f64) -> f64 {
    match call {
        LibraryCall::Handler(_) => f64::NAN,
        LibraryCall::Unary(index) => UNARY[usize::from(index)].1(a),
        LibraryCall::Binary(index) => BINARY[usize::from(index)].1(a, b),
    }
}

impl Machine {
    pub(super) fn call_library(&mut self, call: LibraryCall) -> Result<Option<Stop>, Trap> {
        let arguments = [0, 1, 2].map(|index| self.arguments().get(index).copied().unwrap_or(0));
        if let LibraryCall::Handler(index) = call {
            self.meter.charge(meter::CALL);
            return HANDLERS[usize::from(index)].1(self, arguments);
        }
        self.meter.charge(match call {
            LibraryCall::Binary(_) => meter::BINARY_MATH,
            _ => meter::UNARY_MATH,
        });
        let [a, b, _] = arguments.map(f64::from_bits);
        self.answer(F64.from_f64(math(call, a, b)));
        Ok(None)
    }

    fn malloc(&mut self, [length, ..]: [u64; 3]) -> Result<Option<Stop>, Trap> {
        let address = self.memory.allocate(length)?;
        self.answer_allocation(address, length);
        Ok(None)
    }

    fn checked_malloc(&mut self, [length, ..]: [u64; 3]) -> Result<Option<Stop>, Trap> {
        let address = self.memory.allocate_checked(length)?;
        self.answer_allocation(address, length);
        Ok(None)
    }

    /// It pays for the `free` too.
    fn answer_allocation(&mut self, address: u64, length: u64) {
        self.meter.charge(meter::ALLOCATION);
        self.meter.charge_bytes(length);
        self.answer(address);
    }

    fn allocation_size(&mut self, [address, ..]: [u64; 3]) -> Result<Option<Stop>, Trap> {
        self.answer(self.memory.allocation_size(address)?);
        Ok(None)
    }

    fn free(&mut self, [address, ..]: [u64; 3]) -> Result<Option<Stop>, Trap> {
        self.memory.free(address).map(|()| None)
    }

    fn memmove(&mut self, [to, from, length]: [u64; 3]) -> Result<Option<Stop>, Trap> {
        if !Memory::owns(to | from) {
            return Ok(Some(Stop::Copy { to, from, length }));
        }
        self.copy(to, from, length)?;
        self.meter.charge_bytes(length);
        Ok(None)
    }

    fn memset(&mut self, [address, byte, length]: [u64; 3]) -> Result<Option<Stop>, Trap> {
        self.memory.bytes_mut(address, length)?.fill(byte as u8);
        self.meter.charge_bytes(length);
        Ok(None)
    }

    /// Reads the format at argument `index`, and those after it.
    fn printf_call(&mut self, index: usize) -> Result<printf::Call, Trap> {
        let mut meter = self.meter;
        let arguments = self.arguments().get(index..).unwrap_or_default();
        let call = printf::read(&self.memory, arguments, &mut meter);
        self.meter = meter;
        call
    }

    fn formatted(&mut self, index: usize) -> Result<String, Trap> {
        let text = self.printf_call(index)?.text(&mut self.meter)?;
        self.answer(text.len() as u64);
        Ok(text)
    }

    fn printf(&mut self, _: [u64; 3]) -> Result<Option<Stop>, Trap> {
        if !self.is_muted {
            return Ok(Some(Stop::Print(self.formatted(0)?)));
        }
        let length = self.printf_call(0)?.format_length();
        self.answer(length as u64);
        Ok(None)
    }

    fn snprintf(&mut self, [address, capacity, _]: [u64; 3]) -> Result<Option<Stop>, Trap> {
        let mut bytes = self.formatted(2)?.into_bytes();
        if let Some(max_length) = capacity.checked_sub(1) {
            bytes.truncate(max_length.min(bytes.len() as u64) as usize);
            bytes.push(0);
            self.memory.write(address, &bytes)?;
        }
        Ok(None)
    }

    fn is_muted(&mut self, _: [u64; 3]) -> Result<Option<Stop>, Trap> {
        self.answer(self.is_muted.into());
        Ok(None)
    }

    fn mersenne_twister(&mut self, [state, index, _]: [u64; 3]) -> Result<Option<Stop>, Trap> {
        let number = self.draw(state, index)?;
        self.answer(number.into());
        Ok(None)
    }

    /// The Box-Muller transform of two numbers, as `normal_distribution` has it for other engines.
    fn mersenne_normal(
        &mut self,
        [state, index, deviation]: [u64; 3],
    ) -> Result<Option<Stop>, Trap> {
        let numbers = [
            self.draw(state, index)?,
            self.draw(state, index.wrapping_add(1))?,
        ];
        let [first, second] = numbers.map(|it| f64::from(it >> 8) / f64::from(1 << 24));
        let radius = libm::sqrt(-2.0 * libm::log(1.0 - first));
        let value = f64::from_bits(deviation) * radius * libm::cos(std::f64::consts::TAU * second);
        self.meter.charge(meter::RANDOM_NUMBER);
        self.answer(F64.from_f64(value));
        Ok(None)
    }

    /// The next number of mt19937 [rand.eng.mers], which renews word `index` of its state. A `main`
    /// draws millions, and interpreting this would take most of its time.
    fn draw(&mut self, state: u64, index: u64) -> Result<u32, Trap> {
        const WORDS: u64 = 624;
        let (words, _) = self.memory.bytes_mut(state, WORDS * 4)?.as_chunks_mut();
        let place = |ahead: u64| ((index % WORDS + ahead) % WORDS) as usize;
        let [own, next, far] = [0, 1, 397].map(|ahead| u32::from_le_bytes(words[place(ahead)]));
        let joined = own & 0x8000_0000 | next & 0x7fff_ffff;
        let mut x = far ^ joined >> 1 ^ ((joined & 1) * 0x9908_b0df);
        words[place(0)] = x.to_le_bytes();
        x ^= x >> 11;
        x ^= x << 7 & 0x9d2c_5680;
        x ^= x << 15 & 0xefc6_0000;
        self.meter.charge(meter::RANDOM_NUMBER);
        Ok(x ^ x >> 18)
    }

    fn exit(&mut self, [status, ..]: [u64; 3]) -> Result<Option<Stop>, Trap> {
        self.frames.clear();
        Ok(Some(Stop::Finished(status)))
    }

    fn fail(&mut self, [text, ..]: [u64; 3]) -> Result<Option<Stop>, Trap> {
        let text = self.memory.string(text)?;
        Err(RuntimeError::AssertionFailed { text }.into())
    }
}
