"""When evolution beats least squares: python least_squares.py TRAINING_PHOTO TEST_PHOTO

Both learn a mask from the first photo and are scored on the second.
evofilter-cli must be on the PATH.
"""

import json
import sys
import tempfile
from collections.abc import Callable
from pathlib import Path

import cv2
import numpy as np
from numpy.typing import NDArray
from skimage.metrics import structural_similarity
from workload import evofilter

Pixels = NDArray[np.uint8]
#: Weights and a bias.
Mask = tuple[NDArray[np.float64], float]
Pair = tuple[Pixels, Pixels]

RANDOM = np.random.default_rng(1)
ASYMMETRIC = RANDOM.normal(0, 0.1, (5, 5))
ASYMMETRIC[2, 2] += 1 - ASYMMETRIC.sum()
GAUSSIAN = cv2.getGaussianKernel(7, 2) @ cv2.getGaussianKernel(7, 2).T


def apply(image: Pixels, mask: Mask) -> Pixels:
    return cv2.filter2D(image, -1, mask[0], delta=mask[1])


def least_squares(source: Pixels, target: Pixels, side: int) -> Mask:
    padded = np.pad(source, side // 2, mode="reflect")
    patches = np.lib.stride_tricks.sliding_window_view(padded, (side, side)).reshape(
        source.size, -1
    )
    rows = np.column_stack([patches, np.ones(source.size)])
    solution = np.linalg.solve(rows.T @ rows, rows.T @ target.ravel())
    return solution[:-1].reshape(side, side), solution[-1]


def evolve(pair: Pair, flags: list[str]) -> Mask:
    with tempfile.TemporaryDirectory() as folder:
        source, target, saved = (str(Path(folder, name)) for name in ("a.png", "b.png", "f.json"))
        cv2.imwrite(source, pair[0])
        cv2.imwrite(target, pair[1])
        evofilter("train", source, target, "-o", saved, *flags)
        file = json.loads(Path(saved).read_text())
    divisor = file.get("divisor", 1)
    return np.array(file["masks"][0]["weights"]) / divisor, file["masks"][0]["bias"] / divisor


def rounded_with_its_sum(mask: Mask, divisor: int) -> Mask:
    scaled = mask[0].ravel() * divisor
    taps = np.floor(scaled)
    taps[np.argsort(taps - scaled)[: round(scaled.sum() - taps.sum())]] += 1
    return taps.reshape(mask[0].shape) / divisor, 0


def noisy(image: Pixels) -> Pair:
    return cv2.add(image, RANDOM.normal(0, 25, image.shape), dtype=cv2.CV_8U), image


def filtered_by(mask: Mask) -> Callable[[Pixels], Pair]:
    return lambda image: (image, apply(image, mask))


def write_over(target: Pixels) -> None:
    ink = np.zeros_like(target)
    while (ink > 0).mean() < 0.1:
        place = [int(RANDOM.integers(side)) for side in target.shape[::-1]]
        cv2.putText(ink, "some text", place, cv2.FONT_HERSHEY_SIMPLEX, 0.7, 255, 2)
    target[ink > 0] = 128


def ssim(a: Pixels, b: Pixels) -> float:
    return structural_similarity(a, b, gaussian_weights=True, use_sample_covariance=False)


def mae(a: Pixels, b: Pixels) -> float:
    return cv2.norm(a, b, cv2.NORM_L1) / a.size


CASES = {
    "clean": (filtered_by((ASYMMETRIC * 0.7, 38)), "--size 5", cv2.PSNR),
    "noise, mse": (noisy, "--size 5 --loss mse", cv2.PSNR),
    "noise, mae": (noisy, "--size 5", mae),
    "noise, ssim": (noisy, "--size 5 --loss ssim", ssim),
    "clipped": (filtered_by((ASYMMETRIC * 3, -250)), "--size 5", cv2.PSNR),
    "overwritten": (filtered_by((ASYMMETRIC, 0)), "--size 5", cv2.PSNR),
    "integer": (filtered_by((GAUSSIAN, 0)), "--size 7 --integer 64", cv2.PSNR),
}


def main(*photos: str) -> None:
    for name, (make_pair, flags, score) in CASES.items():
        training, test = (make_pair(cv2.imread(path, cv2.IMREAD_GRAYSCALE)) for path in photos)
        if name == "overwritten":
            write_over(training[1])
        evolved = evolve(training, flags.split())
        fitted = least_squares(*training, len(evolved[0]))
        if name == "integer":
            fitted = rounded_with_its_sum(fitted, 64)
        theirs, ours = (score(apply(test[0], mask), test[1]) for mask in (fitted, evolved))
        print(f"{name:12} {score.__name__:5} least squares {theirs:.4g}, evofilter {ours:.4g}")


if __name__ == "__main__":
    main(*sys.argv[1:])
