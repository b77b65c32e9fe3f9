"""ROUGE's stemmers: the Perl script's, rouge-score's, and Snowball's for whole words."""

from functools import cache
from importlib.resources import files

from robo_cli._kernel.porter import porter_stems
from robo_cli.errors import RoboError, notice
from robo_cli.settings import Settings
from robo_cli.text.languages import UNKNOWN, has_stemmer, stems

_LONGEST_UNSTEMMED = 3  # letters, in both tools


def stemmer_of(settings: Settings) -> str | None:
    """The stemmer's name in signatures."""
    if not settings.rouge_stem:
        return None
    if settings.rouge_tokens != "ascii":
        return "snowball"
    return "porter+wordnet" if settings.rouge_like == "perl" else "porter"


def rouge_stems(words: list[str], stemmer: str, language: str) -> list[str]:
    if stemmer == "snowball":
        return stems(words, language)
    roots = porter_stems(words, like_nltk=stemmer == "porter")
    if stemmer == "porter+wordnet":
        roots = list(map(_irregular_forms().get, words, roots))
    pairs = zip(words, roots, strict=True)
    return [root if len(word) > _LONGEST_UNSTEMMED else word for word, root in pairs]


def require_snowball(language: str) -> None:
    if language == UNKNOWN:
        raise RoboError(
            "stemming needs the text's language, which robo cannot tell here; give `language=`"
        )
    if not has_stemmer(language):
        notice(f"language {language} has no stemmer, so ROUGE leaves its words whole")


@cache
def _irregular_forms() -> dict[str, str]:
    lines = (files(__package__) / "wordnet.txt").read_text("ascii").splitlines()
    return dict(line.split() for line in lines if not line.startswith("#"))
