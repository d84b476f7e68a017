"""Prints the least milliseconds of scipy.special.logsumexp on floats: time_scipy.py SHAPE AXIS."""

import sys
import timeit

import numpy as np
import scipy.special

RUNS = 8


def main() -> None:
    shape = [int(size) for size in sys.argv[1].split(",")]
    x = np.random.default_rng(0).uniform(-10, 10, shape).astype(np.float32)
    axis = int(sys.argv[2])
    seconds = timeit.repeat(lambda: scipy.special.logsumexp(x, axis=axis), number=1, repeat=RUNS)
    print(min(seconds) * 1e3)


if __name__ == "__main__":
    main()
