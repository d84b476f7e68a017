use std::rc::Rc;

use ascope_api::{Chip, Host};
use ascope_ascendc::device::{self, Argument, Console, Launch};
use ascope_base::{Code, DType, Diagnostic, Lang, Severity, SourceFile};
use ascope_lang::{Library, Program, Unit};
use ascope_sim::numeric::{decode, encode, read_bits};
use ascope_sim::{Options, Trace};

const LIBRARY: Library = Library {
    header: |path| match path {
        "host.h" => Some("extern \"native\" { int __host_register(); void __host_allocate(); }"),
        "stale.h" => Some("namespace stale { extern \"native\" void __asc_transpose(int); }"),
        _ => device::header(path),
    },
    overrides: |_| false,
    has_name: device::has_name,
    names_used: |_| &[],
    device_macros: &[],
};

/// A launch of `kernel(inputs..., y)`.
#[derive(Clone)]
pub struct Bench {
    pub device: &'static str,
    pub blocks: u32,
    pub tiling_key: u64,
    pub steps: u64,
    pub inputs: Vec<(DType, Vec<f64>)>,
    pub output: (DType, usize),
}

pub struct Outcome {
    pub y: Vec<f64>,
    pub diagnostics: Vec<Diagnostic>,
    pub console: String,
    pub trace: Option<Trace>,
}

pub fn numbers(values: impl IntoIterator<Item: Into<f64>>) -> Vec<f64> {
    values.into_iter().map(Into::into).collect()
}

pub fn rounded(dtype: DType, value: f64) -> f64 {
    decode(dtype, encode(dtype, value))
}

impl Bench {
    /// With one input, and an output like it.
    pub fn new(dtype: DType, x: impl IntoIterator<Item: Into<f64>>) -> Self {
        let x = numbers(x);
        Self {
            device: "a2",
            blocks: 1,
            tiling_key: 0,
            steps: 10_000_000,
            output: (dtype, x.len()),
            inputs: vec![(dtype, x)],
        }
    }

    pub fn giving(self, dtype: DType, length: usize) -> Self {
        let output = (dtype, length);
        Self { output, ..self }
    }

    pub fn on(self, device: &'static str) -> Self {
        Self { device, ..self }
    }

    pub fn blocks(self, blocks: u32) -> Self {
        Self { blocks, ..self }
    }

    pub fn compile(&self, source: &str) -> Result<Program, Vec<Diagnostic>> {
        let device = Chip::named(self.device).unwrap();
        let name = String::from("kernel.cpp");
        let files = [SourceFile {
            name: name.clone(),
            text: source.to_owned(),
        }];
        ascope_lang::compile(&Unit {
            prelude: device::prelude(device)
                + "#include \"kernel_operator.h\"\nusing namespace AscendC;\n",
            ..Unit::new(&files, vec![name], &LIBRARY)
        })
    }

    #[track_caller]
    pub fn run(&self, source: &str) -> Outcome {
        self.launch(self.program(source))
    }

    #[track_caller]
    pub fn program(&self, source: &str) -> Rc<Program> {
        let compiled = self.compile(source);
        Rc::new(compiled.unwrap_or_else(|errors| panic!("{}", describe(&errors))))
    }

    pub fn launch(&self, program: Rc<Program>) -> Outcome {
        let mut host = Host::new(Options::new(Chip::named(self.device).unwrap()));
        let mut tensors = Vec::new();
        for (dtype, values) in &self.inputs {
            let size = dtype.size() as usize;
            let element = |&value| encode(*dtype, value).to_le_bytes().into_iter().take(size);
            tensors.push(host.input("x", *dtype, values.iter().flat_map(element).collect()));
        }
        let y = host.blank("y", self.output.0, self.output.1 as u64);
        let arguments = tensors
            .iter()
            .chain([&y])
            .map(|tensor| Argument::Bits(tensor.address));
        let mut console = Console::default();
        let launch = Launch {
            function: program.function("kernel").unwrap(),
            program,
            blocks: self.blocks,
            arguments: arguments.collect(),
            indeterminate: Vec::new(),
            tiling_key: self.tiling_key,
            workspace: None,
            tiling: Vec::new(),
        };
        let mut budget = ascope_ascendc::Budget::new(self.steps);
        let found = device::launch(&mut host, launch, &mut budget, &mut console);
        let mut outcome = host.finish(0);
        let bytes = outcome.gm.take(y.address).unwrap();
        let elements = bytes.chunks(y.dtype.size() as usize);
        Outcome {
            y: elements
                .map(|bits| decode(y.dtype, read_bits(bits)))
                .collect(),
            diagnostics: [found, outcome.diagnostics].concat(),
            console: console.text().to_owned(),
            trace: outcome.trace,
        }
    }

    /// A kernel whose `body` starts on line 1, with the input in the local tensor `x`, of type `X`
    /// and length `N`. It leaves the output in `y`, which starts as zeros, and has 8 KiB of `tmp`.
    pub fn around(&self, body: &str) -> String {
        let ((x_type, x), (y_type, y_length)) = (&self.inputs[0], self.output);
        let (x_type, y_type, x_length) = (c_name(*x_type), c_name(y_type), x.len());
        format!(
            "using X = {x_type}; using Y = {y_type}; constexpr uint32_t N = {x_length}; \
            __aicore__ void Body(LocalTensor<X> x, LocalTensor<Y> y, LocalTensor<uint8_t> tmp) {{ {body}
            }}
            extern \"C\" __global__ __aicore__ void kernel(__gm__ X* from, __gm__ Y* to) {{
                GlobalTensor<X> xGm; GlobalTensor<Y> yGm;
                xGm.SetGlobalBuffer(from); yGm.SetGlobalBuffer(to);
                TPipe pipe; TQue<TPosition::VECIN, 1> in; TQue<TPosition::VECOUT, 1> out; TBuf<> tmp;
                pipe.InitBuffer(in, 1, N * sizeof(X));
                pipe.InitBuffer(out, 1, {y_length} * sizeof(Y));
                pipe.InitBuffer(tmp, 8192);
                auto x = in.AllocTensor<X>();
                DataCopyPad(x, xGm, {{1, N * sizeof(X), 0, 0, 0}}, {{false, 0, 0, 0}});
                in.EnQue(x);
                auto y = out.AllocTensor<Y>();
                Duplicate(y.ReinterpretCast<int16_t>(), (int16_t)0, y.GetLength() / 2);
                Body(in.DeQue<X>(), y, tmp.Get<uint8_t>());
                out.EnQue(y);
                DataCopyPad(yGm, out.DeQue<Y>(), {{1, {y_length} * sizeof(Y), 0, 0, 0}});
                in.FreeTensor(x); out.FreeTensor(y);
            }}"
        )
    }

    #[track_caller]
    pub fn run_body(&self, body: &str) -> Outcome {
        self.run(&self.around(body))
    }

    /// The output of a body that must draw no diagnostic.
    #[track_caller]
    pub fn compute(&self, body: &str) -> Vec<f64> {
        self.run_body(body).clean()
    }
}

impl Outcome {
    #[track_caller]
    pub fn clean(self) -> Vec<f64> {
        assert!(
            self.diagnostics.is_empty(),
            "{}",
            describe(&self.diagnostics)
        );
        self.y
    }

    /// The English words of its one diagnostic, which is on this line.
    #[track_caller]
    pub fn only(&self, code: Code, severity: Severity, line: u32) -> String {
        let summary = |found: &Diagnostic| {
            (
                found.code,
                found.severity,
                found.location.as_ref().map(|at| at.line),
            )
        };
        let found: Vec<_> = self.diagnostics.iter().map(summary).collect();
        assert_eq!(
            found,
            [(code, severity, Some(line))],
            "{}",
            describe(&self.diagnostics)
        );
        let message = &self.diagnostics[0].message;
        let [english, chinese] = [Lang::En, Lang::Zh].map(|lang| message.text(lang));
        assert!(!chinese.is_ascii() && !english.contains("%{"), "{english}");
        english
    }
}

fn describe(diagnostics: &[Diagnostic]) -> String {
    let line =
        |found: &Diagnostic| format!("{:?}: {}\n", found.location, found.message.text(Lang::En));
    diagnostics.iter().map(line).collect()
}

fn c_name(dtype: DType) -> String {
    match dtype {
        DType::Bool => "bool".into(),
        DType::F16 => "half".into(),
        DType::Bf16 => "bfloat16_t".into(),
        DType::F32 => "float".into(),
        _ if dtype.is_signed_integer() => format!("int{}_t", 8 * dtype.size()),
        _ => format!("uint{}_t", 8 * dtype.size()),
    }
}

/// Within `tolerance * (1 + |expected|)`. Equal infinities match, and so do NaNs.
#[track_caller]
pub fn assert_close(what: &str, found: &[f64], expected: &[f64], tolerance: f64) {
    assert_eq!(found.len(), expected.len(), "{what}");
    for (index, (&found, &expected)) in found.iter().zip(expected).enumerate() {
        let is_close = found == expected
            || found.is_nan() && expected.is_nan()
            || expected.is_finite()
                && (found - expected).abs() <= tolerance * (1.0 + expected.abs());
        assert!(
            is_close,
            "{what}: element {index} is {found}, not {expected}"
        );
    }
}
