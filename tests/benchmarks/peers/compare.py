"""Times evofilter beside its peers: python compare.py PART... [-o results.jsonl]

evofilter-cli must be on the PATH. Each row is printed as it is measured.
"""

import argparse
import json
import os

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


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("parts", nargs="+", choices=PARTS)
    parser.add_argument("-o", "--output", type=argparse.FileType("a"), default=os.devnull)
    arguments = parser.parse_args()
    os.environ["XLA_PYTHON_CLIENT_PREALLOCATE"] = "false"  # three libraries share the GPU

    for part in arguments.parts:
        for row in PARTS[part](part):
            print(json.dumps({"part": part, **row}), file=arguments.output, flush=True)
            print(part, describe(row), flush=True)


if __name__ == "__main__":
    main()
