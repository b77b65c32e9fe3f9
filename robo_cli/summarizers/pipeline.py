"""The public `summarize`, and the checks of settings that evaluations share with it."""

from collections.abc import Iterable, Mapping, Sequence
from functools import partial
from typing import Any

from robo_cli.corpus.catalog import Corpus
from robo_cli.errors import RoboError, counting_notices, listing, look_up, notice
from robo_cli.inputs.documents import Documents, documents_from
from robo_cli.inputs.model import Cluster
from robo_cli.measures import MEASURES
from robo_cli.measures.scorers import require_use_of_vectors
from robo_cli.settings import READING, SUMMARIZING, Settings, names_in, public_name, takes
from robo_cli.settings.parsers import name_of
from robo_cli.summarizers import METHODS, method_of, reads_terms
from robo_cli.summarizers.resources import Resources
from robo_cli.summarizers.summarizer import Summarizer
from robo_cli.summarizers.summary import Summary
from robo_cli.text.languages import language_code


def require_valid(settings: Settings) -> None:
    """Refuse, before any work, names that no table holds and settings that cannot go together."""
    if isinstance(settings.measure, str):
        look_up("measure", settings.measure, MEASURES)
    if settings.language != "auto":
        language_code(settings.language)
    method_of(settings)
    if settings.query:
        require_context("a query", settings)


def require_context(what: str, settings: Settings) -> None:
    if "context" not in method_of(settings).stages:
        able = [name for name, method in METHODS.items() if "context" in method.stages]
        raise RoboError(f"{what} needs one of these methods: {listing(able)}")


def notice_ignored(typed: Iterable[str], all_settings: Sequence[Settings]) -> None:
    """Give a notice for each option that was typed and that none of these settings use."""
    unread = set.intersection(*map(names_ignored, all_settings))
    for name in filter(unread.__contains__, typed):
        ignoring = (
            settings.measure if name in names_in(*method_of(settings).stages) else settings.method
            for settings in all_settings
        )
        notice(f"--{name} has no effect on {listing(dict.fromkeys(map(name_of, ignoring)))}")


def names_ignored(settings: Settings) -> set[str]:
    """The settings that other methods read, and that cannot change this method's summaries."""
    every = {stage for method in METHODS.values() if not method.ceiling for stage in method.stages}
    own = set(method_of(settings).stages)
    if reads_terms(settings):
        own.add("terms")
    names = set(names_in(*every - own))
    return names if settings.measure == "robo" else names | {"k"}


def reader_settings(typed: Mapping[str, Any]) -> Settings:
    return Settings.named({"preset": "reader", **typed})


@counting_notices()
def summarize_cluster(
    cluster: Cluster, typed: Mapping[str, Any], corpus: Corpus | None = None, workers: int = 1
) -> Summary:
    """One summary under the `reader` preset, with the options that the user typed."""
    settings = reader_settings(typed)
    require_valid(settings)
    require_use_of_vectors([settings])
    if method_of(settings).ceiling:
        raise RoboError(f"{settings.method} reads the references, so only evaluate can run it")
    if cluster.known:
        require_context("summarizing what is new", settings)
    notice_ignored(map(public_name, typed), [settings])
    resources = None
    if corpus:
        resources = Resources([settings], corpus.every_cluster).of(cluster)
    summary = Summarizer(cluster, resources, workers).summarize(settings)
    _notice_shortfall(summary, settings)
    return summary


def _notice_shortfall(summary: Summary, settings: Settings) -> None:
    count, wanted = len(summary.sentences), settings.max_sentences or 0
    if not settings.words and 0 < count < min(wanted, len(summary.candidates)):
        notice(
            f"the summary has {count} of the {wanted} sentences allowed: "
            "the others repeat what is said, or do not stand alone"
        )


@takes(*SUMMARIZING, *READING, defaults=reader_settings({}))
def summarize(
    documents: Documents,
    *,
    known: Documents = (),
    column: str | None = None,
    workers: int = 1,
    **settings: Any,
) -> Summary:
    """Summarize documents by choosing some of their sentences.

    Args:
        documents: A text, several texts, a mapping of names to texts, or the `Path`s of files
            and folders. Together they are one cluster.
        known: Documents already read, in the same forms. What they say is left out.
        column: The column of text in CSV, TSV or JSON Lines files. Each row is a document.
        workers: Threads to use, or -1 for every core. The result is the same for any number.
        **settings: The options of `robo summarize`, listed below. Their defaults are those of the
            `reader` preset; `preset="paper"` gives the paper's summary. `method` may be a function
            that takes the list of the documents' texts and the budget in words, and returns a text.

    Returns:
        A `Summary`, with its `text` and the `sentences` that make it.

    Raises:
        RoboError: A setting is wrong, a file cannot be read, or no sentence fits the budget.

    Example:
        >>> import robo_cli
        >>> reports = [
        ...     "The river flooded the town on Monday. It closed two schools.",
        ...     "The town was flooded on Monday when the river burst its banks.",
        ... ]
        >>> robo_cli.summarize(reports, max_sentences=1, language="en").text
        'The river flooded the town on Monday.'
    """
    encoding = Settings.named(settings).encoding
    read = partial(documents_from, encoding=encoding, column=column, skip_references=True)
    new, old = read(documents), read(known, needs_table=False)
    return summarize_cluster(Cluster("the documents", new, known=old), settings, workers=workers)
