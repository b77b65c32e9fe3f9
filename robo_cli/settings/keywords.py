"""The settings as typed keywords of the Python functions, for editors and for `help`."""

import inspect
import os
import textwrap
from collections.abc import Callable, Iterable
from typing import Any, Generic, Never, TypedDict, TypeVar

from robo_cli.errors import RoboError, listing
from robo_cli.settings import SETTINGS, public_name
from robo_cli.settings.measure import CustomMeasure
from robo_cli.settings.scoring import CustomMetric
from robo_cli.settings.selection import CustomMethod

Function = TypeVar("Function", bound=Callable[..., Any])
# What a keyword takes besides one value: a list of values in `evaluate`, and nothing elsewhere.
Several = TypeVar("Several")


class _Reading(TypedDict, Generic[Several], total=False):
    sentences: str | Several
    language: str | Several


class _Summarizing(_Reading[Several], total=False):
    preset: str | Several
    method: str | CustomMethod | Several
    words: int | str | Several | None
    max_sentences: int | Several | None
    candidates: str | Several
    order: str | Several
    query: str | Several | None
    cluster_query: str | Several
    known_documents: str | Several
    lambda_: float | Several
    redundancy: str | Several
    max_similarity: float | Several
    padding: str | Several
    position_bias: float | Several
    overlap_bias: float | Several
    damping: float | Several
    epsilon: float | Several
    seed: int | Several
    measure: str | CustomMeasure | Several
    k: float | Several
    ngram: int | Several
    vectors: str | os.PathLike[str] | Several | None
    stop_words: str | Several
    stem: bool | Several
    idf: str | Several
    encoding: str | None


class _Rouge(_Reading[Several], total=False):
    metric: str | CustomMetric | Iterable[str | CustomMetric]
    rouge_like: str | Several | None
    rouge_tokens: str | Several
    rouge_stem: bool | Several
    pooling: str | Several
    limit_words: int | Several | None
    rouge_engine: str | Several | None


class _Entailment(TypedDict, Generic[Several], total=False):
    entailment_model: str | os.PathLike[str] | Several
    model_precision: str | Several


class _Metrics(_Rouge[Several], _Entailment[Several], total=False):
    bertscore_model: str | os.PathLike[str] | Several
    bertscore_layer: int | Several | None


class CheckKeywords(_Reading[Never], _Entailment[Never], total=False):
    encoding: str | None


class SummarizeKeywords(_Summarizing[Never], total=False):
    pass


class RougeKeywords(_Rouge[Never], total=False):
    pass


class ScoreKeywords(_Metrics[Never], total=False):
    pass


class EvaluateKeywords(_Summarizing[Iterable[Any]], _Metrics[Iterable[Any]], total=False):
    split: str | None


def require_among(keywords: type[Any], given: Iterable[str], function: str) -> None:
    """Refuse settings that exist, but that this function would not read."""
    taken = set(map(public_name, keywords.__annotations__))
    if unread := [name for name in given if public_name(name) not in taken]:
        raise RoboError(f"{function} does not read {listing(unread)}; see help({function})")


def takes(keywords: type[Any], **defaults: Any) -> Callable[[Function], Function]:
    """Spell out a function's `**settings` in its signature and its docstring."""

    def describe(function: Function) -> Function:
        signature = inspect.signature(function)
        *parameters, _ = signature.parameters.values()
        lines = ["Settings:"]
        for keyword in keywords.__annotations__:
            setting = SETTINGS[public_name(keyword)]
            default = defaults.get(keyword, setting.default)
            parameters.append(
                inspect.Parameter(
                    keyword,
                    inspect.Parameter.KEYWORD_ONLY,
                    default=default,
                    annotation=setting.type,
                )
            )
            entry = f"{keyword}: {setting.metadata['help']}"
            if choices := setting.metadata["kind"].choices:
                entry += f" One of: {', '.join(choices)}."
            lines += textwrap.wrap(entry, 88, initial_indent=" " * 4, subsequent_indent=" " * 8)
        vars(function)["__signature__"] = signature.replace(parameters=parameters)
        function.__doc__ = "\n".join([inspect.getdoc(function) or "", "", *lines])
        return function

    return describe
