//! Checks a case against its files and the limits, and then puts it on a simulated device.

use std::collections::BTreeMap;
use std::rc::Rc;

use ascope_api::{GlobalTensor, Host, Needed};
use ascope_case::{
    BuiltIn, Case, Data, Draft, Message, Progress, Tensor, TensorSpec, byte_size, grouped, limits,
};
use ascope_kernels::{Operator, Program};
use ascope_sim::{Chip, Options};

use crate::generate::Generator;
use crate::operators::{Tensors, find_operator};
use crate::rerun::{Execution, Instruments};
use crate::{Files, catalog, with_source};

pub enum Refusal {
    BadInput(Message),
    Limit(Message),
}

pub struct Setup {
    pub case: Case,
    pub built_in: BuiltIn,
    pub operator: &'static dyn Operator,
    pub program: Box<dyn Program>,
    pub inputs: Vec<(String, TensorSpec)>,
    pub outputs: Vec<(String, TensorSpec)>,
    device: &'static Chip,
}

impl Setup {
    /// Takes no memory for tensors.
    pub fn new(case: &Case, files: &Files) -> Result<Self, Refusal> {
        // A case is plain data, which a program may have made by hand.
        let case = catalog()
            .case_of(&Draft::from(case))
            .map_err(Refusal::BadInput)?;
        let built_in = case.built_in().expect("it is no case of source").clone();
        let (operator, info) = find_operator(case.name()).expect("the case was resolved");
        let device = Chip::named(&case.device).expect("the case was resolved");

        let Tensors { inputs, outputs } = Tensors::new(info, operator.signature(&built_in));
        for (name, spec) in inputs.iter().chain(&outputs) {
            check_data(name, spec, built_in.inputs.get(name), files).map_err(Refusal::BadInput)?;
            check_elements(name, spec).map_err(Refusal::Limit)?;
        }
        operator
            .check(&built_in, device, case.cores)
            .map_err(Refusal::BadInput)?;
        let setup = Self {
            program: operator.plan(&built_in, device, case.cores),
            built_in,
            case,
            operator,
            inputs,
            outputs,
            device,
        };
        setup.check_size().map_err(Refusal::Limit)?;
        if !setup.case.expected.is_empty() {
            with_source::check_expected(&setup, files).map_err(Refusal::BadInput)?;
        }
        Ok(setup)
    }

    fn specs(&self) -> impl Iterator<Item = &(String, TensorSpec)> {
        self.inputs.iter().chain(&self.outputs)
    }

    fn needed(&self) -> Needed {
        let bytes = |specs: &[(String, TensorSpec)]| specs.iter().map(|it| it.1.bytes()).sum();
        Needed {
            read: bytes(&self.inputs),
            written: bytes(&self.outputs),
        }
    }

    fn check_size(&self) -> Result<(), Message> {
        let bytes = self.needed().bytes() + self.program.workspace_bytes();
        check_tensor_bytes(&self.case, bytes)?;
        if self.program.workload().least_records > limits::RECORDS {
            return Err(Message::new("limit.records").with("limit", grouped(limits::RECORDS)));
        }
        Ok(())
    }

    pub fn execute(
        &self,
        files: &Files,
        progress: &Rc<dyn Fn(Progress)>,
        instruments: Instruments,
    ) -> Execution {
        let device_progress = Rc::clone(progress);
        let mut host = Host::new(Options {
            timing_only: self.case.timing_only,
            progress: Box::new(move |done| device_progress(done)),
            ..Options::new(self.device)
        });
        let inputs = self.upload_inputs(&mut host, files, &**progress);
        let outputs: Vec<_> = (self.outputs.iter())
            .map(|(name, spec)| host.blank(name, spec.dtype, spec.shape.elements()))
            .collect();
        instruments.attach(&mut host);
        host.expect_reads(self.program.workload().read_bytes);
        self.program.launch(&mut host, &inputs, &outputs);

        let mut outcome = host.finish(self.needed());
        let held = self.specs().zip(inputs.iter().chain(&outputs));
        let addresses: BTreeMap<_, _> = held
            .map(|((name, _), it)| (name.clone(), it.address))
            .collect();
        let tensors = self.specs().filter_map(|(name, spec)| {
            let (spec, bytes) = (spec.clone(), outcome.gm.take(addresses[name])?);
            Some((name.clone(), Tensor { spec, bytes }))
        });
        Execution {
            tensors: tensors.collect(),
            outcome,
            addresses,
            exit_code: None,
        }
    }

    fn upload_inputs(
        &self,
        host: &mut Host,
        files: &Files,
        progress: &dyn Fn(Progress),
    ) -> Vec<GlobalTensor> {
        let upload = |(index, (name, spec)): (u32, &(String, TensorSpec))| {
            if self.case.timing_only && spec.bytes() >= limits::HELD_BYTES {
                return host.blank(name, spec.dtype, spec.shape.elements());
            }
            let generator = Generator::new(self.case.seed, index, spec);
            let generated = generator.tensor(&self.built_in.inputs[name], progress);
            let bytes = generated.or_else(|| Some(files.get(name)?.bytes.clone()));
            host.input(name, spec.dtype, bytes.expect("the file was checked"))
        };
        (0..).zip(&self.inputs).map(upload).collect()
    }
}

/// `data` is absent for an output.
pub fn check_data(
    name: &str,
    spec: &TensorSpec,
    data: Option<&Data>,
    files: &Files,
) -> Result<(), Message> {
    let problem = |key| Message::new(key).with("name", name).with("spec", spec);
    let is_whole = |file: &Tensor| file.bytes.len() as u64 == file.spec.bytes();
    match (data, files.get(name)) {
        (Some(Data::Literal(values)), _) if values.len() as u64 != spec.shape.elements() => {
            Err(problem("input.literal-count")
                .with("needed", grouped(spec.shape.elements()))
                .with("given", grouped(values.len() as u64)))
        }
        (Some(Data::File), None) => Err(problem("input.file-missing")),
        (_, Some(file)) if !is_whole(file) => Err(problem("npy.truncated").with("file", name)),
        (Some(Data::File), Some(file)) if file.spec != *spec => {
            Err(problem("input.file-mismatch").with("found", &file.spec))
        }
        // Expected values may be of a wider type than the output.
        (None, Some(file)) if file.spec.shape != spec.shape => {
            Err(problem("input.file-mismatch").with("found", &file.spec))
        }
        _ => Ok(()),
    }
}

pub fn check_elements(name: &str, spec: &TensorSpec) -> Result<(), Message> {
    match spec.shape.elements() <= limits::ELEMENTS {
        true => Ok(()),
        false => Err(Message::new("limit.elements")
            .with("name", name)
            .with("limit", grouped(limits::ELEMENTS))
            .with("bytes", byte_size(limits::TENSOR_BYTES))),
    }
}

pub fn check_tensor_bytes(case: &Case, bytes: u64) -> Result<(), Message> {
    match case.timing_only || bytes <= limits::TENSOR_BYTES {
        true => Ok(()),
        false => Err(Message::new("limit.tensor-bytes")
            .with("size", byte_size(bytes))
            .with("limit", byte_size(limits::TENSOR_BYTES))),
    }
}
