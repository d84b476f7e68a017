use ascope_api::{Chip, Core, GlobalTensor, Host, LocalTensor, TPipe};
use ascope_base::{Code, DType, Diagnostic, Severity};
use ascope_sim::numeric::{decode, encode, read_bits};
use ascope_sim::{Options, Outcome};
use proptest::test_runner::{Config, RngSeed};

pub const A2: &str = "a2";
pub const BOARD: &str = "200i";

pub fn host(chip: &str) -> Host {
    Host::new(Options::new(Chip::named(chip).unwrap()))
}

pub fn seeded() -> Config {
    Config {
        rng_seed: RngSeed::Fixed(1),
        failure_persistence: None,
        ..Config::default()
    }
}

pub fn upload(host: &mut Host, dtype: DType, values: &[f64]) -> GlobalTensor {
    let size = dtype.size() as usize;
    let element = |&value| encode(dtype, value).to_le_bytes().into_iter().take(size);
    host.input("x", dtype, values.iter().flat_map(element).collect())
}

pub fn download(outcome: &mut Outcome, tensor: GlobalTensor) -> Vec<f64> {
    let bytes = outcome.gm.take(tensor.address).unwrap();
    let elements = bytes.chunks(tensor.dtype.size() as usize);
    elements
        .map(|bits| decode(tensor.dtype, read_bits(bits)))
        .collect()
}

/// A core with a pipe, and an input and an output of 4096 halves. The input counts up from 0.
pub struct Bench<'a> {
    pub core: &'a Core,
    pub pipe: &'a TPipe<'a>,
    pub x: GlobalTensor,
    pub y: GlobalTensor,
}

impl Bench<'_> {
    pub fn buffer(&self, dtype: DType, elements: u32) -> LocalTensor {
        self.pipe.init_buf(elements * dtype.size()).get(dtype)
    }

    pub fn filled(&self, dtype: DType, values: impl IntoIterator<Item: Into<f64>>) -> LocalTensor {
        let values: Vec<f64> = values.into_iter().map(Into::into).collect();
        let tensor = self.buffer(dtype, values.len() as u32);
        for (index, value) in (0..).zip(values) {
            self.core.set_value(tensor, index, value);
        }
        tensor
    }

    pub fn values(&self, tensor: LocalTensor, count: u32) -> Vec<f64> {
        (0..count)
            .map(|index| self.core.get_value(tensor, index))
            .collect()
    }
}

pub fn launch(chip: &str, blocks: u32, kernel: impl Fn(&Bench)) -> Outcome {
    let mut host = host(chip);
    let counting: Vec<_> = (0..4096).map(f64::from).collect();
    let x = upload(&mut host, DType::F16, &counting);
    let y = host.blank("y", DType::F16, 4096);
    host.launch(blocks, Vec::new(), async |core| {
        let pipe = &TPipe::new(core);
        kernel(&Bench { core, pipe, x, y });
    });
    host.finish(0)
}

/// Runs a kernel that must draw no diagnostic.
#[track_caller]
pub fn clean(chip: &str, kernel: impl Fn(&Bench)) -> Outcome {
    let outcome = launch(chip, 1, kernel);
    assert_eq!(outcome.diagnostics, []);
    outcome
}

/// Runs a kernel with a mistake and without, and returns the one diagnostic of the first.
#[track_caller]
pub fn caught(code: Code, kernel: impl Fn(&Bench, bool)) -> Diagnostic {
    clean(A2, |bench| kernel(bench, false));
    only(
        launch(A2, 1, |bench| kernel(bench, true)),
        code,
        Severity::Error,
    )
}

#[track_caller]
pub fn only(mut outcome: Outcome, code: Code, severity: Severity) -> Diagnostic {
    let found: Vec<_> = (outcome.diagnostics.iter())
        .map(|found| (found.code, found.severity))
        .collect();
    assert_eq!(found, [(code, severity)], "{:?}", outcome.diagnostics);
    let diagnostic = outcome.diagnostics.remove(0);
    for lang in [ascope_base::Lang::En, ascope_base::Lang::Zh] {
        let text = diagnostic.message.text(lang);
        assert!(
            text != diagnostic.message.key() && !text.contains("%{"),
            "{text}"
        );
    }
    diagnostic
}
