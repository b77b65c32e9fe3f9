"""Named sets of defaults. A setting's own default is the paper's."""

from typing import Any

PRESETS: dict[str, dict[str, Any]] = {
    # Chosen on RPM2's dev split, Multi-News and Opinosis; docs/methods.md shows what each adds.
    "reader": {
        "k": 2.0,
        "position-bias": 0.5,
        "overlap-bias": 2.0,
        "candidates": "standalone",
        "redundancy": "themes",
        "lambda": 0.65,
        "max-similarity": 0.45,
        "padding": "refuse",
        "order": "story",
    },
    "paper": {},
}
