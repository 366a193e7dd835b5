"""Evaluations a second, and the time of `apply`, for ours and the peers in turn."""

import os
from collections.abc import Iterator
from dataclasses import asdict, replace
from functools import partial

import cv2
import fitness
import numpy as np
from workload import Row, Workload, evofilter, median_seconds

SIDES = (3, 5, 7, 11, 15)
ODD = Workload(1000, 777, 9, 9, population=100)
GPU_WORKLOADS = {
    "gpu-2048": [Workload(2048, 2048, side, side) for side in SIDES],
    "gpu-512": [Workload(512, 512, side, side) for side in SIDES],
    "gpu-untuned": [
        ODD,
        replace(ODD, mask_width=3, mask_height=13),
        replace(ODD, mask_width=31, mask_height=31),
        replace(ODD, channels=3),
        replace(ODD, depth="uint16"),
        replace(ODD, depth="float32"),
    ],
}
GPU_PEERS = {
    "pytorch eager": partial(fitness.pytorch, dtype="float32", compiled=False),
    "torch.compile fp32": partial(fitness.pytorch, dtype="float32", compiled=True),
    "torch.compile fp16": partial(fitness.pytorch, dtype="float16", compiled=True),
    "jax": fitness.jax_jit,
}
CORES = len(os.sched_getaffinity(0))


def ours(work: Workload, *flags: str) -> float:
    return evofilter("bench", *work.flags(), *flags)["results"][0]["seconds"]


def scoring(work: Workload, engine: str) -> list[str]:
    flags = f"--engine {engine} --method auto --population {work.population} --seconds 0.5"
    return [*flags.split(), "--loss", work.loss]


def gpu(part: str) -> Iterator[Row]:
    import torch

    for work in GPU_WORKLOADS[part]:
        source, target, candidates = work.planes(1), work.planes(2), work.candidates()
        seconds = {"evofilter": ours(work, *scoring(work, "cuda"))}
        for name, make in GPU_PEERS.items():
            peer = make(work, source, target)
            fitness.check(work, source, target, peer)
            seconds[name] = median_seconds(partial(peer, candidates))
        torch.cuda.empty_cache()
        yield {**asdict(work), "seconds": seconds}


def cpu(_part: str) -> Iterator[Row]:
    """Every mask on one thread and on all; a 5x5 mask on each power of two between."""
    cases = [(side, threads) for threads in sorted({1, CORES}) for side in SIDES]
    cases += [(5, 2**power) for power in range(1, 8) if 2**power < CORES]
    for side, threads in cases:
        work = Workload(512, 512, side, side)
        source, target, candidates = work.planes(1), work.planes(2), work.candidates()
        seconds = {"evofilter": ours(work, *scoring(work, "cpu"), "--threads", str(threads))}
        for dtype in ("uint8", "float32"):
            peer = fitness.opencv(work, source, target, dtype, threads)
            fitness.check(replace(work, depth=dtype), source, target, peer)
            seconds[f"opencv {dtype}"] = median_seconds(partial(peer, candidates))
        yield {**asdict(work), "threads": threads, "seconds": seconds}


def apply(_part: str) -> Iterator[Row]:
    """Both sides allocate their output."""
    for threads in sorted({1, CORES}):
        cv2.setNumThreads(threads)
        for channels, depth in ((3, "uint8"), (1, "float32")):
            shape = (4000, 6000, channels)
            image = np.random.default_rng(1).integers(0, 256, shape, np.uint8).astype(depth)
            for side in (3, 5, 9, 15, 31):
                work = Workload(6000, 4000, side, side, channels=channels, depth=depth)
                mask = work.candidates()[0, :-1].reshape(side, side)
                seconds = {
                    "evofilter": ours(work, "--task", "apply", "--threads", str(threads)),
                    "opencv": median_seconds(partial(cv2.filter2D, image, -1, mask, delta=5)),
                }
                yield {**asdict(work), "threads": threads, "seconds": seconds}
