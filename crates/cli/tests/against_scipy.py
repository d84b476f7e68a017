"""Compares the command line with NumPy and SciPy: against_scipy.py PATH_TO_ASCOPE."""

import json
import subprocess
import sys
import tempfile
import unittest
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray
from scipy import special, stats

ASCOPE = Path(sys.argv.pop(1)).resolve()
VARIANTS = ("scalar", "vector", "tuned")


class OperatorTest(unittest.TestCase):
    operator = ""

    def setUp(self) -> None:
        self.folder = Path(self.enterContext(tempfile.TemporaryDirectory()))
        self.enterContext(np.errstate(all="ignore"))

    def ascope(self, *options: str) -> subprocess.CompletedProcess[str]:
        command = [str(ASCOPE), "run", self.operator, "--json", *options]
        return subprocess.run(command, cwd=self.folder, capture_output=True, text=True, check=False)

    def run_saving(self, *options: str) -> tuple[Any, NDArray[Any], NDArray[Any]]:
        done = self.ascope("--save", "x=seen.npy", "--save", "y=y.npy", *options)
        self.assertEqual(done.returncode, 0, done.stderr + done.stdout)
        x, y = (np.load(self.folder / name) for name in ("seen.npy", "y.npy"))
        return json.loads(done.stdout), x, y

    def as_input(self, x: NDArray[Any]) -> list[str]:
        np.save(self.folder / "x.npy", x)
        return ["--input", "x=x.npy"]

    def assert_shares_reference(self, report: Any, y: NDArray[Any], expected: Any) -> None:
        """The largest errors agree only if ascope's own reference is the expected one."""
        largest = np.nanmax(np.abs(y.astype(np.float64) - expected))
        self.assertAlmostEqual(report["accuracy"]["max_abs"], largest, delta=1e-10)


def random_reduction(
    rng: np.random.Generator, rank: int
) -> tuple[tuple[int, ...], tuple[int, ...]]:
    longest = round(30_000 ** (1 / rank)) + 1
    shape = tuple(rng.integers(1, longest, rank, endpoint=True))
    axes = rng.permutation(rank)[: rng.integers(rank) + 1] - rank
    return shape, tuple(int(axis) for axis in axes)


class LogSumExp(OperatorTest):
    operator = "logsumexp"

    def test_outputs_and_reported_errors(self) -> None:
        rng = np.random.default_rng(0)
        for turn in range(90):
            shape, axes = random_reduction(rng, turn % 8 + 1)
            dtype, keepdim = (np.float16, np.float32)[turn // 3 % 2], turn % 5 == 0
            x = (rng.normal(size=shape) * rng.choice([1, 30, 3000])).astype(dtype)
            options = ["--variant", VARIANTS[turn % 3], "--axes", ",".join(map(str, axes))]
            options += ["--device", str(rng.choice(["a2", "200i"]))] + ["--keepdim"] * keepdim

            with self.subTest(shape=shape, dtype=dtype, options=options):
                report, _, y = self.run_saving(*self.as_input(x), *options)
                expected = special.logsumexp(x.astype(np.float64), axis=axes, keepdims=keepdim)
                self.assertEqual((y.dtype, y.shape), (dtype, np.shape(expected)))
                rtol = 2.0**-11 + 1e-5 if dtype == np.float16 else 1e-5
                np.testing.assert_allclose(y.astype(np.float64), expected, rtol=rtol, atol=1e-5)
                self.assert_shares_reference(report, y, expected)

    def test_special_values_in_bf16(self) -> None:
        for variant in VARIANTS:
            for axis in (0, 1):
                options = ["--input", "x=bf16[300,500]:special", "--axes", str(axis)]
                _, x, y = self.run_saving(*options, "--variant", variant)
                expected = special.logsumexp(x.astype(np.float64), axis=axis)
                np.testing.assert_allclose(y, expected, rtol=2.0**-8 + 1e-5, equal_nan=True)
                self.assertTrue(np.isneginf(y).any() and np.isfinite(y).mean() > 0.8)

    def test_generated_data_has_its_distribution(self) -> None:
        distributions = {
            "uniform": stats.uniform(-10, 20).cdf,
            "normal": stats.norm().cdf,
            "large": stats.uniform(-60000, 120000).cdf,
            "2..5": stats.uniform(2, 3).cdf,
        }
        for data, cdf in distributions.items():
            _, x, _ = self.run_saving("--input", f"x=f32[50000]:{data}")
            self.assertGreater(stats.kstest(x, cdf).pvalue, 0.001, data)
            self.assertLess(abs(np.corrcoef(x[:-1], x[1:])[0, 1]), 0.02, data)

    def test_files_are_read_however_numpy_saves_them(self) -> None:
        x = np.random.default_rng(0).normal(size=(3, 4, 5)).astype(np.float32)
        for saved in (np.asfortranarray(x), x.astype(">f4"), x.astype(np.float64)):
            np.testing.assert_array_equal(self.run_saving(*self.as_input(saved))[1], x)
        self.assertIn("float64", self.ascope("--input", "x=x.npy").stderr)

        x.tofile(self.folder / "x.bin")
        np.testing.assert_array_equal(self.run_saving("--input", "x=f32[3,4,5]:x.bin")[1], x)

    def test_unusable_files_are_refused_by_name(self) -> None:
        arrays: dict[str, NDArray[Any]] = {
            "pickled": np.array([{}, []], dtype=object),
            "not a tensor type": np.zeros(3, np.complex64),
            "f16, bf16, f32": np.zeros(3, np.int32),
        }
        for cause, array in arrays.items():
            self.assert_refused(self.as_input(array), cause)

        options = self.as_input(np.zeros(100, np.float32))
        path = self.folder / "x.npy"
        path.write_bytes(path.read_bytes()[:-1])
        self.assert_refused(options, "x.npy is cut short")

    def assert_refused(self, options: list[str], cause: str) -> None:
        done = self.ascope(*options)
        self.assertEqual(done.returncode, 2)
        self.assertIn(cause, done.stderr)


class Spence(OperatorTest):
    operator = "spence"

    def test_every_half_is_within_one_ulp(self) -> None:
        x = np.arange(1 << 16, dtype=np.uint16).view(np.float16)
        expected = special.spence(x.astype(np.float64))
        numbers = ~np.isnan(expected)
        for device in ("a2", "200i"):
            report, _, y = self.run_saving(*self.as_input(x), "--device", device)
            np.testing.assert_array_equal(np.isnan(y), ~numbers)
            np.testing.assert_array_max_ulp(y[numbers], expected[numbers].astype(np.float16), 1)
            self.assert_shares_reference(report, y, expected)

    def test_floats_of_every_magnitude(self) -> None:
        rng = np.random.default_rng(0)
        x = np.concatenate([rng.uniform(0, 4, 20_000), 10 ** rng.uniform(-38, 38, 20_000)])
        report, x, y = self.run_saving(*self.as_input(x.astype(np.float32)))
        expected = special.spence(x.astype(np.float64))
        np.testing.assert_allclose(y, expected, rtol=3e-6)
        self.assert_shares_reference(report, y, expected)


class Reduce(OperatorTest):
    operator = "reduce"

    def test_sums(self) -> None:
        rng = np.random.default_rng(0)
        for turn in range(16):
            shape, axes = random_reduction(rng, turn % 4 + 1)
            x = rng.uniform(0, 1, shape).astype(np.float32)
            report, _, y = self.run_saving(*self.as_input(x), "--axes", ",".join(map(str, axes)))
            expected = x.astype(np.float64).sum(axis=axes)
            np.testing.assert_allclose(y, expected, rtol=2e-6)
            self.assert_shares_reference(report, y, expected)

    def test_indices_are_those_of_argmax_and_argmin(self) -> None:
        rng = np.random.default_rng(0)
        for turn in range(48):
            shape, axes = random_reduction(rng, turn % 4 + 1)
            x = rng.integers(-50, 50, shape).astype((np.float16, np.float32)[turn // 4 % 2])
            x.flat[rng.integers(x.size, size=turn % 5)] = np.nan
            op = ("max", "min")[turn // 8 % 2]
            options = ["--set", f"op={op}", "--set", "indices=true", "--save", "indices=i.npy"]
            options += ["--variant", ("one-call", "repeat-chain", "tuned")[turn % 3]]
            options += ["--axes", ",".join(map(str, axes))]

            with self.subTest(shape=shape, options=options):
                _, _, y = self.run_saving(*self.as_input(x), *options)
                rows = np.moveaxis(x, sorted(axes), range(-len(axes), 0)).reshape(*y.shape, -1)
                np.testing.assert_array_equal(y, getattr(rows, op)(axis=-1))
                indices = np.load(self.folder / "i.npy")
                np.testing.assert_array_equal(indices, getattr(rows, f"arg{op}")(axis=-1))


class Judge(OperatorTest):
    operator = "abs"

    @staticmethod
    def passes(got: NDArray[Any], golden: NDArray[Any], tolerance: float) -> bool:
        """The contests' rule, over whole arrays."""
        got, golden = got.astype(np.float64), golden.astype(np.float64)
        absolute = np.abs(got - golden)
        relative = absolute / (np.maximum(np.abs(got), np.abs(golden)) + 1e-9)
        counts = [np.count_nonzero(~(error <= tolerance)) for error in (absolute, relative)]
        return not all(count > got.size * tolerance for count in counts)

    def test_verdicts_follow_the_contests_rule(self) -> None:
        rng = np.random.default_rng(5)
        lines, expected = [], []
        for number in range(120):
            dtype, tolerance = ((np.float16, 1e-3), (np.float32, 1e-4))[number % 2]
            size = int(rng.integers(1, round(4 / tolerance)))
            x = (rng.normal(size=size) * 10 ** rng.uniform(-3, 3, size)).astype(dtype)
            golden = np.abs(x).astype(np.float32)
            spoilt = rng.integers(0, size, rng.integers(0, 9))
            golden[spoilt] += np.maximum(golden[spoilt], 1) ** rng.choice([0, 1]) * (
                tolerance * 10 ** rng.uniform(-1, 1.5, spoilt.size)
            )
            golden[spoilt[:1]] *= rng.choice([1, 1, 1, np.nan, np.inf])
            np.save(self.folder / f"x{number}.npy", x)
            np.save(self.folder / f"y{number}.npy", golden)
            lines.append(f"x=x{number}.npy expect=y{number}.npy")
            is_right = self.passes(np.abs(x), golden.astype(dtype), tolerance)
            expected.append("pass" if is_right else "wrong-answer")
        (self.folder / "cases.txt").write_text("\n".join(lines))

        command = [str(ASCOPE), "judge", self.operator, "--cases", "cases.txt", "--json"]
        done = subprocess.run(command, cwd=self.folder, capture_output=True, text=True, check=False)
        cases = json.loads(done.stdout)["cases"]
        self.assertEqual([case["verdict"] for case in cases], expected)
        let_through = [case for case in cases if case["verdict"] == "pass" and case["reasons"]]
        self.assertGreater(len(let_through), 10)
        self.assertGreater(expected.count("wrong-answer"), 10)


if __name__ == "__main__":
    unittest.main()
