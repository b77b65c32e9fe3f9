"""The order in which a summary gives its sentences."""

from itertools import groupby

from robo_cli.settings import Settings
from robo_cli.summarizers.pool import Pool


def in_order(pool: Pool, chosen: list[int], settings: Settings) -> list[int]:
    if settings.order == "rank":
        return chosen
    if settings.order == "reading":
        return sorted(chosen)
    return _as_story(pool, chosen)


def _as_story(pool: Pool, chosen: list[int]) -> list[int]:
    """Each document's sentences together and as written, so that they still read on.

    The documents go by their first chosen sentence. After any headline comes the main news: what
    is early in its document, and close to what the whole cluster says. File names have no say.
    """

    def as_opening(passage: list[int]) -> tuple[bool, float, str]:
        first = passage[0]
        news = pool.closeness[first] / (1 + pool.depths[first]) ** 0.5
        return not pool.standing.headline[first], -round(news, 9), pool.text.texts[first]

    by_document = groupby(sorted(chosen), key=pool.text.documents.__getitem__)
    passages = sorted((list(passage) for _, passage in by_document), key=as_opening)
    return [sentence for passage in passages for sentence in passage]
