"""Figures of whole `train` runs on the GPU, in which every candidate is scored on every pixel."""

import os
import subprocess
import tempfile
import time
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

import cv2
import numpy as np
from workload import Row, evofilter

FLAGS = (
    "--engine cuda --size 5 --start random --patience 0 -o /dev/null "
    "--early-rejection off --hold-out 0 --border reflect-101"
)


@contextmanager
def random_pair(side: int, dtype: str) -> Iterator[list[str]]:
    source = np.random.default_rng(1).integers(0, 256, (side, side), np.uint8).astype(dtype)
    with tempfile.TemporaryDirectory() as folder:
        paths = [str(Path(folder, name)) for name in ("source.tif", "target.tif")]
        for path, image in zip(paths, (source, cv2.GaussianBlur(source, (5, 5), 1))):
            cv2.imwrite(path, image, (cv2.IMWRITE_TIFF_COMPRESSION, 1))
        yield paths


def generations(_part: str) -> Iterator[Row]:
    with random_pair(512, "uint8") as pair:
        runs = [evofilter("train", *pair, *FLAGS.split(), "--generations", "20000") for _ in "123"]
    yield {"generations_per_second": [round(run["generations"] / run["seconds"]) for run in runs]}


def gpu_megabytes() -> int:
    query = "nvidia-smi --id=0 --query-gpu=memory.used --format=csv,noheader,nounits"
    return int(subprocess.check_output(query.split())) * 2**20 // 10**6


def memory(_part: str) -> Iterator[Row]:
    """The peaks of a 100-megapixel grey pair, the driver's own memory included."""
    for dtype in ("uint8", "float32"):
        with random_pair(10_000, dtype) as pair:
            before = peak = gpu_megabytes()
            command = ["evofilter-cli", "train", *pair, *FLAGS.split(), "--generations", "200"]
            run = subprocess.Popen(command, stdout=subprocess.DEVNULL)
            while not (ended := os.wait4(run.pid, os.WNOHANG))[0]:
                peak = max(peak, gpu_megabytes())
                time.sleep(0.05)
        if ended[1] != 0:
            raise subprocess.CalledProcessError(ended[1], command)
        host = ended[2].ru_maxrss * 1024 // 10**6
        yield {"depth": dtype, "host_megabytes": host, "gpu_megabytes": peak - before}
