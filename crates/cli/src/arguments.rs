//! The command line as it is typed. Values stay text, so that they are read as the page reads them.

use std::path::PathBuf;

use ascope_base::messages;
use ascope_case::field;
use ascope_engine::request::{RunRequest, Target, TensorInput};
use clap::{Args, Parser, Subcommand};

/// Runs Ascend C kernels on a simulated AI Core.
#[derive(Parser)]
#[command(name = "ascope", version, args_override_self = true)]
pub struct Arguments {
    #[command(subcommand)]
    pub command: Command,

    /// The language of reports and messages
    #[arg(long, global = true, default_value = "en", value_parser = ["en", "zh"])]
    pub lang: String,
}

#[derive(Subcommand)]
pub enum Command {
    /// List the operators, their variants and parameters, and the devices
    List {
        /// Print one JSON object
        #[arg(long)]
        json: bool,
    },
    /// Run a case, and say whether it is right and where its cycles went
    Run(CaseArguments),
    /// Print the link that opens a case in the page
    Link {
        #[command(flatten)]
        case: CaseArguments,

        #[command(flatten)]
        sharing: SharingArguments,
    },
    /// Run a list of cases as a contest's judge does, or search for a case that fails
    Judge(JudgeArguments),
    /// Run a case at several values of its parameters, and print a CSV row for each
    Sweep(SweepArguments),
}

#[derive(Args)]
pub struct SweepArguments {
    #[command(flatten)]
    pub case: CaseArguments,

    /// What to vary, such as tile=1..128:x2, dtype=f16,f32 or shape.0=8,64. Several give every combination
    #[arg(long, value_name = "NAME=V1,V2")]
    pub over: Vec<String>,

    /// Try every combination of the kernel's knobs, and name the quickest that passes
    #[arg(long, conflicts_with = "over")]
    pub find_best_tiling: bool,

    /// How many cases run at once [default: one for each processor, up to 8]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u16).range(1..=256))]
    pub jobs: Option<u16>,
}

/// What a link holds beside its case.
#[derive(Args)]
pub struct SharingArguments {
    /// The judge's list, with a case on each line, such as `f16 [8, 2048] axes=random`. - is standard input
    #[arg(long, value_name = "FILE")]
    pub cases: Option<PathBuf>,

    /// The judge fails a case that takes longer. `none` lifts the limit
    #[arg(long, value_name = "N", allow_negative_numbers = true)]
    pub time_limit_us: Option<String>,

    /// The page's address, for links
    #[arg(long, value_name = "URL", default_value = "http://localhost:8080/")]
    pub base: String,
}

#[derive(Args)]
pub struct JudgeArguments {
    #[command(flatten)]
    pub case: CaseArguments,

    #[command(flatten)]
    pub sharing: SharingArguments,

    /// Print the list, to save and edit, and run nothing
    #[arg(long, conflicts_with = "json")]
    pub print_cases: bool,

    /// Try awkward sizes, axes, types and values, and shrink the first case that fails
    #[arg(long, conflicts_with_all = ["cases", "time_limit_us", "print_cases"])]
    pub find_failing_shape: bool,

    /// The most cases that the search tries [default: 200]
    #[arg(long, value_name = "N", requires = "find_failing_shape")]
    #[arg(value_parser = clap::value_parser!(u32).range(1..=100_000))]
    pub tries: Option<u32>,

    /// Hold the search to these sizes of each dimension, such as 8,any,32..4096:32
    #[arg(
        long,
        value_name = "SIZES",
        requires = "find_failing_shape",
        allow_hyphen_values = true
    )]
    pub sizes: Option<String>,

    /// Print each case's link, however long it is
    #[arg(long)]
    pub links: bool,
}

#[derive(Args)]
pub struct CaseArguments {
    /// An operator's name; Ascend C files or an operator project's folder; or a link, whose fields
    /// the options then override
    #[arg(value_name = "OPERATOR|PATH|LINK", required = true)]
    pub subjects: Vec<String>,

    /// The operator, project or kernel to run, where the source has several
    #[arg(long, value_name = "NAME")]
    pub entry: Option<String>,

    /// Define a macro
    #[arg(short = 'D', value_name = "NAME[=VALUE]")]
    pub defines: Vec<String>,

    /// The step budget, which ends an endless loop. The default is a few seconds of work [default: 1e9]
    #[arg(long, value_name = "N", allow_negative_numbers = true)]
    pub steps: Option<String>,

    /// The kernel [default: tuned]
    #[arg(long, value_name = "NAME")]
    pub variant: Option<String>,

    /// The input's shape, such as 8,200,333
    #[arg(long)]
    pub shape: Option<String>,

    /// f16, bf16 or f32
    #[arg(long)]
    pub dtype: Option<String>,

    /// The axes to reduce, such as -1,0 [default: all]
    #[arg(long, allow_hyphen_values = true)]
    pub axes: Vec<String>,

    /// Keep each reduced axis, with size 1
    #[arg(long)]
    pub keepdim: bool,

    #[arg(long, help = device_help())]
    pub device: Option<String>,

    /// The most cores to use [default: all]
    #[arg(long, value_name = "N", allow_negative_numbers = true)]
    pub cores: Option<String>,

    /// For generated data [default: 0]
    #[arg(long, value_name = "N", allow_negative_numbers = true)]
    pub seed: Option<String>,

    /// Count cycles and compute no values, which allows far larger shapes
    #[arg(long)]
    pub timing_only: bool,

    /// An element matches within atol + rtol * |reference|
    #[arg(long, value_name = "R", allow_negative_numbers = true)]
    pub rtol: Option<String>,

    /// Both default to 1e-3 (f16), 8e-3 (bf16) or 1e-4 (f32), and atol shrinks with a small reference
    #[arg(long, value_name = "A", allow_negative_numbers = true)]
    pub atol: Option<String>,

    /// Set a kernel's knob, an operator's attribute, or a kernel's scalar argument
    #[arg(long, value_name = "NAME=VALUE", value_parser = assignment)]
    pub set: Vec<(String, String)>,

    /// FILE.npy, or DTYPE[SHAPE] and then optionally :0..10, :normal, :1,2,3 or :FILE.bin
    #[arg(long, value_name = "NAME=DATA", value_parser = assignment)]
    pub input: Vec<(String, String)>,

    /// Declare an output of an Ascend C kernel
    #[arg(long, value_name = "NAME=DTYPE[SHAPE]", value_parser = assignment)]
    pub output: Vec<(String, String)>,

    /// Compare a tensor with FILE.npy, FILE.bin, a built-in operator, or an expression such as 'x + y'
    #[arg(long, value_name = "NAME=EXPECTED", value_parser = assignment)]
    pub expect: Vec<(String, String)>,

    /// Write a tensor after the run (bf16 as f32), or its raw bytes to a .bin file
    #[arg(long, value_name = "NAME=FILE.npy", value_parser = assignment)]
    pub save: Vec<(String, String)>,

    /// Print one JSON object
    #[arg(long)]
    pub json: bool,

    /// Write the timeline for Perfetto, as the trace.json of the vendor's simulator
    #[arg(long, value_name = "FILE.json")]
    pub trace: Option<PathBuf>,

    /// Write each core's busy times, with the columns of the vendor's PipeUtilization.csv
    #[arg(long, value_name = "FILE.csv")]
    pub pipes: Option<PathBuf>,
}

messages! {
    pub enum UsageError {
        SavesNothing = "input.saves-nothing";
    }
}

impl CaseArguments {
    pub fn request(&self) -> RunRequest {
        let axes = (!self.axes.is_empty()).then(|| self.axes.join(","));
        let settings = [
            (field::VARIANT, self.variant.as_deref()),
            (field::SHAPE, self.shape.as_deref()),
            (field::DTYPE, self.dtype.as_deref()),
            (field::AXES, axes.as_deref()),
            (field::KEEPDIM, self.keepdim.then_some("true")),
            (field::DEVICE, self.device.as_deref()),
            (field::CORES, self.cores.as_deref()),
            (field::STEPS, self.steps.as_deref()),
            (field::SEED, self.seed.as_deref()),
            (field::RTOL, self.rtol.as_deref()),
            (field::ATOL, self.atol.as_deref()),
            (field::MODE, self.timing_only.then_some(field::TIMING_ONLY)),
        ];
        let given = |(name, text): (&str, Option<&str>)| Some((name.to_owned(), text?.to_owned()));
        let tensor =
            |(name, text): &(String, String)| (name.clone(), TensorInput::Text(text.clone()));
        RunRequest {
            target: Target::Names(self.subjects.clone()),
            entry: self.entry.clone(),
            defines: self.defines.clone(),
            settings: settings.into_iter().filter_map(given).collect(),
            arguments: self.set.clone(),
            inputs: self.input.iter().map(tensor).collect(),
            outputs: self.output.clone(),
            expected: self.expect.iter().map(tensor).collect(),
            saved: self.save.iter().map(|(name, _)| name.clone()).collect(),
        }
    }

    /// For a command that runs many cases.
    pub fn check_writes_nothing(&self) -> Result<(), UsageError> {
        match self.save.is_empty() && self.trace.is_none() && self.pipes.is_none() {
            true => Ok(()),
            false => Err(UsageError::SavesNothing),
        }
    }
}

fn device_help() -> String {
    let names: Vec<_> = ascope_engine::device_names().collect();
    let (last, others) = names.split_last().expect("there are devices");
    format!("{} or {last} [default: {}]", others.join(", "), names[0])
}

fn assignment(text: &str) -> Result<(String, String), &'static str> {
    let (name, value) = text.split_once('=').ok_or("write it as NAME=VALUE")?;
    Ok((name.trim().to_owned(), value.trim().to_owned()))
}
