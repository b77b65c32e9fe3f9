"""What the metrics share that read a summary sentence by sentence."""

from robo_cli.metrics.base import Batch, Metric
from robo_cli.settings import Settings
from robo_cli.text.sentences import split_sentences, splitter_revision


class SentenceMetric(Metric):
    stages: tuple[str, ...] = ("reading",)

    def uses_language(self, settings: Settings) -> bool:
        return True

    def signature(self, settings: Settings) -> dict[str, str]:
        from icu4py import icu_version

        parts = {"sentences": settings.sentences, "icu": icu_version}
        if settings.sentences != "lines":
            parts["splitter"] = splitter_revision()
        return parts


def sentences_of(batch: Batch) -> list[list[list[str]]]:
    """The sentences of each summary, by system and then cluster."""

    def split(summary: str, language: str) -> list[str]:
        # A method of robo's writes a sentence a line, and a headline has no full stop to show it.
        parts = summary.splitlines() if batch.own_summaries else [summary]
        form = batch.settings.sentences
        return [sentence for part in parts for sentence in split_sentences(part, language, form)]

    return batch.once(
        "sentences", lambda: [list(map(split, row, batch.languages)) for row in batch.summaries]
    )
