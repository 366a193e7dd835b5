"""SSIM on the GPU, beside compiled PyTorch.

The peer has the same savings as we do: a separable window, and the target's moments computed
once. Its window is written in two ways, since the compiler fuses slices but not convolutions.
"""

from collections.abc import Callable, Iterator
from dataclasses import asdict, replace
from functools import partial
from typing import Any

import cv2
import numpy as np
from fitness import padded
from throughput import ODD, ours, scoring
from workload import Fitness, Floats, Row, Workload, median_seconds

WORKLOADS = [
    replace(work, loss="ssim")
    for work in (Workload(512, 512, 5, 5), ODD, replace(ODD, mask_width=31, mask_height=31))
]
WINDOW: list[float] = cv2.getGaussianKernel(11, 1.5).ravel().tolist()
C1, C2 = 0.01**2, 0.03**2


def by_convolution(planes: Any, window: Any) -> Any:
    from torch.nn.functional import conv2d

    count = planes.shape[1]
    across = conv2d(planes, window.view(1, 1, 1, 11).expand(count, 1, 1, 11), groups=count)
    return conv2d(across, window.view(1, 1, 11, 1).expand(count, 1, 11, 1), groups=count)


def by_slices(planes: Any, _window: Any) -> Any:
    height, width = planes.shape[-2:]
    down: Any = sum(w * planes[..., i : i + height - 10, :] for i, w in enumerate(WINDOW))
    return sum(w * down[..., i : i + width - 10] for i, w in enumerate(WINDOW))


def pytorch(work: Workload, source: Floats, target: Floats, mean: Callable[..., Any]) -> Fitness:
    import torch

    torch.backends.cudnn.benchmark = True
    torch.compiler.reset()
    inputs = torch.from_numpy(padded(work, source)).cuda()
    y = torch.from_numpy(target[:, None]).cuda()
    window = torch.tensor(WINDOW).cuda()
    mean_y = mean(y, window)
    variance_y = mean(y * y, window) - mean_y**2

    @torch.compile(dynamic=False)
    def losses(candidates: Any) -> Any:
        weights = candidates[:, :-1].reshape(-1, 1, work.mask_height, work.mask_width)
        x = torch.nn.functional.conv2d(inputs, weights, candidates[:, -1]).clamp(0, 1)
        mean_x = mean(x, window)
        variances = mean(x * x, window) - mean_x**2 + variance_y
        covariance = mean(x * y, window) - mean_x * mean_y
        similarity = (2 * mean_x * mean_y + C1) * (2 * covariance + C2)
        similarity = similarity / ((mean_x**2 + mean_y**2 + C1) * (variances + C2))
        return 1 - similarity.mean(dim=(0, 2, 3))

    return lambda candidates: losses(torch.from_numpy(candidates).cuda()).cpu().numpy()


def check(work: Workload, source: Floats, target: Floats, fitness: Fitness) -> None:
    """Raises if a peer computes something else than scikit-image does."""
    from skimage.metrics import structural_similarity

    candidates = work.candidates()
    mask = candidates[-1, :-1].reshape(work.mask_height, work.mask_width)
    output = (cv2.filter2D(source[0], -1, mask) + candidates[-1, -1]).clip(0, 1)
    expected = structural_similarity(
        output, target[0], data_range=1, gaussian_weights=True, use_sample_covariance=False
    )
    np.testing.assert_allclose(1 - fitness(candidates)[-1], expected, atol=1e-4)


def gpu(_part: str) -> Iterator[Row]:
    for work in WORKLOADS:
        source, target, candidates = work.planes(1), work.planes(2), work.candidates()
        seconds = {"evofilter": ours(work, *scoring(work, "cuda"))}
        for name, mean in (("convolutions", by_convolution), ("slices", by_slices)):
            peer = pytorch(work, source, target, mean)
            check(work, source, target, peer)
            seconds[f"torch.compile fp32, {name}"] = median_seconds(partial(peer, candidates))
        yield {**asdict(work), "seconds": seconds}
