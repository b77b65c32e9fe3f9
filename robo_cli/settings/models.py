"""Settings for the metrics that run a pretrained model."""

from dataclasses import dataclass

from robo_cli.settings.kinds import COUNT, choice, setting, text

ENGLISH_ENTAILMENT = "MoritzLaurer/deberta-v3-base-zeroshot-v2.0"
MULTILINGUAL_ENTAILMENT = "MoritzLaurer/mDeBERTa-v3-base-xnli-multilingual-nli-2mil7"

# What `check` can score a sentence by, and the score under which it calls one not found.
CHECKING_METRIC = choice("support", "entailment")
FOUND = 0.5


@dataclass(frozen=True, kw_only=True)
class ModelSettings:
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
        "The models' numbers; bfloat16 is rougher, and faster on hardware that has it.",
    )
