from robo_cli._kernel.aligner import Aligner
from robo_cli._kernel.sentences import Sentences

class Local(Aligner):
    def __init__(self, sentences: Sentences) -> None: ...
