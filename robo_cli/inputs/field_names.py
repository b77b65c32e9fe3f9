"""The one list of the names that a table's fields usually have."""

import re
from collections.abc import Collection
from itertools import chain

# In the output of a batch, `id` only names the request.
IDS = (
    "custom_id",
    "id",
    "cluster",
    "instance_id",
    "cluster_id",
    "doc_id",
    "document_id",
    "article_id",
    "idx",
    "example_id",
    "sample_id",
)
SYSTEMS = ("system", "summarizer_id")
# These may name something else, such as a car's model, so they count only where rows share a
# cluster.
MODELS = ("system_id", "system_name", "model", "model_id", "model_name", "method", "summarizer")
SEED = "seed"
INDEX = "index"  # pandas' own labels, whose column has no name
PREDICTION = re.compile(
    r"(pred|predict|predicted|prediction|gen|generated|generation|candidate|hyp|hypothesis|output|decoded)"
    r"([ _]?(summary|text))?|(model|system)[ _]?(summary|output)|predictions"
)
# These names come in ranks. A later rank is often something else, such as a newspaper's name under
# `source`, so it counts only where the earlier ones are absent.
REFERENCES = (
    ("references",),
    ("reference", "target", "gold", "highlights", "ref", "reference_summary", "gold_summary"),
    ("summary", "summaries"),
    ("abstract",),
)
SOURCES = (
    ("documents", "document", "sources"),
    ("articles", "article", "dialogue", "text"),
    ("source",),
    ("contexts", "retrieved_contexts", "context"),
)
ANSWERS = ("answer", "response")  # They are the summary only where nothing else could be.
QUERIES = ("query", "question")
PROMPTS = ("prompt", "input", "instruction", "doc")
# The two sentences of a pair and its value, without spaces or underscores.
_SENTENCE = r"(?:sentence|sent|text|question|phrase|string|s|q)"
PAIR = (
    re.compile(rf"{_SENTENCE}?[1a]|1string|premise|first"),
    re.compile(rf"{_SENTENCE}?[2b]|2string|hypothesis|second"),
    re.compile(
        r"(gold|similarity|relatedness)?(label|score|rating)|similarity|gold|isduplicate|quality"
    ),
)
_USUAL = frozenset(chain(IDS, SYSTEMS, MODELS, *REFERENCES, *SOURCES, QUERIES, ("split", "label")))
TEXTS = frozenset(chain(*REFERENCES, *SOURCES[:2]))
RATING_HOLDERS = ("scores", "metrics", "expert_annotations")  # A rating may be inside one.
# A list under the first names is several texts, and under the second it is one text's sentences.
PLURAL = frozenset(
    "documents articles sources contexts retrieved_contexts known references summaries "
    "predictions".split()
)
SINGULAR = frozenset(
    "summary highlights abstract reference_summary gold_summary document article dialogue text "
    "source context sentences query question".split()
)
MAX_LABEL_LENGTH = 100  # characters. A longer field is a text, by which nobody slices results.


def is_usual_name(name: str) -> bool:
    return name in _USUAL or bool(PREDICTION.fullmatch(name))


def may_be_read(named: Collection[str], name: str, first_value: object) -> bool:
    """Whether robo may need a column: for a role, or as a short field that shows rows' order."""
    name, asked = name.strip().lower(), {path.partition(".")[0] for path in named}
    if name in (*named, *asked, *RATING_HOLDERS, *PLURAL, *ANSWERS) or is_usual_name(name):
        return True
    is_nested = isinstance(first_value, list | dict | bytes)
    return not is_nested and len(str(first_value)) <= MAX_LABEL_LENGTH
