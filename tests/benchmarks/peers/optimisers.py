"""The time from a random start to a loss within 2% of the optimum.

A peer's clock starts after its imports and compilation, and its settings are the best of a small
grid. Ours includes everything after the images are read and the driver has started.
"""

import math
import statistics
import subprocess
import tempfile
import time
from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace
from pathlib import Path

import cv2
import fitness
import numpy as np
from throughput import CORES
from workload import Fitness, Floats, Row, Workload, evofilter

WORK = Workload(512, 512, 5, 5)
PARAMETERS = 26
SEEDS = (1, 2, 3)
#: A peer that has not arrived by then has failed.
TIME_LIMIT = 4.0


@dataclass(frozen=True)
class Task:
    source: Floats
    target: Floats
    goal: float
    device: str

    def fitness(self, population: int) -> Fitness:
        work = replace(WORK, population=population)
        if self.device == "cuda":
            score = fitness.jax_jit(work, self.source, self.target)
        else:
            score = fitness.opencv(
                work, self.source, self.target, "float32", min(CORES, population)
            )
        score(work.candidates())
        return score


def random_start(seed: int, count: int = 1) -> Floats:
    return np.random.default_rng(seed).normal(0, 0.2, (count, PARAMETERS)).astype(np.float32)


def seconds_until(goal: float, losses: Iterator[float]) -> float:
    started = time.perf_counter()
    while time.perf_counter() - started < TIME_LIMIT:
        if next(losses) <= goal:
            return time.perf_counter() - started
    return math.inf


def pycma(task: Task, population: float, seed: int) -> float:
    import cma

    score = task.fitness(int(population))
    options = {"popsize": int(population), "seed": seed, "verbose": -9}
    search = cma.CMAEvolutionStrategy(random_start(seed)[0], 0.2, options)

    def generations() -> Iterator[float]:
        while True:
            candidates = search.ask()
            losses = score(np.array(candidates, np.float32))
            search.tell(candidates, losses.tolist())
            yield losses.min()

    return seconds_until(task.goal, generations())


def pygad_ga(task: Task, step: float, seed: int) -> float:
    import pygad

    population = 64
    score = task.fitness(population)
    arrival = math.inf

    def fitness_of(_ga: object, batch: Floats, _indices: object) -> Floats:
        nonlocal arrival
        losses = score(np.resize(batch, (population, PARAMETERS)).astype(np.float32))[: len(batch)]
        if losses.min() <= task.goal:
            arrival = min(arrival, time.perf_counter() - started)
        return -losses

    def after_generation(_ga: object) -> str | None:
        return "stop" if arrival < math.inf or time.perf_counter() - started > TIME_LIMIT else None

    search = pygad.GA(
        num_generations=10**6,
        num_parents_mating=population // 4,
        initial_population=random_start(seed, population),
        fitness_func=fitness_of,
        fitness_batch_size=population,
        parent_selection_type="tournament",
        crossover_type="uniform",
        random_mutation_min_val=-step,
        random_mutation_max_val=step,
        on_generation=after_generation,
        random_seed=seed,
        suppress_warnings=True,
    )
    started = time.perf_counter()
    search.run()
    return arrival


def adam(task: Task, half_life: float, seed: int) -> float:
    """The learning rate halves every `half_life` steps, without which L1 never settles."""
    import torch

    source = torch.from_numpy(fitness.padded(WORK, task.source)).to(task.device)
    target = torch.from_numpy(task.target[:, None]).to(task.device)
    candidate = torch.from_numpy(random_start(seed)).to(task.device).requires_grad_()
    optimiser = torch.optim.Adam([candidate], lr=0.1, betas=(0.98, 0.999), fused=True)
    schedule = torch.optim.lr_scheduler.ExponentialLR(optimiser, 0.5 ** (1 / half_life))
    # The clamp would leave a random start without a gradient, and this target never clips.
    unclamped = replace(WORK, depth="float32")

    def steps() -> Iterator[float]:
        while True:
            optimiser.zero_grad()
            loss = fitness.torch_losses(unclamped, candidate, source, target).sum()
            loss.backward()
            optimiser.step()
            schedule.step()
            yield loss.item()

    torch.backends.cudnn.allow_tf32 = False  # its error is larger than the margin
    descent = steps()
    next(descent)
    return seconds_until(task.goal, descent)


PEERS: dict[str, tuple[Callable[[Task, float, int], float], tuple[float, ...]]] = {
    "pycma": (pycma, (13, 32, 96)),
    "adam": (adam, (100, 150, 300)),
    "pygad": (pygad_ga, (0.01,)),
}


def ours(task: Task, pair: list[str], seed: int) -> float:
    """Finds the fewest generations that arrive, since a seed always takes the same path."""
    flags = f"--size 5 --start random --seed {seed} --engine {task.device} -o /dev/null".split()

    def train(generations: int) -> Row:
        return evofilter("train", *pair, *flags, "--generations", str(generations))

    for generations in range(20, 400, 10):
        if (result := train(generations))["search_loss"] <= 255 * task.goal:
            return result["total_seconds"]
    return math.inf


def time_to_answer(part: str) -> Iterator[Row]:
    with tempfile.TemporaryDirectory() as folder:
        pair = [str(Path(folder, name)) for name in ("source.png", "target.png")]
        source = example_scene(folder)
        mask = np.random.default_rng(1).normal(0, 0.05, (5, 5))
        mask[2, 2] += 0.7 - mask.sum()
        exact = cv2.filter2D(source.astype(np.float64), -1, mask, delta=38)
        target = np.round(exact).clip(0, 255).astype(np.uint8)
        for path, image in zip(pair, (source, target)):
            cv2.imwrite(path, image)

        # The peers get a centred source, which takes Adam a third of the steps.
        centred = source - source.mean()
        planes = ((image[None] / 255).astype(np.float32) for image in (centred, target))
        goal = 1.02 * np.abs(exact.clip(0, 255) - target).mean() / 255
        task = Task(*planes, goal, "cuda" if part == "answer-gpu" else "cpu")
        seconds = {"evofilter": statistics.median(ours(task, pair, seed) for seed in SEEDS)}
        for name, (peer, grid) in PEERS.items():
            first, best = min((peer(task, setting, SEEDS[0]), setting) for setting in grid)
            rest = [peer(task, best, seed) for seed in SEEDS[1:]] if first < math.inf else []
            seconds[name] = statistics.median([first, *rest])
        yield {"seconds": seconds}


def example_scene(folder: str) -> np.ndarray:
    """The middle of the built-in grey scene."""
    subprocess.run(
        ["evofilter-cli", "example", "edges", "-o", folder], check=True, capture_output=True
    )
    return cv2.imread(str(next(Path(folder).glob("*source*"))), cv2.IMREAD_GRAYSCALE)[:, 128:640]
