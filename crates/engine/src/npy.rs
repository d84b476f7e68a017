//! Tensors as NumPy's .npy files.

use std::io::{self, ErrorKind, Read, Write};

use ascope_base::{Bytes, Quoted, messages};
use ascope_case::{DType, Message, Shape, Tensor, TensorSpec, limits};
use ascope_sim::Region;
use bytemuck::{NoUninit, Pod};
use half::{bf16, f16};
use npyz::{AutoSerialize, Deserialize, NpyFile, Order, TypeChar, WriteOptions, WriterBuilder};

messages! {
    pub enum NpyError {
        Unreadable { file: String, cause: Quoted } = "npy.unreadable";
        ForeignType { file: String, dtype: Quoted } = "npy.dtype";
        Pickled { file: String } = "npy.pickled";
        Truncated { file: String, spec: TensorSpec } = "npy.truncated";
        TooLarge { file: String, size: Bytes, limit: Bytes } = "npy.too-large";
    }
}

messages! {
    enum NpyNote {
        Narrowed { file: String } = "npy.narrowed";
    }
}

#[derive(Debug)]
pub struct Loaded {
    pub tensor: Tensor,
    /// Says so if the values had to be converted.
    pub note: Option<Message>,
}

/// Whether the file is to hold elements with no header, as NumPy's `tofile` writes them.
pub fn is_raw_path(path: &str) -> bool {
    path.to_ascii_lowercase().ends_with(".bin")
}

pub fn is_npy_path(path: &str) -> bool {
    path.to_ascii_lowercase().ends_with(".npy")
}

pub fn read(file_name: &str, reader: impl Read) -> Result<Loaded, Message> {
    let name = || file_name.to_owned();
    let unreadable = |error: io::Error| NpyError::Unreadable {
        file: name(),
        cause: Quoted::from(&error.to_string()),
    };
    let file = NpyFile::new(reader).map_err(unreadable)?;
    if file.uses_pickled_array() {
        return Err(NpyError::Pickled { file: name() }.into());
    }
    let stored = file.dtype();
    let foreign = || NpyError::ForeignType {
        file: name(),
        dtype: Quoted::from(&stored.descr()),
    };
    let npyz::DType::Plain(type_str) = &stored else {
        return Err(foreign().into());
    };
    let kind = (type_str.type_char(), type_str.size_field());
    let (dtype, read_all) = reader_for(kind).ok_or_else(foreign)?;
    let shape = Shape(file.shape().to_vec());
    let spec = TensorSpec { dtype, shape };
    check_size(file_name, &spec)?;
    let bytes = read_all(file, &spec).map_err(|error| match error.kind() {
        ErrorKind::UnexpectedEof => NpyError::Truncated {
            file: name(),
            spec: spec.clone(),
        },
        _ => unreadable(error),
    })?;
    Ok(Loaded {
        tensor: Tensor { spec, bytes },
        note: (kind == (TypeChar::Float, 8)).then(|| NpyNote::Narrowed { file: name() }.into()),
    })
}

/// Refuses a file whose tensor no run could hold, before it is read.
pub fn check_size(file_name: &str, spec: &TensorSpec) -> Result<(), Message> {
    if spec.bytes() > limits::TENSOR_BYTES {
        let (size, limit) = (Bytes(spec.bytes()), Bytes(limits::TENSOR_BYTES));
        let file = file_name.to_owned();
        return Err(NpyError::TooLarge { file, size, limit }.into());
    }
    Ok(())
}

type ReadAll<R> = fn(NpyFile<R>, &TensorSpec) -> io::Result<Vec<u8>>;

fn reader_for<R: Read>(kind: (TypeChar, u64)) -> Option<(DType, ReadAll<R>)> {
    Some(match kind {
        (TypeChar::Bool, 1) => (DType::Bool, read_unchanged::<bool, R>),
        (TypeChar::Int, 1) => (DType::I8, read_unchanged::<i8, R>),
        (TypeChar::Int, 2) => (DType::I16, read_unchanged::<i16, R>),
        (TypeChar::Int, 4) => (DType::I32, read_unchanged::<i32, R>),
        (TypeChar::Int, 8) => (DType::I64, read_unchanged::<i64, R>),
        (TypeChar::Uint, 1) => (DType::U8, read_unchanged::<u8, R>),
        (TypeChar::Uint, 2) => (DType::U16, read_unchanged::<u16, R>),
        (TypeChar::Uint, 4) => (DType::U32, read_unchanged::<u32, R>),
        (TypeChar::Uint, 8) => (DType::U64, read_unchanged::<u64, R>),
        (TypeChar::Float, 2) => (DType::F16, read_unchanged::<f16, R>),
        (TypeChar::Float, 4) => (DType::F32, read_unchanged::<f32, R>),
        (TypeChar::Float, 8) => (DType::F32, |file, spec| {
            read_as(file, spec, |value: f64| value as f32)
        }),
        _ => return None,
    })
}

fn read_unchanged<T: Deserialize + NoUninit, R: Read>(
    file: NpyFile<R>,
    spec: &TensorSpec,
) -> io::Result<Vec<u8>> {
    read_as(file, spec, |value: T| value)
}

fn read_as<Stored: Deserialize, Held: NoUninit>(
    file: NpyFile<impl Read>,
    spec: &TensorSpec,
    convert: impl Fn(Stored) -> Held,
) -> io::Result<Vec<u8>> {
    // Room for the device's slack spares a copy when the tensor is uploaded.
    let mut bytes = vec![0; spec.bytes() as usize + Region::MAX_SLACK];
    bytes.truncate(spec.bytes() as usize);
    let order = file.order();
    for (index, value) in (0..).zip(file.data().map_err(io::Error::other)?) {
        let position = match order {
            Order::C => index,
            Order::Fortran => row_major_position(&spec.shape, index),
        };
        let place = &mut bytes[position as usize * size_of::<Held>()..][..size_of::<Held>()];
        place.copy_from_slice(bytemuck::bytes_of(&convert(value?)));
    }
    Ok(bytes)
}

fn row_major_position(shape: &Shape, mut column_major: u64) -> u64 {
    shape.0.iter().fold(0, |position, &size| {
        let index = column_major % size;
        column_major /= size;
        position * size + index
    })
}

/// NumPy has no bf16, so that is written as f32.
pub fn write(tensor: &Tensor, writer: impl Write) -> io::Result<()> {
    match tensor.spec.dtype {
        DType::Bool => write_as(tensor, writer, |value: u8| value != 0),
        DType::I8 => write_as(tensor, writer, |value: i8| value),
        DType::I16 => write_as(tensor, writer, |value: i16| value),
        DType::I32 => write_as(tensor, writer, |value: i32| value),
        DType::I64 => write_as(tensor, writer, |value: i64| value),
        DType::U8 => write_as(tensor, writer, |value: u8| value),
        DType::U16 => write_as(tensor, writer, |value: u16| value),
        DType::U32 => write_as(tensor, writer, |value: u32| value),
        DType::U64 => write_as(tensor, writer, |value: u64| value),
        DType::F16 => write_as(tensor, writer, |value: f16| value),
        DType::Bf16 => write_as(tensor, writer, bf16::to_f32),
        DType::F32 => write_as(tensor, writer, |value: f32| value),
        _ => Err(io::ErrorKind::Unsupported.into()),
    }
}

fn write_as<Held: Pod, Stored: AutoSerialize>(
    tensor: &Tensor,
    writer: impl Write,
    convert: impl Fn(Held) -> Stored,
) -> io::Result<()> {
    let options = WriteOptions::new().default_dtype();
    let mut file = options
        .shape(&tensor.spec.shape.0)
        .writer(writer)
        .begin_nd()?;
    let elements = tensor.bytes.chunks_exact(size_of::<Held>());
    file.extend(elements.map(bytemuck::pod_read_unaligned).map(convert))?;
    file.finish()
}
