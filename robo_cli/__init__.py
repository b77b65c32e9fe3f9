"""Compare sentences, summarize document clusters and evaluate summaries."""

from importlib import import_module
from typing import TYPE_CHECKING

__version__ = "0.1.0"

if TYPE_CHECKING:
    from robo_cli.errors import RoboError as RoboError
    from robo_cli.experiments.runner import evaluate as evaluate
    from robo_cli.measures.alignment import align as align
    from robo_cli.measures.matrix import similarity_matrix as similarity_matrix
    from robo_cli.measures.pair import distance as distance
    from robo_cli.measures.pair import similarity as similarity
    from robo_cli.metrics.rouge.scoring import rouge as rouge
    from robo_cli.pairs.matching import match as match
    from robo_cli.summarizers.pipeline import summarize as summarize
    from robo_cli.text.weights import idf as idf
else:
    # Imported on first use, so that `robo --help` and `distance` never wait for numpy.
    _HOMES = {
        "RoboError": "errors",
        "align": "measures.alignment",
        "distance": "measures.pair",
        "evaluate": "experiments.runner",
        "idf": "text.weights",
        "match": "pairs.matching",
        "rouge": "metrics.rouge.scoring",
        "similarity": "measures.pair",
        "similarity_matrix": "measures.matrix",
        "summarize": "summarizers.pipeline",
    }
    __all__ = list(_HOMES)

    def __getattr__(name):
        if name not in _HOMES:
            raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
        globals()[name] = getattr(import_module(f"{__name__}.{_HOMES[name]}"), name)
        return globals()[name]

    def __dir__():
        return sorted({*globals(), *_HOMES})
