"""What ours and the peers are timed on, and how."""

import json
import statistics
import subprocess
import time
from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import NDArray

Floats = NDArray[np.float32]
Row = dict[str, Any]
#: From candidates on the host (the weights, then the bias) to their mean losses on the host.
Fitness = Callable[[Floats], Floats]


@dataclass(frozen=True)
class Workload:
    """The same as that of `evofilter-cli bench`: the loss of clamped masks on random pixels."""

    width: int
    height: int
    mask_width: int
    mask_height: int
    population: int = 256
    channels: int = 1
    depth: str = "uint8"
    loss: str = "mae"

    @property
    def clips(self) -> bool:
        return self.depth != "float32"

    @property
    def evaluations(self) -> int:
        return self.width * self.height * self.channels * self.population

    def planes(self, seed: int) -> Floats:
        """Channels x height x width, scaled to 0..1."""
        values = np.random.default_rng(seed).random((self.channels, self.height, self.width))
        if self.clips:
            white = np.iinfo(self.depth).max
            values = np.round(values * white) / white
        return values.astype(np.float32)

    def candidates(self) -> Floats:
        count = self.mask_width * self.mask_height + 1
        noise = np.random.default_rng(3).standard_normal((self.population, count))
        return (1 / count + noise / np.sqrt(count)).astype(np.float32)

    def flags(self) -> list[str]:
        return (
            f"--image {self.width}x{self.height} --size {self.mask_width}x{self.mask_height} "
            f"--channels {self.channels} --depth {self.depth}"
        ).split()


def median_seconds(work: Callable[[], object], budget: float = 0.3) -> float:
    work()
    times: list[float] = []
    while sum(times) < budget or len(times) < 3:
        started = time.perf_counter()
        work()
        times.append(time.perf_counter() - started)
    return statistics.median(times)


def evofilter(*arguments: str) -> Row:
    """Runs evofilter-cli from the PATH."""
    command = ["evofilter-cli", *arguments, "--json"]
    return json.loads(subprocess.run(command, check=True, stdout=subprocess.PIPE).stdout)
