"""Checks one summary or many, for `robo check` and for Python."""

import os
from collections.abc import Iterable
from itertools import chain
from typing import Any, Literal, NamedTuple, overload

from robo_cli.checking.checkers import Checker, checker_of
from robo_cli.checking.findings import examine, judge, mean_score, with_evidence
from robo_cli.checking.inputs import Case, read_cases, require_words
from robo_cli.checking.results import Check, Evidence
from robo_cli.checking.sources import Sources
from robo_cli.errors import RoboError
from robo_cli.inputs.columns import Columns
from robo_cli.inputs.documents import Documents
from robo_cli.parallel import batches, map_on_cores, worker_count
from robo_cli.progress import track
from robo_cli.settings import READING, Settings, names_in, parse_as, public_name, takes
from robo_cli.settings.parsers import FRACTION
from robo_cli.settings.table import CHECKING_METRIC, FOUND_THRESHOLD
from robo_cli.text.languages import language_of
from robo_cli.text.special_tokens import count_with_special_tokens, notice_special_tokens

# A result, with every sentence of its sources if the request shows them.
Checked = tuple[Check, list[Evidence]]

_CHECKER_SETTINGS = names_in("entailment", "models")
_CASES_AT_ONCE = 32  # A model reads faster where it has many sentences of one length.


@overload
def check(summary: str | os.PathLike[str], sources: Documents, **options: Any) -> Check: ...
@overload
def check(summary: Any, sources: Iterable[Any] | None = None, **options: Any) -> list[Check]: ...
@takes("split", *READING, *_CHECKER_SETTINGS)
def check(
    summary: str | os.PathLike[str] | Iterable[Any],
    sources: Documents | Iterable[Any] | None = None,
    *,
    metric: Literal["support", "entailment"] | None = None,
    threshold: float = FOUND_THRESHOLD,
    column: str | None = None,
    source_column: str | None = None,
    system_column: str | Iterable[str] = (),
    id_column: str | None = None,
    lists: str | None = None,
    workers: int = -1,
    **settings: Any,
) -> Check | list[Check]:
    """Give each sentence of a summary a verdict, its evidence, and the words that it adds.

    Args:
        summary: A text, or the `Path` of a file; or a list of texts. With no `sources`, a table
            that has both in each row: a `Path`, a DataFrame, or a list of mappings.
        sources: A text, texts, a mapping of names to texts, or `Path`s of files and folders.
            For a list of summaries, a list with the text or the texts of each.
        metric: `support` compares words, in any language and offline. `entailment` also has a
            checker read the evidence. If not given, it is `support` unless a checker's setting is.
        threshold: A sentence that scores less is in the result's `not_found`.
        column: The column of text in a source that is a table; or a table's column of summaries.
        source_column: A table's column of sources, if it has no usual name.
        system_column: The same for the field that names each row's system, or several.
        id_column: The same for the field that names each row.
        lists: "texts" or "sentences": what a list in a cell is, if its field's name does not say.
        workers: Cores for a model, or for a long table; -1 is all.

    Returns:
        A `Check`, with each sentence's verdict, score, evidence and lacking words. For a list or a
        table, a list of those in its order.

    Raises:
        RoboError: A text is empty or unreadable, a setting is wrong, or the model is missing.

    Example:
        >>> source = "The flood closed 12 schools in Lyon. They will reopen on Monday."
        >>> [sentence] = check("The flood closed 40 schools.", {"wire": source}).sentences
        >>> sentence.verdict, sentence.evidence[0].text
        ('unsupported', 'The flood closed 12 schools in Lyon.')
        >>> sentence.lacking
        (Mark(text='40', start=17, end=19, kind='number', instead='12'),)
    """
    request = CheckRequest.of(settings, metric, threshold, workers)
    named = {
        "column": column,
        "source_column": source_column,
        "system_column": system_column,
        "id_column": id_column,
        "lists": lists,
    }
    cases = read_cases(summary, sources, Columns.of(named), request.settings)
    require_words(cases)
    checks = [found for found, _ in request.checks(cases)]
    return checks[0] if isinstance(cases, Case) else checks


class CheckRequest(NamedTuple):
    """How summaries are to be checked."""

    settings: Settings
    checker: Checker | None
    threshold: float
    workers: int
    shows_sources: bool = False

    @classmethod
    def of(
        cls, settings: dict[str, Any], metric: str | None, threshold: float, workers: int
    ) -> "CheckRequest":
        chosen = Settings.named(settings)
        threshold, workers = parse_as("threshold", FRACTION, threshold), worker_count(workers)
        for_checker = [name for name in map(public_name, settings) if name in _CHECKER_SETTINGS]
        metric = metric and parse_as("metric", CHECKING_METRIC, metric)
        if for_checker and metric == "support":
            raise RoboError(f"{for_checker[0]} is for the metric entailment; support uses no model")
        checker = checker_of(chosen) if for_checker or metric == "entailment" else None
        return cls(chosen, checker, threshold, workers)

    def checks(self, cases: Case | list[Case]) -> Iterable[Checked]:
        cases = [cases] if isinstance(cases, Case) else cases
        summaries = [case.summary.text for case in cases]
        notice_special_tokens(count_with_special_tokens(summaries), len(cases))
        parts = list(batches(cases, _CASES_AT_ONCE))
        # A model uses every core itself, and a user's checker is likely to hold one.
        done = map_on_cores(
            self._check, parts, len(parts), self.workers, one_process=bool(self.checker)
        )
        checked = chain.from_iterable(done)
        # A lone case has no bar of its own, so that its checker can show one.
        return track(checked, len(cases), "Checking") if len(cases) > 1 else checked

    def _check(self, cases: list[Case], threads: int) -> list[Checked]:
        metric, model = ("entailment", self.checker.name) if self.checker else ("support", None)
        sources = list(map(self._sources, cases))
        findings = [
            examine(case.summary, index, self.settings.sentences, case.question)
            for case, index in zip(cases, sources, strict=True)
        ]
        judged = judge(findings, self.checker, threads)
        checked = []
        for case, index, sentences, own in zip(cases, sources, judged, findings, strict=True):
            found = Check(
                sentences=tuple(with_evidence(sentences, own)),
                score=mean_score(sentences),
                metric=metric,
                threshold=self.threshold,
                language=index.language,
                model=model,
                id=case.id,
                system=case.system,
            )
            cited = range(len(index)) if self.shows_sources else ()
            checked.append((found, list(map(index.cite, cited))))
        return checked

    def _sources(self, case: Case) -> Sources:
        texts = [document.whole_text for document in (*case.sources, case.summary)]
        language = language_of(texts, self.settings.language)
        return Sources(case.sources, language, self.settings.sentences)
