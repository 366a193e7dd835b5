// A project file of each released version.
#pragma once

namespace evofilter::test {

/// Every later release must read this text. Add new versions beside it, and never change it.
inline constexpr const char* version1 = R"({
  "format": "evofilter-project", "version": 1,
  "pairs": [{"source": {"file": "../a.png"}, "target": {"example": "blur"},
             "weights": {"file": "w.png"}, "alignment": {"x": 3, "y": -1, "reach": 2},
             "regions": [{"x": 1, "y": 2, "width": 30, "height": 40, "left_out": true}]},
            {"source": {"file": "p-images/b.png", "pasted": true}, "target": null}],
  "settings": {"size": "7", "loss": "mae"},
  "selected_run": 0,
  "runs": [{"name": "First", "kind": "trained", "overlaid": false, "settings": {"seed": "4"},
    "filter": {"format": "evofilter", "version": 1, "masks": [{"weights": [[0.5]], "bias": 0}],
               "border": "replicate",
               "source": {"depth": "uint8", "scale": 255, "clip": [0, 255]},
               "target": {"depth": "uint8", "scale": 255, "clip": [0, 255]}},
    "training": {"on_pairs": true, "ending": "converged", "start_loss": 9, "total_seconds": 2,
      "choices": ["Chosen."], "warnings": ["Beware."], "baseline_joined": 2, "diversity": 0.1,
      "last": [2, 1.5, 3, 4, 3, 3.5], "leaders": [{"loss": 3, "mask": {"weights": [[0.5]], "bias": 0}}],
      "curve": [[1, 0.5, 8, null, 3, null], [2, 1.5, 3, 4, 3, 3.5]],
      "snapshots": [{"generation": 1, "diversity": 0.2, "masks": [{"weights": [[2]], "bias": 1}]}]}}]
})";

} // namespace evofilter::test
