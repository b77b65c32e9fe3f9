from robo_cli._kernel.scorer import Scorer
from robo_cli._kernel.sentences import Sentences

class Bags(Scorer):
    def __init__(self, sentences: Sentences, formula: str) -> None: ...
