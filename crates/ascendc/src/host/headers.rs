//! The built-in headers of host code, by the paths that the toolkit gives them.

use ascope_lang::Library;

use crate::device;

pub const OP_DEF: &str = "register/op_def_registry.h";
pub const KERNEL: &str = "kernel_operator.h";
/// These two are no part of the toolkit. The text around a user's files includes them.
pub const HOST_ENTRIES: &str = "ascope/host_entries.h";
pub const KERNEL_TILING: &str = "ascope/kernel_tiling_data.h";

pub static LIBRARY: Library = Library {
    header,
    overrides,
    is_vendor_name,
};

macro_rules! headers {
    ($($file:literal: $paths:expr),* $(,)?) => {
        &[$((&$paths, include_str!(concat!("../../include/host/", $file)))),*]
    };
}

static HEADERS: &[(&[&str], &str)] = headers![
    "acl.h": ["acl/acl.h", "acl/acl_rt.h", "acl/acl_base.h", "securec.h"],
    "context.h": [
        "exe_graph/runtime/tiling_context.h",
        "exe_graph/runtime/infer_shape_context.h",
        "exe_graph/runtime/infer_datatype_context.h",
        "register/op_impl_registry.h",
    ],
    "data_utils.h": ["data_utils.h"],
    "graph.h": ["graph/types.h", "graph/tensor.h", "graph/utils/type_utils.h"],
    "host_entries.h": [HOST_ENTRIES],
    "kernel_tiling_data.h": [KERNEL_TILING],
    "op_def.h": [OP_DEF, "register/op_def.h", "register/device_op_impl_registry.h"],
    "platform.h": ["tiling/platform/platform_ascendc.h", "platform/platform_ascendc.h"],
    "template_argument.h": ["ascendc/host_api/tiling/template_argument.h"],
    "tensor.h": [
        "exe_graph/runtime/tensor.h",
        "exe_graph/runtime/shape.h",
        "exe_graph/runtime/storage_shape.h",
    ],
    "tiling_api.h": ["tiling/tiling_api.h"],
    "tiling_data.h": ["register/tilingdata_base.h"],
];

fn header(path: &str) -> Option<&'static str> {
    // The toolkit generates one of these for each kernel, for ACLRT_LAUNCH_KERNEL.
    if path.starts_with("aclrtlaunch_") {
        return Some("#include \"acl/acl.h\"\n");
    }
    let path = if overrides(path) {
        "data_utils.h"
    } else {
        path
    };
    let own = HEADERS.iter().find(|(paths, _)| paths.contains(&path));
    own.map(|&(_, text)| text).or_else(|| device::header(path))
}

/// A program's own copy needs a file system.
fn overrides(path: &str) -> bool {
    path.rsplit('/').next() == Some("data_utils.h")
}

/// Whether a header that is missing is one that the toolkit or a framework has.
pub fn is_vendor_header(path: &str) -> bool {
    const PREFIXES: [&str; 7] = [
        "acl/",
        "aclnn",
        "exe_graph/",
        "graph/",
        "hccl/",
        "register/",
        "torch",
    ];
    PREFIXES.iter().any(|prefix| path.starts_with(prefix))
}

fn is_vendor_name(name: &str) -> bool {
    const PREFIXES: [&str; 8] = [
        "aclrt",
        "aclnn",
        "aclmdl",
        "aclprof",
        "ACL_",
        "ASCENDC_TPL_",
        "IMPL_OP",
        "REGISTER_OP_",
    ];
    PREFIXES.iter().any(|prefix| name.starts_with(prefix)) || device::is_vendor_name(name)
}
