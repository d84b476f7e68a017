//! What an operator's host code registers, recorded as its globals are initialised.

use std::collections::BTreeMap;

use ascope_case::source::{ArgumentKind, text};
use ascope_case::{Code, Message, parse};
use ascope_lang::{FunctionId, Machine};
use ascope_sim::numeric::read_bits;

use super::template_key::TemplateParam;
use super::{Attribute, OpDef, Param};
use crate::host::session::{Abort, Natives, arguments, location, misplaced_call};
use crate::host::{Session, types, value};

/// What one of the user's functions is for.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Role {
    Tiling,
    InferShape,
    InferDataType,
    TilingParse,
}

impl Role {
    /// In the order in which op_impl.h numbers them.
    const ALL: [Self; 4] = [
        Self::Tiling,
        Self::InferShape,
        Self::InferDataType,
        Self::TilingParse,
    ];

    /// What messages call it, and the entry that makes its context.
    pub const fn title_and_entry(self) -> (&'static str, &'static str) {
        match self {
            Self::Tiling => ("TilingFunc", "__host_run_tiling"),
            Self::InferShape => ("InferShape", "__host_run_infer_shape"),
            Self::InferDataType => ("InferDataType", "__host_run_infer_type"),
            Self::TilingParse => ("TilingParse", "__host_run_tiling_parse"),
        }
    }
}

#[derive(Default)]
pub(super) struct Registry {
    pub operators: Vec<OpDef>,
    /// Pointers to the user's functions, by operator. Its OpDef may be in another file.
    pub functions: BTreeMap<(String, Role), u64>,
    /// The classes that the tiling-data macros define.
    pub tiling_classes: Vec<String>,
    /// By operator, or by operator and tiling key as in `Add_1`.
    pub registered_classes: BTreeMap<String, String>,
    /// Those of the kernel.
    pub template_params: Vec<TemplateParam>,
    calls: u64,
}

impl Natives for Registry {
    fn call(
        &mut self,
        name: &str,
        machine: &mut Machine,
        _: &mut Session,
    ) -> Result<Option<u64>, Abort> {
        const MOST_CALLS: u64 = 100_000;
        self.calls += 1;
        if self.calls > MOST_CALLS {
            return Err(Abort::new(
                Code::Limit,
                Message::new("host.endless-definition"),
            ));
        }
        let [first, second, third, fourth, fifth] = arguments(machine);
        let string = |address| machine.memory.string(address);
        match name {
            "__host_tiling_defined" => self.tiling_classes.push(string(first)?),
            "__host_tiling_registered" => {
                self.registered_classes
                    .insert(string(first)?, string(second)?);
            }
            "__host_template_param" => {
                let values = machine.memory.read(fourth, fifth.min(MOST_CALLS) * 8);
                let values = values.unwrap_or_default().chunks(8).map(read_bits);
                let param = TemplateParam::new(
                    first != 0,
                    second as u32,
                    third as i32,
                    &values.collect::<Vec<_>>(),
                );
                numbered(self.template_params.len())?;
                self.template_params.push(param);
            }
            "__host_implement" => {
                let role = Role::ALL.get(second as usize).ok_or_else(misplaced_call)?;
                let operator = match first {
                    0 => self
                        .operators
                        .last()
                        .ok_or_else(misplaced_call)?
                        .name
                        .clone(),
                    name => string(name)?,
                };
                self.functions.insert((operator, *role), third);
            }
            "__host_op_begin" => self.operators.push(OpDef {
                name: identifier(machine, first)?,
                location: location(machine),
                ..OpDef::default()
            }),
            _ => {
                return match (name.strip_prefix("__host_op_"), self.operators.last_mut()) {
                    (Some(call), Some(operator)) => operator.record(call, machine).map(Some),
                    _ => Ok(None),
                };
            }
        }
        Ok(Some(0))
    }

    fn launch(
        &mut self,
        _: FunctionId,
        _: u32,
        _: &mut Machine,
        _: &mut Session,
    ) -> Result<(), Abort> {
        Err(misplaced_call())
    }
}

impl OpDef {
    fn record(&mut self, call: &str, machine: &Machine) -> Result<u64, Abort> {
        let [first, second] = arguments(machine);
        let place = usize::try_from(first).unwrap_or(usize::MAX);
        match call {
            "soc" => self.configs.push(machine.memory.string(first)?),
            "param" => return self.param(identifier(machine, first)?, second != 0),
            "attribute" => return self.attribute(machine.memory.string(first)?),
            "attribute_kind" => {
                let attribute = self.attributes.get_mut(place).ok_or_else(misplaced_call)?;
                attribute.define(machine)?;
            }
            _ => {
                if let Some(param) = self.params.get_mut(place) {
                    param.record(call, machine)?;
                }
            }
        }
        Ok(0)
    }

    /// Naming one again goes on with it.
    fn param(&mut self, name: String, is_output: bool) -> Result<u64, Abort> {
        let is_it = |param: &Param| param.name == name && param.is_output == is_output;
        let place = self.params.iter().position(is_it).unwrap_or_else(|| {
            self.params.push(Param {
                name,
                is_output,
                ..Param::default()
            });
            self.params.len() - 1
        });
        numbered(place)
    }

    fn attribute(&mut self, name: String) -> Result<u64, Abort> {
        let known = self.attributes.iter().position(|known| known.name == name);
        numbered(known.unwrap_or_else(|| {
            self.attributes.push(Attribute {
                name,
                kind: ArgumentKind::Int,
                default: None,
            });
            self.attributes.len() - 1
        }))
    }
}

impl Param {
    fn record(&mut self, call: &str, machine: &Machine) -> Result<(), Abort> {
        const OPTIONAL: u64 = 1;
        const DYNAMIC: u64 = 3;
        let [_, first, second, third] = arguments(machine);
        match call {
            "param_option" => {
                self.is_optional = first == OPTIONAL;
                self.list = (first == DYNAMIC).then(|| self.name.clone());
            }
            "param_initial" => self.initial = Some(f64::from_bits(first)),
            "param_types" => {
                let codes = machine.memory.read(first, second.saturating_mul(4))?;
                let codes = codes.chunks(4).map(read_bits);
                self.dtypes = codes.map(types::from_code).collect();
                self.has_free_types = third != 0;
            }
            "param_follow" => {
                let input = machine.memory.string(first)?;
                self.type_of = (second != 0).then(|| input.clone());
                self.shape_of = (third != 0).then_some(input);
            }
            _ => return Err(misplaced_call()),
        }
        Ok(())
    }
}

impl Attribute {
    /// In the order in which op_def.h numbers them.
    const KINDS: [ArgumentKind; 7] = [
        ArgumentKind::Bool,
        ArgumentKind::Int,
        ArgumentKind::Float,
        ArgumentKind::Text,
        ArgumentKind::Bools,
        ArgumentKind::Ints,
        ArgumentKind::Floats,
    ];

    fn define(&mut self, machine: &Machine) -> Result<(), Abort> {
        let [_, kind, values, count] = arguments(machine);
        self.kind = *Self::KINDS.get(kind as usize).ok_or_else(misplaced_call)?;
        if (count as i64) < 0 {
            return Ok(());
        }
        let scalar = self.scalar();
        let length = count.saturating_mul(scalar.size().into());
        let bytes = machine.memory.read(values, length)?;
        self.default = Some(match self.kind {
            ArgumentKind::Text => String::from_utf8_lossy(bytes).into_owned(),
            kind if kind.is_list() => value::show_list(scalar, bytes),
            _ => value::show(scalar, bytes),
        });
        Ok(())
    }
}

fn numbered(place: usize) -> Result<u64, Abort> {
    const MOST: usize = 256;
    let too_many = || {
        Abort::new(
            Code::Limit,
            Message::new("host.too-many-params").with("limit", MOST),
        )
    };
    (place < MOST).then_some(place as u64).ok_or_else(too_many)
}

/// These names become a part of the kernel's macros.
fn identifier(machine: &Machine, address: u64) -> Result<String, Abort> {
    let name = machine.memory.string(address)?;
    match text::is_identifier(&name) {
        true => Ok(name),
        false => {
            let message = Message::new("host.bad-name").with("name", parse::quoted(&name));
            Err(Abort::new(Code::BadArgument, message))
        }
    }
}
