//! The natives behind the contexts of TilingFunc, InferShape and InferDataType.

use std::collections::{BTreeMap, BTreeSet};

use ascope_base::{Code, DType, List, TensorSpec, findings};
use ascope_case::parse::ParseError;
use ascope_lang::{FunctionId, Indeterminate, Machine, SiteId, Trap, TypeInfo};

use super::setters::SetterLog;
use super::template_key::{self, TemplateParam};
use super::{OpDef, Param};
use crate::host::Value;
use crate::host::binding::{
    Abort, Environment, Handler, HostCodeError, HostContext, host_natives, new_bytes, new_string,
};
use crate::host::types::{self, GraphType};
use crate::native::{Address, Char, Native, Pointer, structs};

/// The most dimensions that a `gert::Shape` has.
const MOST_DIMENSIONS: usize = 25;
/// What the header takes for a tensor that is left out.
const NO_TENSOR: i32 = -1;
/// Any address that is not the host's.
const ON_DEVICE: Address = Address::to(1 << 48);

findings! {
    enum InputError {
        NoValueDepend { names: List } = "op-def.no-value-depend", Error(OutOfBounds);
    }
}

findings! {
    enum TemplateKeyError {
        UndeclaredValues { values: List<u64> } = "host.template-values", Error(BadArgument);
    }
}

structs! {
    struct Shape { rank: u64, dims: [i64; MOST_DIMENSIONS] }
}

/// One call of an operator.
pub struct OperatorCall<'a> {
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
pub(super) struct ContextOutputs {
    /// The dimensions and type of each output.
    pub inferred: Vec<(Vec<i64>, Option<DType>)>,
    pub blocks: u32,
    pub key: u64,
    pub workspace_bytes: u64,
    pub data: Vec<u8>,
    pub indeterminate: Vec<Indeterminate>,
    pub layout: Option<TypeInfo>,
    pub setters: SetterLog,
}

pub(super) struct OperatorContext<'a> {
    operator: &'a OpDef,
    template_params: &'a [TemplateParam],
    call: &'a OperatorCall<'a>,
    /// Where the values of inputs and of attributes were put, by their places.
    placed_inputs: BTreeMap<u64, Address>,
    placed_attributes: BTreeMap<u64, Address>,
    /// Whether inputs with no ValueDepend stay on the device, and those that were asked for.
    pub withholds_values: bool,
    withheld: BTreeSet<&'a String>,
    pub results: ContextOutputs,
}

type CallContext<'c, 'a> = HostContext<'c, OperatorContext<'a>>;

impl Environment for OperatorContext<'_> {
    fn resolve(native: &str) -> Option<Handler<Self>> {
        Native::find(NATIVES, native).map(|handler| handler as _)
    }

    fn device_access(&self) -> Abort {
        let names = List(self.withheld.iter().copied().cloned().collect());
        match self.withheld.is_empty() {
            true => HostCodeError::DeviceMemory.into(),
            false => InputError::NoValueDepend { names }.into(),
        }
    }

    /// `GetTilingData<T>` shows its type this way.
    fn launch(cx: &mut HostContext<Self>, function: FunctionId, _: u32) -> Result<(), Abort> {
        let info = cx.machine.program().info(function);
        match &info.params[..] {
            [(_, TypeInfo::Pointer(layout))] if info.name.starts_with("__host_tiling_layout") => {
                cx.env.results.layout = Some((**layout).clone());
                Ok(())
            }
            _ => Err(HostCodeError::MisplacedCall.into()),
        }
    }
}

host_natives!(
    #[prefix("__host_")]
    pub(super) const NATIVES: CallContext;

    fn operator_name(cx: &mut CallContext) -> Result<Pointer<Char>, Trap> {
        new_string(cx.machine, &cx.env.operator.name)
    }

    fn tensor_count(cx: &mut CallContext, is_output: bool) -> u64 {
        cx.env.names(is_output).count() as u64
    }

    fn declared_length(cx: &mut CallContext, is_output: bool, index: u64) -> u64 {
        let group = cx.env.operator.declared(is_output).nth(index as usize);
        group.map_or(0, <[_]>::len) as u64
    }

    /// Fills in its shape, and gives its type.
    fn tensor(
        cx: &mut CallContext,
        is_output: bool,
        index: u64,
        shape: Pointer<Shape>,
    ) -> Result<i32, Trap> {
        let spec = cx.env.spec(is_output, index).map(|(_, spec)| spec);
        let sizes = spec.map_or(&[][..], |spec| &spec.shape.0);
        let rank = sizes.len() as u64;
        let dims = std::array::from_fn(|axis| sizes.get(axis).map_or(0, |&size| size as i64));
        shape.write(&mut cx.machine.memory, &Shape { rank, dims })?;
        Ok(spec.map_or(NO_TENSOR, |spec| types::code(spec.dtype) as i32))
    }

    fn input_values(cx: &mut CallContext, input: u64) -> Result<Address, Trap> {
        if let Some(&values) = cx.env.placed_inputs.get(&input) {
            return Ok(values);
        }
        let Some((name, spec)) = cx.env.spec(false, input) else {
            return Ok(Address::NULL);
        };
        let is_on_host = |it: &Param| it.name == *name && it.has_host_values;
        if cx.env.withholds_values && !cx.env.operator.inputs().any(is_on_host) {
            cx.env.withheld.insert(name);
            return Ok(ON_DEVICE);
        }
        let values = Address::to(match cx.env.call.inputs.bytes(name) {
            Some(bytes) => new_bytes(cx.machine, bytes)?,
            None => cx.machine.memory.allocate(spec.bytes())?,
        });
        cx.env.placed_inputs.insert(input, values);
        Ok(values)
    }

    fn attribute_count(cx: &mut CallContext) -> u64 {
        cx.env.operator.attributes.len() as u64
    }

    fn attribute(cx: &mut CallContext, index: u64) -> Result<Address, Trap> {
        if let Some(&value) = cx.env.placed_attributes.get(&index) {
            return Ok(value);
        }
        let Some(attribute) = cx.env.operator.attributes.get(index as u32 as usize) else {
            return Ok(Address::NULL);
        };
        let scalar = attribute.scalar();
        let bytes = cx.env.call.attributes[&attribute.name].bytes(scalar);
        let mut bytes = bytes.map_err(|refusal| Trap::error(Code::BadArgument, refusal))?;
        if attribute.kind.is_list() {
            let count = bytes.len() as u64 / u64::from(scalar.size());
            bytes.splice(..0, count.to_le_bytes());
        }
        let value = Address::to(new_bytes(cx.machine, &bytes)?);
        cx.env.placed_attributes.insert(index, value);
        Ok(value)
    }

    /// The outputs come in order.
    fn inferred(
        cx: &mut CallContext,
        _output: u64,
        shape: Shape,
        dtype: GraphType,
    ) -> Result<(), Trap> {
        let rank = usize::try_from(shape.rank).unwrap_or(usize::MAX);
        let Some(sizes) = shape.dims.get(..rank) else {
            let refusal = ParseError::Rank {
                rank,
                max: MOST_DIMENSIONS,
            };
            return Err(Trap::error(Code::BadArgument, refusal.into()));
        };
        cx.env
            .results
            .inferred
            .push((sizes.to_vec(), dtype.dtype()));
        Ok(())
    }

    fn tiled(
        cx: &mut CallContext,
        blocks: u32,
        key: u64,
        workspace: u64,
        data: Address,
        size: u64,
    ) -> Result<(), Trap> {
        let results = &mut cx.env.results;
        (results.blocks, results.key, results.workspace_bytes) = (blocks, key, workspace);
        (results.data, results.indeterminate) = cx.machine.copy_out(data.address, size)?;
        Ok(())
    }

    fn tiling_saved(cx: &mut CallContext, name: String) {
        const LAYOUT_TICKS: u64 = 10_000;
        cx.session.budget.charge(LAYOUT_TICKS);
        let (results, program) = (&mut cx.env.results, cx.machine.program());
        results.layout = program.class(&name).cloned();
        results.setters.save(program.location(caller(cx.machine)));
    }

    fn tiling_set(cx: &mut CallContext, field: String, is_change: bool) {
        let location = cx.machine.program().location(caller(cx.machine));
        cx.env.results.setters.set(field, is_change, location);
        cx.machine.excuse_arguments();
    }

    fn template_key(cx: &mut CallContext, values: Pointer<u64>, count: u64) -> Result<u64, Trap> {
        let values = List(values.read_elements(&cx.machine.memory, count)?);
        let key = template_key::encode(cx.env.template_params, &values.0);
        Ok(key.ok_or(TemplateKeyError::UndeclaredValues { values })?)
    }
);

impl<'a> OperatorContext<'a> {
    pub fn new(
        operator: &'a OpDef,
        template_params: &'a [TemplateParam],
        call: &'a OperatorCall<'a>,
    ) -> Self {
        Self {
            operator,
            template_params,
            call,
            placed_inputs: BTreeMap::new(),
            placed_attributes: BTreeMap::new(),
            withholds_values: false,
            withheld: BTreeSet::new(),
            results: ContextOutputs::default(),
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
}

/// A tiling class's methods come from a macro, so they are on a line of the user's themselves.
fn caller(machine: &Machine) -> SiteId {
    machine.call_stack().nth(1).unwrap_or_default()
}
