"""The peers' fitness functions. Each keeps the images ready on its device, already padded."""

import gc
import multiprocessing
import weakref
from multiprocessing.connection import Connection
from typing import Any

import cv2
import numpy as np
from workload import Fitness, Floats, Workload


def padded(work: Workload, source: Floats) -> Floats:
    y, x = work.mask_height // 2, work.mask_width // 2
    return np.pad(source, ((0, 0), (y, y), (x, x)), mode="reflect")[:, None]


def torch_losses(work: Workload, candidates: Any, source: Any, target: Any) -> Any:
    import torch

    weights = candidates[:, :-1].reshape(-1, 1, work.mask_height, work.mask_width)
    output = torch.nn.functional.conv2d(source, weights, candidates[:, -1])
    if work.clips:
        output = output.clamp(0, 1)
    return (output - target).abs().mean(dim=(0, 2, 3), dtype=torch.float32)


def pytorch(work: Workload, source: Floats, target: Floats, dtype: str, compiled: bool) -> Fitness:
    import torch

    torch.backends.cudnn.benchmark = True
    torch.compiler.reset()

    def upload(values: Floats) -> Any:
        return torch.from_numpy(values).cuda().to(getattr(torch, dtype))

    images = upload(padded(work, source)), upload(target[:, None])
    losses = torch.compile(torch_losses, dynamic=False) if compiled else torch_losses
    return lambda candidates: losses(work, upload(candidates), *images).cpu().numpy()


def jax_jit(work: Workload, source: Floats, target: Floats) -> Fitness:
    import jax

    @jax.jit
    def losses(candidates: Any, inputs: Any, wanted: Any) -> Any:
        weights = candidates[:, :-1].reshape(-1, 1, work.mask_height, work.mask_width)
        output = jax.lax.conv(inputs, weights, (1, 1), "VALID") + candidates[:, -1, None, None]
        if work.clips:
            output = output.clip(0, 1)
        return abs(output - wanted).mean(axis=(0, 2, 3))

    images = jax.device_put((padded(work, source), target[:, None]))
    return lambda candidates: np.asarray(losses(candidates, *images))


def opencv(work: Workload, source: Floats, target: Floats, dtype: str, threads: int) -> Fitness:
    """Each thread takes whole candidates. The float variant is spared the clamp."""
    cv2.setNumThreads(1)
    white = 255 if dtype == "uint8" else 1
    inputs, wanted = (
        (np.round(planes * white) if dtype == "uint8" else planes).astype(dtype)
        for planes in (source, target)
    )
    output = np.empty_like(inputs[0])

    def score(share: Floats) -> Floats:
        sums = np.zeros(len(share), np.float32)
        for c, candidate in enumerate(share):
            mask = candidate[:-1].reshape(work.mask_height, work.mask_width)
            for plane, plane_wanted in zip(inputs, wanted):
                cv2.filter2D(plane, -1, mask, output, delta=float(candidate[-1]) * white)
                sums[c] += cv2.norm(output, plane_wanted, cv2.NORM_L1)
        return sums / (wanted.size * white)

    return in_parallel(score, threads)


def in_parallel(score: Fitness, workers: int) -> Fitness:
    """In processes, since Python's lock would hold threads back. They end with the result."""

    def serve(pipe: Connection) -> None:
        while True:
            pipe.send(score(pipe.recv()))

    def scatter(batch: Floats) -> Floats:
        for pipe, share in zip(pipes, np.array_split(batch, workers)):
            pipe.send(share)
        return np.concatenate([pipe.recv() for pipe in pipes])

    gc.collect()  # or a new process would inherit the old ones' finalisers
    pipes = []
    for _ in range(workers):
        near, far = multiprocessing.Pipe()
        worker = multiprocessing.get_context("fork").Process(target=serve, args=(far,), daemon=True)
        worker.start()
        weakref.finalize(scatter, worker.terminate)
        pipes.append(near)
    return scatter


def check(work: Workload, source: Floats, target: Floats, fitness: Fitness) -> None:
    """Raises if a peer computes something else than we do."""
    candidates = work.candidates()
    mask = candidates[-1, :-1].reshape(work.mask_height, work.mask_width)
    output = np.stack([cv2.filter2D(plane, -1, mask) for plane in source]) + candidates[-1, -1]
    expected = np.abs((output.clip(0, 1) if work.clips else output) - target).mean(dtype=np.float64)
    np.testing.assert_allclose(fitness(candidates)[-1], expected, rtol=0.01)
