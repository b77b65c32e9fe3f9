import pytest
from helpers import csv_rows, write


@pytest.fixture
def recalls(robo):
    """ROUGE-1 recall by cluster or, where there are several systems, by system and cluster."""

    def score(*arguments):
        rows = csv_rows(robo("score", *arguments, "--metric=rouge1", "--format=csv").stdout)
        if len({row["system"] for row in rows}) == 1:
            return {row["cluster"]: float(row["recall"]) for row in rows}
        return {(row["system"], row["cluster"]): float(row["recall"]) for row in rows}

    return score


@pytest.fixture
def metric_of_sources():
    """A user's metric, as an option: the number of words in a summary's sources."""
    write("mine.py", "def size(s, r, documents):\n    return len(' '.join(documents).split())\n")
    return "--metric=mine.py:size"
