"""Draws the figure of docs/performance.md: python plot.py results.jsonl figure.png"""

import json
import sys
from pathlib import Path

import matplotlib.pyplot as plt
from workload import Row

PANELS = {
    "gpu-2048": "GPU, 2048 x 2048",
    "gpu-512": "GPU, 512 x 512",
    "cpu": "One CPU thread, 512 x 512",
}


def draw(axes: plt.Axes, rows: list[Row], colours: dict[str, str]) -> None:
    sides = [row["mask_width"] for row in rows]
    for name in rows[0]["seconds"]:
        rates = [
            row["width"] * row["height"] * row["population"] / row["seconds"][name] / 1e9
            for row in rows
        ]
        colour = colours.setdefault(name, f"C{len(colours)}")
        axes.plot(
            sides, rates, "o-", label=name, color=colour, lw=3 if name == "evofilter" else 1.2
        )
    axes.set(yscale="log", xticks=sides, xlabel="Mask side")
    axes.yaxis.set_major_formatter("{x:g}")
    axes.grid(alpha=0.25, which="both")


def main(results: str, output: str) -> None:
    rows = [json.loads(line) for line in Path(results).read_text().splitlines()]
    figure, panels = plt.subplots(1, len(PANELS), figsize=(12, 3.8), layout="constrained")
    colours: dict[str, str] = {}
    for axes, (part, title) in zip(panels, PANELS.items()):
        draw(
            axes,
            [row for row in rows if row["part"] == part and row.get("threads", 1) == 1],
            colours,
        )
        axes.set_title(title)
    panels[0].set_ylabel("G evaluations a second")
    lines = {line.get_label(): line for axes in panels for line in axes.lines}
    figure.legend(lines.values(), lines, loc="outside right center", frameon=False)
    figure.savefig(output, dpi=100)


if __name__ == "__main__":
    main(*sys.argv[1:])
