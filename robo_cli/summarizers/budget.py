"""What a summary holds so far, and what may still be added."""

import numpy as np

from robo_cli.settings import Settings
from robo_cli.summarizers.pool import Pool
from robo_cli.text.prepared import Floats, Mask


class Budget:
    def __init__(self, pool: Pool, settings: Settings) -> None:
        self.pool = pool
        self.chosen: list[int] = []
        self.unsaid = np.ones(len(pool), bool)
        self.words, self.sentences = settings.word_budget, settings.sentence_budget

    def fitting(self) -> Mask:
        return self.unsaid & (self.pool.lengths <= self.words) & (self.sentences > 0)

    def take(self, sentence: int) -> None:
        self.chosen.append(sentence)
        self.unsaid[self.pool.twins == self.pool.twins[sentence]] = False
        self.words -= self.pool.lengths[sentence]
        self.sentences -= 1

    def take_best(self, scores: Floats) -> list[int]:
        """Take whatever fits, from the highest score down."""
        while (fitting := self.fitting()).any():
            self.take(int(np.where(fitting, scores, -np.inf).argmax()))
        return self.chosen
