"""Times evofilter beside its peers: python compare.py PART... [-o results.jsonl]

evofilter-cli must be on the PATH. Each row is printed as it is measured.
"""

import argparse
import json
import multiprocessing
import os
from concurrent.futures import ProcessPoolExecutor

import optimisers
import ssim
import throughput
import whole_runs
from workload import Row

PARTS = {
    **dict.fromkeys(throughput.GPU_WORKLOADS, throughput.gpu),
    "ssim": ssim.gpu,
    "cpu": throughput.cpu,
    "apply": throughput.apply,
    "generations": whole_runs.generations,
    "memory": whole_runs.memory,
    "answer-gpu": optimisers.time_to_answer,
    "answer-cpu": optimisers.time_to_answer,
}


def describe(row: Row) -> str:
    if "seconds" not in row:
        return str(row)
    seconds = row.pop("seconds")
    times = ", ".join(f"{name} {1000 * value:.4g} ms" for name, value in seconds.items())
    ours = seconds.pop("evofilter")
    return f"{' '.join(map(str, row.values()))} | {min(seconds.values()) / ours:.1f}x | {times}"


def measure(part: str, path: str) -> None:
    with open(path, "a") as output:
        for row in PARTS[part](part):
            print(json.dumps({"part": part, **row}), file=output, flush=True)
            print(part, describe(row), flush=True)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("parts", nargs="+", choices=PARTS)
    parser.add_argument("-o", "--output", default=os.devnull)
    arguments = parser.parse_args()
    os.environ["XLA_PYTHON_CLIENT_PREALLOCATE"] = "false"  # three libraries share the GPU
    os.environ["OPENBLAS_NUM_THREADS"] = "1"  # its idle threads would spin on the peers' cores

    # Each part gets a new process, since the CPU peers cannot fork once JAX has started.
    for part in arguments.parts:
        with ProcessPoolExecutor(1, multiprocessing.get_context("spawn")) as process:
            process.submit(measure, part, arguments.output).result()


if __name__ == "__main__":
    main()
