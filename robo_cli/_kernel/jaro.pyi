from robo_cli._kernel.scorer import Scorer
from robo_cli._kernel.sentences import Sentences

class Jaro(Scorer):
    def __init__(self, sentences: Sentences, prefix_bonus: float = 0) -> None: ...
