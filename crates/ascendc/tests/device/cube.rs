//! The raw cube calls, the Matmul object, and the kinds of launch.

use ascope_base::DType::{F16, F32, I32};
use ascope_base::{Code, Severity};

use crate::bench::{Bench, numbers};

/// A, B and a bias of small integers, and their exact product.
fn product(m: usize, n: usize, k: usize) -> (Bench, Vec<f64>) {
    let pattern =
        |length: usize, step: usize| numbers((0..length).map(|at| (at * step % 7) as i32 - 3));
    let (a, b, bias) = (pattern(m * k, 3), pattern(k * n, 5), pattern(n, 2));
    let dot = |at: usize| {
        (0..k)
            .map(|i| a[at / n * k + i] * b[i * n + at % n])
            .sum::<f64>()
    };
    let c = numbers((0..m * n).map(|at| dot(at) + bias[at % n]));
    let mut bench = Bench::new(F16, a).giving(F32, m * n);
    bench.inputs.extend([(F16, b), (F32, bias)]);
    (bench, c)
}

const OPERANDS: &str = "GlobalTensor<half> a, b; GlobalTensor<float> bias, c;
    a.SetGlobalBuffer(aGm); b.SetGlobalBuffer(bGm); bias.SetGlobalBuffer(biasGm); c.SetGlobalBuffer(cGm);";
const KERNEL: &str = "__global__ __aicore__ void kernel(__gm__ half* aGm, __gm__ half* bGm, __gm__ float* biasGm, __gm__ float* cGm)";

#[test]
fn raw_calls_make_a_cube_launch() {
    let source = format!(
        "{KERNEL} {{ {OPERANDS}
        LocalTensor<half> a1(TPosition::A1, 0, 256), b1(TPosition::B1, 512, 256);
        LocalTensor<half> a2(TPosition::A2, 0, 256), b2(TPosition::B2, 0, 256);
        LocalTensor<float> bias1(TPosition::C1, 1024, 16), bias2(TPosition::C2, 0, 16), result(TPosition::CO1, 0, 256);
        Nd2NzParams tile(1, 16, 16, 0, 16, 16, 1, 0);
        DataCopy(a1, a, tile); DataCopy(b1, b, tile); DataCopy(bias1, bias, 16);
        PipeBarrier<PIPE_ALL>();
        LoadData2DParams load; load.repeatTimes = 1;
        LoadData(a2, a1, load);
        load.ifTranspose = true;
        LoadData(b2, b1, load);
        DataCopy(bias2, bias1, {{1, 1, 0, 0}});
        SetFlag<HardEvent::MTE1_M>(0); WaitFlag<HardEvent::MTE1_M>(0);
        Mmad(result, a2, b2, bias2, MmadParams(16, 16, 16, 0, true, false));
        SetFlag<HardEvent::M_FIX>(0); WaitFlag<HardEvent::M_FIX>(0);
        Fixpipe(c, result, FixpipeParamsV220(16, 16, 16, 16, true));
    }}"
    );
    let (bench, c) = product(16, 16, 16);
    assert_eq!(
        bench.run(&source).clean(),
        numbers(c.iter().map(|c| c.max(0.0)))
    );
}

/// A kernel whose object has a constant tiling for `rows` of a product of 64 by 48 by 80.
fn with_object(before: &str, rows: u32, position: &str, body: &str) -> String {
    format!(
        "{before}
        #include \"lib/matmul_intf.h\"
        using Halves = matmul::MatmulType<TPosition::GM, CubeFormat::ND, half>;
        using Floats = matmul::MatmulType<TPosition::{position}, CubeFormat::ND, float>;
        constexpr MatmulShapeParams SHAPE = {{{rows}, 48, 80, 16, 48, 80}};
        constexpr MatmulConfig CONFIG = GetMMConfig<MatmulConfigMode::CONFIG_NORM>(SHAPE);
        {KERNEL} {{ {OPERANDS}
            TPipe pipe;
            Matmul<Halves, Halves, Floats, Floats, CONFIG> mm;
            REGIST_MATMUL_OBJ(&pipe, GetSysWorkSpacePtr(), mm, (TCubeTiling*)nullptr);
            uint32_t row = GetBlockIdx() * {rows};
            mm.SetTensorA(a[row * 80]); mm.SetTensorB(b); mm.SetBias(bias);
            {body}
            mm.End();
        }}"
    )
}

#[test]
fn the_object_runs_from_vector_cores_or_on_the_cube() {
    let (bench, c) = product(64, 48, 80);
    let all = "mm.IterateAll(c[row * 48]);";
    assert_eq!(bench.run(&with_object("", 32, "GM", all)).clean(), c);
    let waited = "mm.IterateAll<false>(c[row * 48], 0, false, true); mm.WaitIterateAll();";
    assert_eq!(bench.run(&with_object("", 32, "GM", waited)).clean(), c);
    let on_cube = with_object("#define ASCENDC_CUBE_ONLY", 16, "GM", all);
    let bench = bench.blocks(4);
    assert_eq!(bench.run(&on_cube).clean(), c);
    let mixed = on_cube.replace("__aicore__", "__mix__(1, 2)");
    assert_eq!(bench.run(&mixed).clean(), c);
}

#[test]
fn tiles_reach_ub_for_vector_work() {
    let body = "TQue<TPosition::VECOUT, 1> queue; pipe.InitBuffer(queue, 1, 16 * 48 * 4);
        for (; mm.Iterate(); row += 16) {
            auto tile = queue.AllocTensor<float>();
            mm.GetTensorC(tile, 0, true);
            Abs(tile, tile, 16 * 48);
            queue.EnQue(tile);
            DataCopy(c[row * 48], queue.DeQue<float>(), 16 * 48);
            queue.FreeTensor(tile);
        }";
    let (bench, c) = product(64, 48, 80);
    let y = bench.run(&with_object("", 32, "VECIN", body)).clean();
    assert_eq!(y, numbers(c.iter().map(|c| c.abs())));
}

#[test]
fn attributes_and_task_types_pick_the_cores() {
    let cores = |attribute: &str, statement: &str, tiling_key| {
        let source = format!(
            "__global__ {attribute} void kernel(GM_ADDR, GM_ADDR) {{ {statement}
                if ASCEND_IS_AIC printf(\"c\"); else printf(\"v\");
            }}"
        );
        let ran = Bench {
            tiling_key,
            ..Bench::new(I32, [0]).blocks(2)
        }
        .run(&source);
        let counts = ['c', 'v'].map(|kind| ran.console.matches(kind).count());
        ran.clean();
        counts
    };
    assert_eq!(cores("__aicore__", "", 0), [0, 2]);
    assert_eq!(cores("__cube__", "", 0), [2, 0]);
    assert_eq!(cores("__mix__(1, 1)", "", 0), [2, 2]);
    assert_eq!(cores("__mix__(1, 2)", "", 0), [2, 4]);
    let keyed = "KERNEL_TASK_TYPE_DEFAULT(KERNEL_TYPE_MIX_AIC_1_2); KERNEL_TASK_TYPE(7, KERNEL_TYPE_AIC_ONLY);";
    assert_eq!(cores("", keyed, 0), [2, 4]);
    assert_eq!(cores("", keyed, 7), [2, 0]);
    let load = "GlobalTensor<half> from; LocalTensor<half> tile(TPosition::A1, 0, 256);
        if (GetBlockIdx() > 9) DataCopy(tile, from, Nd2NzParams(1, 16, 16, 0, 16, 16, 1, 0));";
    assert_eq!(cores("__aicore__", load, 0), [2, 0]);
    let both = format!(
        "{load} LocalTensor<half> row(TPosition::VECIN, 0, 16); Duplicate(row, (half)0, 16);"
    );
    assert_eq!(cores("__aicore__", &both, 0), [2, 4]);
}

#[test]
fn one_asynchronous_iterate_serves_every_tile() {
    let body = "TBuf<> buffer; pipe.InitBuffer(buffer, 16 * 48 * 4);
        auto tile = buffer.Get<float>();
        mm.SetWorkspace(c[(64 + row) * 48]);
        for (int round = 0; round < 2; round++) {
            mm.Iterate<false>();
            for (int first = row; first < row + 32; first += 16) {
                mm.GetTensorC<false>(tile, 0, true);
                PipeBarrier<PIPE_ALL>();
                DataCopy(c[first * 48], tile, 16 * 48);
                PipeBarrier<PIPE_ALL>();
            }
        }";
    let (bench, c) = product(64, 48, 80);
    let ran = bench
        .giving(F32, 2 * c.len())
        .run(&with_object("", 32, "VECIN", body));
    assert_eq!(ran.clean()[..c.len()], c);
}

#[test]
fn a_normal_batch_follows_the_transposition_and_not_the_layout_info() {
    let source = format!(
        "#include \"lib/matmul_intf.h\"
        {KERNEL} {{ {OPERANDS}
        using Halves = MatmulType<TPosition::GM, CubeFormat::ND, half, false, LayoutMode::NORMAL>;
        using Floats = MatmulType<TPosition::GM, CubeFormat::ND, float, false, LayoutMode::NORMAL>;
        TCubeTiling t;
        t.M = t.singleCoreM = t.baseM = t.ALayoutInfoS = t.CLayoutInfoS1 = 16;
        t.N = t.singleCoreN = t.baseN = t.BLayoutInfoS = t.CLayoutInfoS2 = 48;
        t.Ka = t.Kb = t.singleCoreK = t.baseK = t.ALayoutInfoD = t.BLayoutInfoD = 32;
        t.ALayoutInfoB = t.ALayoutInfoN = t.ALayoutInfoG = t.BLayoutInfoB = t.BLayoutInfoN = t.BLayoutInfoG = 1;
        t.CLayoutInfoB = t.CLayoutInfoN = t.CLayoutInfoG = t.BatchNum = t.isBias = 1;
        t.depthA1 = t.depthB1 = t.stepM = t.stepN = t.stepKa = t.stepKb = t.dbL0A = t.dbL0B = t.dbL0C = 1;
        TPipe pipe; Matmul<Halves, Halves, Floats> mm;
        REGIST_MATMUL_OBJ(&pipe, GetSysWorkSpacePtr(), mm, &t);
        mm.SetTensorA(a); mm.SetTensorB(b); mm.SetBias(bias);
        if (GetBlockIdx() == 0) mm.IterateBatch(c, 1, 1, false);
    }}"
    );
    let (bench, c) = product(16, 48, 32);
    assert_eq!(bench.run(&source).clean(), c);
}

#[test]
fn fill_says_that_it_does_nothing_without_vector_cores() {
    let source = "__global__ __cube__ void kernel(GM_ADDR, __gm__ int* y) {
        GlobalTensor<int> out; out.SetGlobalBuffer(y); Fill(out, 1, 0);
    }";
    Bench::new(I32, [0])
        .run(source)
        .only(Code::NotOnDevice, Severity::Warning, 2);
}

#[test]
fn a_constant_tiling_overrides_the_one_that_is_passed() {
    let source = with_object("", 32, "GM", "mm.IterateAll(c[row * 48]);")
        .replace(
            "= GetMMConfig<MatmulConfigMode::CONFIG_NORM>(SHAPE)",
            "= GetMatmulApiTiling<Halves, Halves, Floats, Floats>(\
                GetMMConfig<MatmulConfigMode::CONFIG_NORM>(SHAPE))",
        )
        .replace(
            "TPipe pipe;",
            "TPipe pipe; TCubeTiling t; t.singleCoreM = 16;",
        );
    let (bench, c) = product(64, 48, 80);
    // On the stack, and in GM.
    for tiling in ["&t", "(__gm__ TCubeTiling*)aGm"] {
        let ran = bench.run(&source.replace("(TCubeTiling*)nullptr", tiling));
        assert_eq!(ran.clean(), c, "{tiling}");
    }
}

#[test]
fn iterate_n_batch_does_not_compile_for_the_plain_layouts() {
    let compiles = |layout: &str| {
        let source = with_object("", 32, "GM", "mm.IterateNBatch(1, 1, 1, false);");
        let source = source.replace("half>;", &format!("half, false, LayoutMode::{layout}>;"));
        product(64, 48, 80).0.compile(&source).is_ok()
    };
    let layouts = ["NONE", "NORMAL", "BNGS1S2"];
    assert_eq!(layouts.map(compiles), [false, false, true]);
}
