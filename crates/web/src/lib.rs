//! The [`worker`], and what it and the page say to each other.
//!
//! The page posts a [`WorkerRequest`]. A worker takes them in order, and ends each with one
//! [`WorkerEvent::Answer`] or [`WorkerEvent::Refused`].

pub mod exporting;
pub mod judging;
pub mod worker;

use std::collections::BTreeMap;

use ascope_case::advice::{AdviceQuery, LaneQuery};
use ascope_case::{
    Case, Draft, Location, Message, Progress, Span, TensorSpec, TimelineQuery, memory, messages,
};
use bytemuck::Zeroable;
use js_sys::{ArrayBuffer, Uint8Array};
use serde::{Deserialize, Serialize};
use serde_wasm_bindgen::{Serializer, preserve};
use wasm_bindgen::JsValue;

// The page has its own catalogue, which the workers need not download.
ascope_case::catalogue!("locales/worker");

#[derive(Serialize, Deserialize)]
pub enum WorkerRequest {
    /// Answered with the `Catalog`.
    Catalog,
    /// Answered with a [`FileContents`].
    Inspect(Upload),
    /// Answered with a `Result<Draft, FileRejection>`: the fields that the files fix.
    InferFields(InferenceQuery),
    /// Answered with the [`Example`] for the draft of a built-in operator.
    Example(Draft),
    /// Answered with the `Description`.
    Describe(SimulationJob),
    /// Answered with the `Report`. The worker keeps the run for timeline queries.
    Run(SimulationJob),
    /// Answered with a buffer from [`pack_spans`].
    Timeline(TimelineQuery),
    /// Answered with an `Option<Writer>`.
    LastWriter {
        job: SimulationJob,
        output: String,
        position: u64,
    },
    /// Answered with the `memory::StepCounts`, which looks out for this line.
    CountSteps(SimulationJob, Option<Location>),
    /// Answered with an `Option<memory::Window>`.
    ShowMemory(SimulationJob, memory::WindowQuery),
    /// Answered with the `Advice`.
    Advise(AdviceQuery),
    /// Answered with the `StrategyChecks`.
    CheckStrategies(AdviceQuery, SimulationJob),
    /// Answered with the `LaneMap`.
    Lanes(LaneQuery),
    Judge(judging::JudgeRequest),
    Export(exporting::ExportRequest),
    /// Answered with a `Vec<(String, Upload)>`: the files of a .zip, each with its path.
    Unpack(Upload),
}

impl WorkerRequest {
    /// Whether only the worker with the feature `source` can answer it. The other has no more than
    /// a first visit needs.
    pub fn needs_full_worker(&self) -> bool {
        match self {
            Self::Catalog | Self::Timeline(_) => false,
            Self::Run(SimulationJob { case, files }) => {
                case.source().is_some() || !case.expected.is_empty() || !files.is_empty()
            }
            _ => true,
        }
    }
}

#[derive(Serialize, Deserialize)]
pub enum WorkerEvent {
    /// Requests that are posted before this are lost.
    Ready,
    Progress(Progress),
    Answer(#[serde(with = "preserve")] JsValue),
    /// The request's input was bad. The worker is still sound.
    Refused(Message),
    Panicked(String),
    /// The worker's memory has grown large. As it can never shrink, the worker should not be reused.
    Bloated,
}

/// A case with its files, which is all that decides a result.
#[derive(Clone, PartialEq, Serialize, Deserialize)]
pub struct SimulationJob {
    pub case: Case,
    pub files: Attachments,
}

/// An input's file is under its name, and expected values are under their field's.
pub type Attachments = BTreeMap<String, Attachment>;

/// A tensor's file, and what it held when it was chosen.
#[derive(Clone, PartialEq, Serialize, Deserialize)]
pub struct Attachment {
    pub upload: Upload,
    pub contents: FileContents,
}

/// A handle to a user's file. Only workers read its bytes.
#[derive(Clone, PartialEq, Serialize, Deserialize)]
pub struct Upload(#[serde(with = "preserve")] pub web_sys::File);

messages! {
    pub enum UploadError {
        Unreadable { file: String, cause: String } = "input.file-unreadable";
        Changed { file: String } = "input.file-changed";
    }
}

impl Upload {
    /// Whether it holds elements alone, as NumPy's `tofile` writes them.
    pub fn is_raw(&self) -> bool {
        self.0.name().to_ascii_lowercase().ends_with(".bin")
    }
}

/// The Ascend C version of a built-in operator.
#[derive(Clone, PartialEq, Serialize, Deserialize)]
pub struct Example {
    pub draft: Draft,
    /// Where it cannot follow the built-in case, and what it has instead, as `axes=-1`.
    pub changed: Vec<String>,
}

#[derive(Clone, PartialEq, Serialize, Deserialize)]
pub struct FileContents {
    pub spec: TensorSpec,
    /// Of its elements.
    pub crc32: u32,
    /// Says so if the values had to be converted.
    pub note: Option<Message>,
}

/// Files that are to be the inputs of a draft.
#[derive(Clone, PartialEq, Serialize, Deserialize)]
pub struct InferenceQuery {
    pub draft: Draft,
    /// Each input's name, and what its file holds.
    pub files: Vec<(String, TensorSpec)>,
}

#[derive(Debug, PartialEq, Serialize, Deserialize)]
pub enum FileRejection {
    /// The operator has no use for a tensor of this shape or type.
    Unusable(Message),
    /// The last file does not go with that of the input `other`.
    Clash { other: String },
}

pub fn encode(message: &impl Serialize) -> JsValue {
    // A typed shape can hold any u64, which a JavaScript number cannot.
    const SERIALIZER: Serializer = Serializer::new().serialize_large_number_types_as_bigints(true);
    message
        .serialize(&SERIALIZER)
        .expect("messages are plain data")
}

/// Spans as one buffer, which can be handed over without a copy.
pub fn pack_spans(spans: &[Span]) -> ArrayBuffer {
    Uint8Array::from(bytemuck::cast_slice::<_, u8>(spans)).buffer()
}

pub fn unpack_spans(buffer: &JsValue) -> Vec<Span> {
    let bytes = Uint8Array::new(buffer);
    let mut spans = vec![Span::zeroed(); bytes.length() as usize / size_of::<Span>()];
    bytes.copy_to(bytemuck::cast_slice_mut(&mut spans));
    spans
}
