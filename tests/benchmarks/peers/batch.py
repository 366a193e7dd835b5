"""Times `apply` and ImageMagick's mogrify on 200 photos: python batch.py FOLDER_OF_PHOTOS

The photos are repeated as often as it takes. evofilter-cli and mogrify must be on the PATH.
"""

import argparse
import itertools
import resource
import statistics
import subprocess
import tempfile
import time
from pathlib import Path

import cv2

PHOTOS = 200
ROUNDS = 3
MASK = """# border: reflect
# bias: 3
0 -0.01 -0.04 -0.02 0
-0.02 -0.05 -0.1 -0.04 -0.01
-0.03 -0.12 1.9 -0.1 -0.04
-0.01 -0.05 -0.11 -0.06 -0.02
0 -0.02 -0.04 -0.01 0
"""


def seconds(command: list[str | Path]) -> tuple[float, float]:
    """On the clock, and on all cores together."""

    def cpu() -> float:
        return sum(resource.getrusage(resource.RUSAGE_CHILDREN)[:2])

    started, used = time.perf_counter(), cpu()
    subprocess.run(command, check=True, stdout=subprocess.DEVNULL)
    return time.perf_counter() - started, cpu() - used


def compare(photos: list[Path], extension: str, folder: Path) -> None:
    mask = folder / "mask.txt"
    mask.write_text(MASK)
    inputs = [folder / f"{number}.{extension}" for number in range(PHOTOS)]
    for path, photo in zip(inputs, itertools.cycle(photos)):
        cv2.imwrite(str(path), cv2.imread(str(photo)))
    export = ["evofilter-cli", "export", mask, "--format", "imagemagick"]
    arguments = subprocess.run(export, check=True, capture_output=True, text=True).stdout.split()
    commands = {
        "evofilter": ["evofilter-cli", "apply", mask, "-o", folder / "evofilter", *inputs],
        "mogrify": ["mogrify", "-path", folder / "mogrify", *arguments, *inputs],
    }
    for name in commands:
        (folder / name).mkdir()

    # Taking turns spreads any other load on the machine over both.
    rounds = [{name: seconds(each) for name, each in commands.items()} for _ in range(ROUNDS)]
    for name in commands:
        clock, cpu = map(statistics.median, zip(*(times[name] for times in rounds)))
        megabytes = sum(path.stat().st_size for path in (folder / name).iterdir()) / 1e6
        print(f"{extension} {name}: {clock:.2f} s, {cpu:.2f} s of CPU, {megabytes:.0f} MB written")
    difference = max(
        cv2.absdiff(*(cv2.imread(str(folder / name / path.name)) for name in commands)).mean()
        for path in inputs
    )
    print(f"{extension}: the outputs differ by up to {difference:.2f} levels on average")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("photos", type=Path)
    photos = sorted(parser.parse_args().photos.glob("*.png"))
    if not photos:
        parser.error("the folder has no PNG files")
    for extension in ("png", "jpg"):
        with tempfile.TemporaryDirectory() as folder:
            compare(photos, extension, Path(folder))


if __name__ == "__main__":
    main()
