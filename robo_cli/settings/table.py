"""Every setting: its name, type, stage, default, parser and help.

A stage is a step of the work. Methods and metrics say which stages they read, and cache keys,
option lists and the notices about ignored options follow from that.
"""

from collections.abc import Callable
from dataclasses import dataclass, field
from typing import Any

from robo_cli.settings.parsers import (
    CHECKER,
    COUNT,
    ENCODING,
    FRACTION,
    NAME,
    NAMES,
    SWITCH,
    WORD_BUDGET,
    Parser,
    choice,
    number,
    text,
)

CustomChecker = Callable[[str, str], float]
CustomMeasure = Callable[..., float]  # of two sequences of tokens, and perhaps of `weights`
CustomMethod = Callable[[list[str], int], str]
CustomMetric = Callable[[str, list[str], list[str]], float]

# Named sets of defaults. A setting's own default is the paper's.
PRESETS: dict[str, dict[str, Any]] = {
    # Chosen on development data. docs/methods.md names it, and shows what each setting adds.
    "reader": {
        "k": 2.0,
        "position-bias": 1.0,
        "overlap-bias": 2.5,
        "candidates": "standalone",
        "redundancy": "themes",
        "lambda": 0.65,
        "max-similarity": 0.45,
        "padding": "refuse",
        "order": "story",
    },
    "paper": {},
}

# The defaults that `rouge-like` brings. Any setting that is given overrides them.
ROUGE_TOOLS: dict[str, dict[str, Any]] = {
    "perl": {"rouge-tokens": "ascii", "pooling": "all"},
    "rouge-score": {"rouge-tokens": "ascii", "pooling": "best-f1"},
}

# For pairs of sentences every word counts as it is written: "not" matters.
PAIR_DEFAULTS = {"stop-words": "keep", "stem": False}

# The budget of a summary when neither the user nor the corpus gives one.
DEFAULT_WORDS = 100

# The least similarity that `match` reports, and the fewest words that it takes for a sentence.
# Shorter lines are mostly labels and the cells of tables.
MATCH_THRESHOLD = 0.8
MIN_WORDS = 4

# What `check` can score a sentence by, and the score under which it calls one not found.
CHECKING_METRIC = choice("support", "entailment")
FOUND_THRESHOLD = 0.5

ENGLISH_ENTAILMENT = "MoritzLaurer/deberta-v3-base-zeroshot-v2.0"
LARGE_ENTAILMENT = "MoritzLaurer/deberta-v3-large-zeroshot-v2.0"
MULTILINGUAL_ENTAILMENT = "MoritzLaurer/mDeBERTa-v3-base-xnli-multilingual-nli-2mil7"


def setting(stage: str, default: Any, parser: Parser, help: str) -> Any:
    return field(default=default, metadata={"stage": stage, "parser": parser, "help": help})


@dataclass(frozen=True, kw_only=True)
class SettingFields:
    # Choosing a summary's sentences.
    preset: str = setting(
        "selection", "paper", choice(*PRESETS), "A set of defaults, which any option overrides."
    )
    method: str | CustomMethod = setting("selection", "lexrank", NAME, "How sentences are chosen.")
    words: int | str | None = setting(
        "selection",
        None,
        WORD_BUDGET,
        "Budget in words, or as a share of the text. With no budget given: the corpus's, or 100.",
    )
    max_sentences: int | None = setting("extraction", None, COUNT, "Budget in sentences.")
    candidates: str = setting(
        "extraction",
        "auto",
        choice("standalone", "titled", "all", "auto"),
        "Choose among sentences that stand alone, those and one headline, or all. "
        "auto is titled for best, and all for other methods.",
    )
    order: str = setting(
        "extraction",
        "reading",
        choice("story", "reading", "rank"),
        "Main news first, the order of the files, or the order of choice.",
    )
    query: str | None = setting("context", None, text("TEXT"), "A question to answer.")
    cluster_query: str = setting(
        "context", "use", choice("use", "ignore"), "Whether a corpus's own questions count."
    )
    known_documents: str = setting(
        "context",
        "use",
        choice("use", "ignore"),
        "Whether an update split's earlier documents count.",
    )
    lambda_: float = setting("mmr", 0.8, FRACTION, "MMR's weight on score against redundancy.")
    redundancy: str = setting(
        "mmr",
        "closest",
        choice("closest", "themes"),
        "MMR's penalty: the similarity to the closest chosen sentence, or the sum for the "
        "closest three with every word weighing 1.",
    )
    max_similarity: float = setting(
        "mmr", 1.0, FRACTION, "Leave out a sentence that is more similar than this to a chosen one."
    )
    padding: str = setting(
        "mmr",
        "allow",
        choice("allow", "refuse"),
        "Whether a weak sentence may use up the budget's last words.",
    )
    position_bias: float = setting(
        "walk", 0.0, number(0, 10), "How much LexRank's random jumps favour early sentences."
    )
    overlap_bias: float = setting(
        "walk", 0.0, number(0, 10), "How much its jumps favour words that several documents share."
    )
    damping: float = setting(
        "walk", 0.15, number(0.01, 1), "LexRank's probability of a random jump."
    )
    epsilon: float = setting("walk", 1e-6, number(1e-12, 1), "LexRank stops below this change.")
    seed: int = setting("chance", 0, number(0, 2**32 - 1, whole=True), "Seed of the random method.")

    # Comparing two sentences.
    measure: str | CustomMeasure = setting("measure", "robo", NAME, "Similarity between sentences.")
    k: float = setting(
        "measure", 1.5, number(0), "Cost of a replacement in ROBO; all k >= 2 are alike."
    )
    ngram: int = setting("measure", 1, number(1, 10, whole=True), "Compare runs of N words.")
    vectors: str | None = setting(
        "measure",
        None,
        text("SOURCE"),
        "Make close words cheaper to replace: a word2vec or fastText text file, "
        "or a sentence-transformers model.",
    )

    # From words to weighted terms.
    stop_words: str = setting(
        "terms",
        "drop",
        choice("keep", "drop", "broad"),
        "Keep stop words, drop them, or drop a broader list of common words.",
    )
    stem: bool = setting("terms", True, SWITCH, "Reduce words to their stems.")
    idf: str = setting(
        "terms",
        "sentences",
        choice("sentences", "documents", "corpus", "none"),
        "What idf counts over.",
    )

    # From files to sentences.
    split: str | None = setting(
        "corpus",
        None,
        NAME,
        "Clusters to use, such as dev, update or all; test by default, if the corpus has one.",
    )
    encoding: str | None = setting(
        "files", None, ENCODING, "Encoding of the files; detected if not given."
    )
    sentences: str = setting(
        "reading",
        "auto",
        choice("auto", "prose", "lines"),
        "Split text as prose, or take a line a sentence.",
    )
    language: str = setting(
        "reading", "auto", NAME, "A code or a name, such as fr or French; or none."
    )

    # Scoring a summary.
    metric: tuple[str | CustomMetric, ...] = setting(
        "metrics", ("rouge1", "rouge2"), NAMES, "What to score; repeatable."
    )
    rouge_like: str | None = setting(
        "rouge",
        None,
        choice(*ROUGE_TOOLS),
        "Give this tool's numbers, with its tokens, sentences, stemmer and pooling.",
    )
    rouge_tokens: str = setting(
        "rouge",
        "unicode",
        choice("unicode", "ascii", "characters", "spaces"),
        "Whole words; runs of a-z and 0-9; single letters and digits; or text between spaces.",
    )
    rouge_stem: bool = setting(
        "rouge",
        False,
        SWITCH,
        "Stem for ROUGE: Porter on ASCII tokens, else the language's stemmer.",
    )
    pooling: str = setting(
        "rouge", "all", choice("all", "best-recall", "best-f1"), "How several references combine."
    )
    limit_words: int | None = setting(
        "rouge", None, COUNT, "Score only the first N words of the summary and of each reference."
    )
    rouge_engine: str | None = setting(
        "rouge",
        None,
        choice("rouge-score", "kernel"),
        "What counts ROUGE; the scores are the same. By default the kernel, but rouge-score for "
        "the ROUGE-N of summaries that robo makes.",
    )

    # The metrics that run a pretrained model.
    checker: str | CustomChecker | None = setting(
        "entailment",
        None,
        CHECKER,
        "What reads each claim beside its evidence: the NLI model, or your own function.",
    )
    entailment_model: str = setting(
        "entailment",
        ENGLISH_ENTAILMENT,
        text("MODEL"),
        "The NLI model: a Hugging Face name, NAME@REVISION, or a folder.",
    )
    bertscore_model: str = setting(
        "bertscore",
        "google-bert/bert-base-multilingual-cased",
        text("MODEL"),
        "BERTScore's encoder: a Hugging Face name, NAME@REVISION, or a folder.",
    )
    bertscore_layer: int | None = setting(
        "bertscore",
        None,
        COUNT,
        "The layer that BERTScore reads; if not given, the model's usual one, or else its last.",
    )
    model_precision: str = setting(
        "models",
        "float32",
        choice("float32", "bfloat16"),
        "The models' floating-point type; bfloat16 is less exact, and faster on some hardware.",
    )
