"""Named sets of defaults. A setting's own default is the paper's."""

from typing import Any

PRESETS: dict[str, dict[str, Any]] = {"paper": {}}
