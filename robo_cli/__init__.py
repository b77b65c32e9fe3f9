"""Compare sentences, summarize document clusters and evaluate summaries."""

from importlib import import_module
from typing import TYPE_CHECKING

__version__ = "0.5.0"

if TYPE_CHECKING:
    from robo_cli.checking.api import check as check
    from robo_cli.checking.results import Check as Check
    from robo_cli.corpus.catalog import read_corpus as read_corpus
    from robo_cli.documents.model import Document as Document
    from robo_cli.errors import RoboError as RoboError
    from robo_cli.inputs.model import Cluster as Cluster
    from robo_cli.measures.matrix import similarity_matrix as similarity_matrix
    from robo_cli.measures.pair import align as align
    from robo_cli.measures.pair import distance as distance
    from robo_cli.measures.pair import similarity as similarity
    from robo_cli.metrics.rouge.single import rouge as rouge
    from robo_cli.pairs.matching import match as match
    from robo_cli.reporting.scores import table as table
    from robo_cli.results.comparison import Comparison as Comparison
    from robo_cli.results.comparison import compare as compare
    from robo_cli.results.correlation import Correlations as Correlations
    from robo_cli.results.correlation import correlate as correlate
    from robo_cli.results.loading import load as load
    from robo_cli.results.run import Run as Run
    from robo_cli.running.evaluation import evaluate as evaluate
    from robo_cli.running.scoring import score as score
    from robo_cli.summarizers.pipeline import summarize as summarize
    from robo_cli.summarizers.summary import Summary as Summary
    from robo_cli.text.weights import idf as idf
else:
    # Imported on first use, so that `robo --help` and `distance` never wait for numpy.
    _HOMES = {
        "Check": "checking.results",
        "Cluster": "inputs.model",
        "Comparison": "results.comparison",
        "Correlations": "results.correlation",
        "Document": "documents.model",
        "RoboError": "errors",
        "Run": "results.run",
        "Summary": "summarizers.summary",
        "align": "measures.pair",
        "check": "checking.api",
        "compare": "results.comparison",
        "correlate": "results.correlation",
        "distance": "measures.pair",
        "evaluate": "running.evaluation",
        "idf": "text.weights",
        "load": "results.loading",
        "match": "pairs.matching",
        "read_corpus": "corpus.catalog",
        "rouge": "metrics.rouge.single",
        "score": "running.scoring",
        "similarity": "measures.pair",
        "similarity_matrix": "measures.matrix",
        "summarize": "summarizers.pipeline",
        "table": "reporting.scores",
    }
    __all__ = list(_HOMES)

    def __getattr__(name):
        if name not in _HOMES:
            raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
        globals()[name] = getattr(import_module(f"{__name__}.{_HOMES[name]}"), name)
        return globals()[name]

    def __dir__():
        return sorted({*globals(), *_HOMES})
