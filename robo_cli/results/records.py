"""Results as rows with named fields, for CSV, JSON, pandas and notebooks."""

from __future__ import annotations

import math
from collections.abc import Mapping
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    import pandas as pd


def without_nan(record: Mapping[str, Any]) -> dict[str, Any]:
    """A record for CSV or JSON, where an undefined number is None."""
    return {k: None if isinstance(v, float) and math.isnan(v) else v for k, v in record.items()}


class RecordTable:
    """Results that are a list of records, and that show as a table in a notebook."""

    def records(self) -> list[dict[str, Any]]:
        raise NotImplementedError

    def frame(self) -> pd.DataFrame:
        """The records, with the columns of the command's `--format csv`."""
        import pandas as pd

        return pd.DataFrame(self.records())

    def _shown(self) -> pd.DataFrame:
        return self.frame().drop(columns="signature", errors="ignore").round(4)

    def __repr__(self) -> str:
        return self._shown().to_string(index=False)

    def _repr_html_(self) -> str:
        return self._shown().to_html(index=False, max_rows=60)
