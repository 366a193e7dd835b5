"""The virtual dimension beside NumPy and CuPy: python bands.py PATH_OF_BANDS_BENCHMARK [BITS]

Each starts from a 614 x 512 x 224 16-bit cube in host memory, whose values fill BITS bits (default
14), and ends with the NWHFC count. Each peer is timed in two ways, of which the faster counts.
"""

import importlib.util
import json
import statistics
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable
from functools import partial
from pathlib import Path

import numpy as np
from numpy.typing import NDArray
from workload import median_seconds

WIDTH, HEIGHT, BANDS, MATERIALS = 614, 512, 224, 12
PIXELS = WIDTH * HEIGHT
Cube = NDArray[np.uint16]
Reals = NDArray[np.float64]


def make_cube(bits: int) -> Cube:
    """Bands x pixels: random spectra in random shares, and noise."""
    random = np.random.default_rng(1)
    spectra = random.random((BANDS, MATERIALS), np.float32) * (2**bits - 64)
    shares = random.dirichlet(np.full(MATERIALS, 0.1), PIXELS).astype(np.float32)
    cube = random.integers(0, 64, (BANDS, PIXELS), np.uint16)
    cube += (spectra @ shares.T).astype(np.uint16)
    return cube


def nwhfc(sums: Reals, products: Reals, eigenvalues: Callable = np.linalg.eigvalsh) -> int:
    covariance = (products - np.outer(sums, sums) / PIXELS) / (PIXELS - 1)
    gains = np.sqrt(np.diag(np.linalg.inv(covariance)))
    r, k = (eigenvalues(m * np.outer(gains, gains)) for m in (products / PIXELS, covariance))
    z = statistics.NormalDist().inv_cdf(1 - 1e-3)
    return int(np.sum((r > 0) & (k > 0) & (r - k > z * np.sqrt(2 * (r**2 + k**2) / PIXELS))))


def with_numpy(cube: Cube, block: int) -> int:
    sums, products = np.zeros(BANDS), np.zeros((BANDS, BANDS))
    for first in range(0, PIXELS, block):
        x = cube[:, first : first + block].astype(np.float64)
        sums += x @ np.ones(x.shape[1])
        products += x @ x.T  # NumPy computes only one triangle
    return nwhfc(sums, products)


def with_cupy(cube: Cube, solves_on_gpu: bool) -> int:
    import cupy

    x = cupy.asarray(cube).astype(np.float64)
    moments = x.sum(axis=1).get(), (x @ x.T).get()
    if solves_on_gpu:
        return nwhfc(*moments, lambda m: cupy.linalg.eigvalsh(cupy.asarray(m)).get())
    return nwhfc(*moments)


def compare(ours: list[str], peers: dict[str, Callable[[], int]]) -> None:
    our = json.loads(subprocess.run(ours, check=True, stdout=subprocess.PIPE).stdout)
    print(
        f"evofilter, {ours[-1]:20} {our['seconds'] * 1e3:7.1f} ms, CPU time "
        f"{our['cpu_seconds'] * 1e3:6.1f} ms, dimension {our['dimension']}; first call "
        f"{our['first'] * 1e3:.1f} ms, eigenvalues {our['test'] * 1e3:.1f} ms",
        flush=True,
    )
    for name, peer in peers.items():
        seconds = median_seconds(peer, budget=0.1)
        start = time.process_time()
        dimension = peer()
        print(
            f"{name:31} {seconds * 1e3:7.1f} ms,"
            f" CPU time {(time.process_time() - start) * 1e3:6.1f}"
            f" ms, dimension {dimension}; {seconds / our['seconds']:.1f} times ours",
            flush=True,
        )
        assert dimension == our["dimension"]


def main(benchmark: str, bits: str = "14") -> None:
    cube = make_cube(int(bits))
    with tempfile.TemporaryDirectory() as folder:
        header = Path(folder, "cube.hdr")
        cube.tofile(header.with_suffix(".img"))
        header.write_text(
            f"ENVI\nsamples = {WIDTH}\nlines = {HEIGHT}\nbands = {BANDS}\n"
            "data type = 12\ninterleave = bsq\nbyte order = 0\n"
        )
        if importlib.util.find_spec("cupy"):
            compare(
                [benchmark, str(header), "cuda"],
                {
                    "CuPy, eigenvalues on the CPU": partial(with_cupy, cube, False),
                    "CuPy, eigenvalues on the GPU": partial(with_cupy, cube, True),
                },
            )
        compare(
            [benchmark, str(header), "cpu"],
            {
                "NumPy, in blocks": partial(with_numpy, cube, 4096),
                "NumPy, at once": partial(with_numpy, cube, PIXELS),
            },
        )


if __name__ == "__main__":
    main(*sys.argv[1:])
