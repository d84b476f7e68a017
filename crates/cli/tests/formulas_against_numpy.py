"""Compares expressions with NumPy and SciPy: formulas_against_numpy.py PATH_TO_ASCOPE.

Python evaluates the same text, and its result goes in as a tensor that an idle kernel leaves alone.
The command line then checks that tensor against the expression.
"""

import json
import subprocess
import sys
import tempfile
import unittest
from pathlib import Path
from typing import Any

import numpy as np
import scipy.special
from numpy.typing import NDArray

ASCOPE = Path(sys.argv.pop(1)).resolve()

IDLE_KERNEL = """
#include "kernel_operator.h"
extern "C" __global__ __aicore__ void idle(GM_ADDR x, GM_ADDR y, GM_ADDR edge, GM_ADDR result) {}
"""
NUMPY_UNARY = """abs sign square reciprocal sqrt cbrt floor ceil trunc round exp exp2 expm1 log log2
    log10 log1p sin cos tan arcsin arccos arctan sinh cosh tanh arcsinh arccosh arctanh isnan isinf
    isfinite logical_not"""
SCIPY_UNARY = "erf erfc spence expit log_expit logit"
BINARY = """np.maximum np.minimum np.fmax np.fmin np.fmod np.arctan2 np.hypot np.heaviside
    np.logaddexp np.isclose np.logical_xor scipy.special.xlogy"""
REDUCTIONS = """np.sum np.prod np.mean np.var np.std np.max np.min np.any np.all np.count_nonzero
    scipy.special.logsumexp"""


class Expressions(unittest.TestCase):
    def setUp(self) -> None:
        self.folder = Path(self.enterContext(tempfile.TemporaryDirectory()))
        self.enterContext(np.errstate(all="ignore"))
        (self.folder / "idle.cpp").write_text(IDLE_KERNEL)
        rng = np.random.default_rng(0)
        edges = [-np.inf, -7, -2.5, -1, -0.3, 0, 0.5, 1, 1.5, 2, 9, np.inf, np.nan]
        self.tensors = {
            "x": rng.normal(size=(3, 4, 5)).astype(np.float32),
            "y": rng.normal(size=(4, 5)).astype(np.float32),
            "edge": np.array(edges, dtype=np.float32),
        }
        for name, tensor in self.tensors.items():
            np.save(self.folder / f"{name}.npy", tensor)

    def in_python(self, expression: str) -> NDArray[np.float64]:
        scope = {name: tensor.astype(np.float64) for name, tensor in self.tensors.items()}
        result = eval(expression, {"np": np, "scipy": scipy, **scope})
        return np.ascontiguousarray(result, dtype=np.float64)

    def accuracy(self, expression: str, result: NDArray[np.float32]) -> Any:
        np.save(self.folder / "result.npy", result)
        command = [str(ASCOPE), "run", "idle.cpp", "--json", "--rtol", "1e-7", "--atol", "1e-13"]
        for name in [*self.tensors, "result"]:
            command += ["--input", f"{name}={name}.npy"]
        command += ["--expect", f"result={expression}"]
        done = subprocess.run(command, cwd=self.folder, capture_output=True, text=True, check=False)
        self.assertIn(done.returncode, (0, 1), done.stderr + done.stdout)
        return json.loads(done.stdout)["accuracy"]

    def check(self, expression: str, python: str | None = None) -> None:
        with self.subTest(expression):
            expected = self.in_python(python or expression)
            rounded = expected.astype(np.float32)
            accuracy = self.accuracy(expression, rounded)
            self.assertEqual(accuracy["mismatches"], 0)
            # The rounding errors agree only if the expression was computed in f64.
            largest = np.abs(rounded - expected)[np.isfinite(rounded)].max()
            scale = np.abs(expected[np.isfinite(rounded)]).max()
            self.assertAlmostEqual(accuracy["max_abs"], largest, delta=1e-13 * (1 + scale))

    def test_a_different_expression_is_told_apart(self) -> None:
        self.assertEqual(self.accuracy("x * 1.000001", self.tensors["x"])["mismatches"], 60)

    def test_functions_of_one_number(self) -> None:
        for name in NUMPY_UNARY.split():
            self.check(f"np.{name}(edge)")
        for name in SCIPY_UNARY.split():
            self.check(f"scipy.special.{name}(edge)")

    def test_every_pair_of_edges(self) -> None:
        for operator in ("+", "-", "*", "/", "//", "%", "<", "<=", ">", ">=", "==", "!="):
            self.check(f"edge[:, None] {operator} edge")
        self.check("edge[1:-2, None] ** edge")
        for name in BINARY.split():
            self.check(f"{name}(edge[:, None], edge)")

    def test_reductions(self) -> None:
        for name in REDUCTIONS.split():
            for options in ("", ", axis=-1", ", axis=(0, 2), keepdims=True"):
                self.check(f"{name}(x.round(){options})")
        for name in ("argmax", "argmin", "cumsum", "cumprod"):
            self.check(f"x.{name}()")
            self.check(f"np.{name}(x, axis=1)")
        for name in ("softmax", "log_softmax"):
            self.check(f"scipy.special.{name}(100 * x, axis=(0, -1))")

    def test_matrices_and_views(self) -> None:
        self.check("x @ y.T")
        self.check("y[0] @ x.mT")
        self.check("x[:, None] @ x.swapaxes(1, 2)")
        self.check("np.tril(x, -1) + 2 * np.triu(x, k=2)")
        self.check("x.transpose(2, 0, 1)[::-2, 1:, -3:9].reshape(2, -1)")
        self.check("np.flip(x, (0, 2))[..., 1] + np.arange(8, 0, -2)")
        self.check("np.where((x > y) | ~(y < 1), np.clip(x, -1, None), -y ** 2)")

    def test_casts(self) -> None:
        for dtype in ("float16", "float32", "int8", "int32", "bool"):
            self.check(f"(x * 30).astype(np.{dtype})")
        self.check("(x * 1e-6).astype(np.float16)")

    def test_activations_follow_their_definitions(self) -> None:
        self.check("F.gelu(x)", "x * scipy.special.ndtr(x)")
        self.check(
            "F.gelu(x, approximate='tanh')",
            "x / 2 * (1 + np.tanh(np.sqrt(2 / np.pi) * (x + 0.044715 * x**3)))",
        )
        self.check("F.silu(x)", "x / (1 + np.exp(-x))")
        self.check("F.mish(x)", "x * np.tanh(np.log1p(np.exp(x)))")
        self.check("F.elu(x, 2)", "np.where(x > 0, x, 2 * np.expm1(x))")
        self.check("F.leaky_relu(x)", "np.maximum(x, x / 100)")
        self.check("F.hardswish(3 * x)", "3 * x * np.clip(3 * x + 3, 0, 6) / 6")


if __name__ == "__main__":
    unittest.main()
