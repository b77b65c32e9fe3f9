"""The compiled modules. Their sources are in csrc/, whose README.md says what each is for."""

from robo_cli._kernel.aligner import use_variant, variants
from robo_cli._kernel.bags import Bags
from robo_cli._kernel.edits import Edits, distance, similarity
from robo_cli._kernel.jaro import Jaro
from robo_cli._kernel.local import Local
from robo_cli._kernel.overlaps import Overlaps
from robo_cli._kernel.scorer import Scorer
from robo_cli._kernel.sentences import Sentences
from robo_cli._kernel.walk import Edges

__all__ = [
    "Bags",
    "Edges",
    "Edits",
    "Jaro",
    "Local",
    "Overlaps",
    "Scorer",
    "Sentences",
    "distance",
    "similarity",
    "use_variant",
    "variants",
]
