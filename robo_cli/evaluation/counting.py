"""rouge-score's two counting functions, without the wait for its imports.

Its module imports NLTK, and through it SciPy and scikit-learn: over a second, for tokenizers that
robo never calls. So a private copy of the module is run with those imports left out. Nothing in
`sys.modules` changes for them, and a program that imports rouge-score itself gets all of it.
"""

import builtins
from importlib.util import find_spec, module_from_spec
from types import ModuleType, SimpleNamespace
from typing import Any

_UNUSED = {"absl", "logging", "nltk", "tokenizers"}


def _import(name: str, scope: Any, local: Any, names: Any, level: int) -> Any:
    if _UNUSED.isdisjoint([name, *(names or ())]):
        return __import__(name, scope, local, names, level)
    return SimpleNamespace(**dict.fromkeys(names or ()))


def _load() -> ModuleType:
    spec = find_spec("rouge_score.rouge_scorer")
    assert spec and spec.loader
    module = module_from_spec(spec)
    vars(module)["__builtins__"] = vars(builtins) | {"__import__": _import}
    spec.loader.exec_module(module)
    return module


_scorer = _load()
score_ngrams = _scorer._score_ngrams
summary_level_lcs = _scorer._summary_level_lcs
