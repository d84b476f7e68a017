//! The natives behind the contexts of TilingFunc, InferShape and InferDataType.

use std::collections::BTreeMap;

use ascope_case::{Code, DType, Message, TensorSpec};
use ascope_lang::{FunctionId, Machine, Memory, SiteId, Trap, TypeInfo};
use ascope_sim::numeric::read_bits;

use super::OpDef;
use super::setters::Setters;
use super::template_key::{self, TemplateParam};
use crate::host::session::{Abort, Natives, arguments, misplaced_call, new_bytes, new_string};
use crate::host::{Session, Value, types};

/// The most dimensions that a `gert::Shape` has.
const MOST_DIMENSIONS: u64 = 25;

/// One call of an operator.
pub struct Call<'a> {
    /// By name. A tensor that is left out has none.
    pub specs: BTreeMap<String, TensorSpec>,
    /// By name, for all that the OpDef has.
    pub attributes: &'a BTreeMap<String, Value>,
    pub inputs: &'a dyn Inputs,
}

pub trait Inputs {
    /// None if the run does not hold them.
    fn bytes(&self, name: &str) -> Option<&[u8]>;
}

/// What a function left in its context.
#[derive(Default)]
pub(super) struct Results {
    /// The dimensions and type of each output.
    pub inferred: Vec<(Vec<i64>, Option<DType>)>,
    pub blocks: u32,
    pub key: u64,
    pub workspace_bytes: u64,
    pub data: Vec<u8>,
    pub layout: Option<TypeInfo>,
    pub setters: Setters,
}

pub(super) struct Context<'a> {
    operator: &'a OpDef,
    template_params: &'a [TemplateParam],
    call: &'a Call<'a>,
    /// Where the values of inputs and attributes were put, by native and place.
    handed_out: BTreeMap<(String, u64), u64>,
    pub results: Results,
}

impl Natives for Context<'_> {
    fn call(
        &mut self,
        name: &str,
        machine: &mut Machine,
        _: &mut Session,
    ) -> Result<Option<u64>, Abort> {
        let [first, second, third, fourth, fifth] = arguments(machine);
        let results = &mut self.results;
        match name {
            "__host_tensor_count" => return Ok(Some(self.names(first != 0).count() as u64)),
            "__host_tensor" => return Ok(Some(self.tensor(first != 0, second, third, machine)?)),
            "__host_declared_length" => {
                let group = self.operator.declared(first != 0).nth(second as usize);
                return Ok(Some(group.map_or(0, <[_]>::len) as u64));
            }
            "__host_attribute_count" => return Ok(Some(self.operator.attributes.len() as u64)),
            "__host_operator_name" => return Ok(Some(new_string(machine, &self.operator.name)?)),
            "__host_attribute" | "__host_input_values" => {
                return self.hand_out(name, first, machine).map(Some);
            }
            "__host_inferred" => {
                let dimensions = read_shape(&machine.memory, second)?;
                results.inferred.push((dimensions, types::from_code(third)));
            }
            "__host_tiled" => {
                (results.blocks, results.key) = (first as u32, second);
                results.workspace_bytes = third;
                results.data = machine.memory.read(fourth, fifth)?.to_vec();
            }
            "__host_tiling_saved" => {
                let class = machine.memory.string(first)?;
                results.layout = machine.program().class(&class).cloned();
                (results.setters).save(machine.program().location(caller(machine)));
            }
            "__host_tiling_set" => {
                let (field, line) = (machine.memory.string(first)?, caller(machine));
                (results.setters).set(field, second != 0, machine.program().location(line));
            }
            "__host_template_key" => {
                let values = machine.memory.read(first, second.saturating_mul(8))?;
                let values: Vec<_> = values.chunks(8).map(read_bits).collect();
                let key = template_key::encode(self.template_params, &values);
                let undeclared = || {
                    Abort::new(
                        Code::BadArgument,
                        Message::new("host.template-values").with("values", format!("{values:?}")),
                    )
                };
                return key.map(Some).ok_or_else(undeclared);
            }
            _ => return Ok(None),
        }
        Ok(Some(0))
    }

    /// `GetTilingData<T>` shows its type this way.
    fn launch(
        &mut self,
        function: FunctionId,
        _: u32,
        machine: &mut Machine,
        _: &mut Session,
    ) -> Result<(), Abort> {
        let info = machine.program().info(function);
        match &info.params[..] {
            [(_, TypeInfo::Pointer(layout))] if info.name.starts_with("__host_tiling_layout") => {
                self.results.layout = Some((**layout).clone());
                Ok(())
            }
            _ => Err(misplaced_call()),
        }
    }
}

impl<'a> Context<'a> {
    pub fn new(
        operator: &'a OpDef,
        template_params: &'a [TemplateParam],
        call: &'a Call<'a>,
    ) -> Self {
        Self {
            operator,
            template_params,
            call,
            handed_out: BTreeMap::new(),
            results: Results::default(),
        }
    }

    fn names(&self, is_output: bool) -> impl Iterator<Item = &'a String> + use<'a> {
        let params = self.operator.params.iter();
        let params = params.filter(move |param| param.is_output == is_output);
        params.map(|param| &param.name)
    }

    fn spec(&self, is_output: bool, index: u64) -> Option<(&'a String, &'a TensorSpec)> {
        let name = self.names(is_output).nth(index.try_into().ok()?)?;
        self.call.specs.get_key_value(name)
    }

    fn tensor(
        &self,
        is_output: bool,
        index: u64,
        shape: u64,
        machine: &mut Machine,
    ) -> Result<u64, Trap> {
        let spec = self.spec(is_output, index).map(|(_, spec)| spec);
        let dimensions = spec.map_or(&[][..], |spec| &spec.shape.0);
        let mut words = vec![dimensions.len() as u64];
        words.extend(dimensions);
        words.resize(1 + MOST_DIMENSIONS as usize, 0);
        let bytes: Vec<_> = words.into_iter().flat_map(u64::to_le_bytes).collect();
        machine.memory.write(shape, &bytes)?;
        Ok(spec.map_or(u64::MAX, |spec| types::code(spec.dtype).into()))
    }

    fn hand_out(&mut self, native: &str, index: u64, machine: &mut Machine) -> Result<u64, Abort> {
        let key = (native.to_owned(), index);
        if let Some(&address) = self.handed_out.get(&key) {
            return Ok(address);
        }
        let address = match native {
            "__host_attribute" => self.attribute(index, machine)?,
            _ => self.input_values(index, machine)?,
        };
        self.handed_out.insert(key, address);
        Ok(address)
    }

    fn attribute(&self, index: u64, machine: &mut Machine) -> Result<u64, Abort> {
        let Some(attribute) = self.operator.attributes.get(index as u32 as usize) else {
            return Ok(0);
        };
        let scalar = attribute.scalar();
        let bytes = self.call.attributes[&attribute.name].bytes(scalar);
        let mut bytes = bytes.map_err(|message| Abort::new(Code::BadArgument, message))?;
        if attribute.kind.is_list() {
            let count = bytes.len() as u64 / u64::from(scalar.size());
            bytes.splice(..0, count.to_le_bytes());
        }
        Ok(new_bytes(machine, &bytes)?)
    }

    fn input_values(&self, index: u64, machine: &mut Machine) -> Result<u64, Trap> {
        let Some((name, spec)) = self.spec(false, index) else {
            return Ok(0);
        };
        match self.call.inputs.bytes(name) {
            Some(bytes) => new_bytes(machine, bytes),
            None => machine.memory.allocate(spec.bytes()),
        }
    }
}

fn read_shape(memory: &Memory, address: u64) -> Result<Vec<i64>, Abort> {
    let rank = read_bits(memory.read(address, 8)?);
    if rank > MOST_DIMENSIONS {
        let message = Message::new("input.rank").with("rank", rank);
        return Err(Abort::new(
            Code::BadArgument,
            message.with("max", MOST_DIMENSIONS),
        ));
    }
    let sizes = memory.read(address + 8, rank * 8)?.chunks(8);
    Ok(sizes.map(|size| read_bits(size) as i64).collect())
}

/// A tiling class's methods come from a macro, so they are on a line of the user's themselves.
fn caller(machine: &Machine) -> SiteId {
    machine.call_stack().nth(1).unwrap_or_default()
}
