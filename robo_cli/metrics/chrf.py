"""chrF, the F-score of character n-grams, as sacreBLEU computes it for one sentence."""

from sacrebleu import CHRF

from robo_cli.metrics.base import Batch, Metric
from robo_cli.metrics.sentence_marks import without_sentence_marks
from robo_cli.settings import Settings


class Chrf(Metric):
    needs = ("references",)
    batch_size = 256

    def __init__(self, name: str) -> None:
        super().__init__(name)
        self.title = "chrF"

    def signature(self, settings: Settings) -> dict[str, str]:
        return {"chrf": f"beta{CHRF.BETA}-nc{CHRF.CHAR_ORDER}-nw{CHRF.WORD_ORDER}"}

    def score(self, batch: Batch) -> list[list[float]]:
        # A scorer counts its references once, for every system.
        references = map(without_sentence_marks, batch.references)
        scorers = [CHRF(references=[[text] for text in texts]) for texts in references]
        return [list(map(_score, scorers, summaries)) for summaries in batch.summaries]


def _score(scorer: CHRF, summary: str) -> float:
    return float(scorer.corpus_score([summary], None).score) / 100
