"""Pretrained models: finding one, naming its revision, loading it and running it."""

import fnmatch
import hashlib
import re
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from functools import cache, lru_cache
from importlib.util import find_spec
from pathlib import Path
from threading import RLock
from typing import Any

from robo_cli.errors import RoboError, listing, missing_extra, notice
from robo_cli.inputs.files import typed_path
from robo_cli.progress import track, watcher
from robo_cli.text.languages import UNKNOWN, language_code
from robo_cli.writing import sha256_of

# A repository often holds its weights in several formats, and the first that it has is enough.
_WEIGHTS = "*.safetensors", "*pytorch_model*.bin"
# The model's card comes last, so that its presence shows that the download ended.
_SMALL_FILES = "*.json", "*.txt", "*.model", "README.md"
_HUB_TIMEOUT = 15  # seconds
_TOKENS_AT_ONCE = 2_048
_MAX_PADDING = 0.1  # of a batch's longest text
# A tokenizer changes as it is called, and the libraries' settings are global.
_LOCK = RLock()


@dataclass(frozen=True)
class Model:
    """A model's files on this machine."""

    name: str
    folder: Path
    stamp: str  # what a signature says of it: its name and commit, or its folder's checksum

    def load(self, loader: Callable[..., Any], **options: Any) -> Any:
        """Load the model with a function such as `from_pretrained`. Its own code is never run."""
        with _LOCK, _reporting_errors(self.name), _quiet():
            return loader(str(self.folder), trust_remote_code=False, **options)

    def config(self) -> Any:
        return _config(self)

    def check_language(self, language: str, remedy: str) -> bool:
        """False, with a notice, if the model's card lists its languages and this is not one."""
        listed = _languages(self)
        if not listed or language == UNKNOWN or language in listed:
            return True
        known = f"only {listed[0]}" if len(listed) == 1 else "other languages"
        notice(f"the text is in {language}, but {self.name} is made for {known}; {remedy}")
        return False


def find_model(spelling: str, purpose: str, library: str = "transformers") -> Model:
    """The model that a user named, as a folder, NAME or NAME@REVISION."""
    if not (find_spec(library) and find_spec("torch")):
        raise missing_extra(purpose, "models")
    if (folder := typed_path(spelling)).is_dir():
        files = sorted(path for path in folder.iterdir() if path.is_file())
        versions = tuple((path.resolve(), path.stat().st_mtime_ns) for path in files)
        return Model(spelling, folder.resolve(), f"folder@{_checksum(versions)[:12]}")
    if folder.exists() or spelling.startswith(("/", ".", "~")):
        raise RoboError(f"{spelling} is not the folder of a model")
    return _on_the_hub(spelling)


@cache
def _checksum(versions: tuple[tuple[Path, int], ...]) -> str:
    return hashlib.sha256("".join(sha256_of(path) for path, _ in versions).encode()).hexdigest()


@cache
def _on_the_hub(spelling: str) -> Model:
    """Asked once, so that a whole run has one revision. The cache answers before the network."""
    name, _, revision = spelling.partition("@")
    with _LOCK, _reporting_errors(name), _quiet():
        folder = _cached(name, revision or None)
        # Other programs fetch only the files that they need, and never the model's card.
        if not (folder and (folder / "README.md").exists()):
            try:
                folder = _download(name, revision or None)
            except Exception:
                if not folder:
                    raise
    # The hub's cache names a snapshot's folder after its commit.
    return Model(name, folder, f"{name}@{folder.name[:12]}")


def _cached(name: str, revision: str | None) -> Path | None:
    """The folder of this revision, if it has the weights."""
    from huggingface_hub import CacheNotFound, scan_cache_dir, try_to_load_from_cache

    if revision and re.fullmatch("[0-9a-f]{7,39}", revision):  # the start of a commit
        with suppress(CacheNotFound):
            repositories = (one for one in scan_cache_dir().repos if one.repo_id == name)
            commits = (kept.commit_hash for one in repositories for kept in one.revisions)
            revision = next((commit for commit in commits if commit.startswith(revision)), revision)
    config = try_to_load_from_cache(name, "config.json", revision=revision)
    if not isinstance(config, str):
        return None
    folder = Path(config).parent
    return folder if any(any(folder.glob(weights)) for weights in _WEIGHTS) else None


def _download(name: str, revision: str | None) -> Path:
    """File by file, since `snapshot_download` would wait for ever on a hub that does not answer."""
    from huggingface_hub import hf_hub_download, model_info

    found = model_info(name, revision=revision, timeout=_HUB_TIMEOUT)
    files = [file.rfilename for file in found.siblings]
    weights = next(filter(None, (fnmatch.filter(files, pattern) for pattern in _WEIGHTS)), [])
    small = [file for pattern in _SMALL_FILES for file in fnmatch.filter(files, pattern)]
    for file in (*weights, *small):
        hf_hub_download(name, file, revision=found.sha)
    # Asking under the user's own revision makes the cache remember which commit that is.
    return Path(hf_hub_download(name, "config.json", revision=revision)).parent


@cache
def _config(model: Model) -> Any:
    from transformers import AutoConfig

    return model.load(AutoConfig.from_pretrained)


@cache
def _languages(model: Model) -> list[str]:
    from huggingface_hub import metadata_load

    card = model.folder / "README.md"
    with _reporting_errors(model.name):
        front_matter = metadata_load(card) if card.exists() else None
    listed = (front_matter or {}).get("language") or []
    tags = [listed] if isinstance(listed, str) else listed
    codes = []
    for tag in tags:
        with suppress(RoboError):  # It may be "multilingual", or a language that robo lacks.
            codes.append(language_code("no" if tag is False else str(tag)))  # YAML's bare `no`
    return list(dict.fromkeys(codes))


@contextmanager
def _reporting_errors(name: str) -> Iterator[None]:
    try:
        yield
    except Exception as error:  # Each library, and each format of weights, has errors of its own.
        cause = (str(error).strip().splitlines() or [type(error).__name__])[0]
        remedy = "check its name and the network, or give a folder"
        raise RoboError(f"cannot load the model {name}; {remedy}. {cause}") from None


@contextmanager
def _quiet() -> Iterator[None]:
    """Without the libraries' reports, and with their bars only where robo shows its own."""
    from transformers.utils import logging

    verbosity, had_bars = logging.get_verbosity(), logging.is_progress_bar_enabled()
    logging.set_verbosity_error()
    if had_bars and not watcher.get():
        logging.disable_progress_bar()
    try:
        yield
    finally:
        logging.set_verbosity(verbosity)
        if had_bars:
            logging.enable_progress_bar()


class Network:
    """A loaded model with its tokenizer."""

    def __init__(self, model: Model, head: str, precision: str, **options: Any) -> None:
        import torch
        import transformers

        self.tokenizer = model.load(transformers.AutoTokenizer.from_pretrained)
        # Without its files, a tokenizer is still made, and knows no word.
        if len(self.tokenizer) <= len(self.tokenizer.all_special_ids):
            raise RoboError(f"{model.name} has no tokenizer; save that beside the model")
        loader = getattr(transformers, head).from_pretrained
        module, report = model.load(loader, dtype=precision, output_loading_info=True, **options)
        # transformers fills in what is missing at random. Only a classifier reads the pooler.
        unread = ("pooler.",) if head == "AutoModel" else ()
        if missing := sorted(key for key in report["missing_keys"] if not key.startswith(unread)):
            raise RoboError(f"{model.name} is not whole: it has no weights for {listing(missing)}")
        self.module = module.to("cuda" if torch.cuda.is_available() else "cpu").eval()
        self.max_tokens: int = min(self.tokenizer.model_max_length, _positions(module))

    def encode(self, *texts: list[str]) -> list[Mapping[str, list[int]]]:
        """Texts, or pairs of texts, as the model's inputs."""
        with _LOCK:
            found = self.tokenizer(*texts, truncation=True, max_length=self.max_tokens)
        return [dict(zip(found, row, strict=True)) for row in zip(*found.values(), strict=True)]

    def fits(self, *texts: str) -> bool:
        """Whether a text, or a pair of texts, is read whole."""
        with _LOCK:
            return len(self.tokenizer(*texts, verbose=False)["input_ids"]) <= self.max_tokens

    def run(
        self, inputs: Sequence[Mapping[str, list[int]]], output: str, threads: int
    ) -> list[Any]:
        """One of the model's outputs for each input, as a numpy array that may end in padding."""
        import torch

        results: list[Any] = [None] * len(inputs)
        batches = list(batches_by_length([len(one["input_ids"]) for one in inputs]))
        for batch in track(batches, len(batches), "Running the model"):
            with _LOCK, _threads(threads), _quiet(), torch.inference_mode():
                padded = self.tokenizer.pad(
                    [inputs[n] for n in batch], padding_side="right", return_tensors="pt"
                )
                rows = self.module(**padded.to(self.module.device))[output]
            for number, row in zip(batch, rows.float().cpu().numpy(), strict=True):
                results[number] = row
        return results


def _positions(module: Any) -> int:
    """The most tokens that a model reads. RoBERTa's positions start after its padding index."""
    positions: int = getattr(module.config, "max_position_embeddings", 512)
    table = getattr(getattr(module.base_model, "embeddings", None), "position_embeddings", None)
    padding = getattr(table, "padding_idx", None)
    return positions if padding is None else positions - int(padding) - 1


def batches_by_length(lengths: Sequence[int]) -> Iterator[list[int]]:
    """The inputs' numbers, in batches of nearly one length, since padding costs as text does."""
    batch: list[int] = []
    for number in sorted(range(len(lengths)), key=lengths.__getitem__, reverse=True):
        if batch:
            longest = lengths[batch[0]]
            is_full = longest * (len(batch) + 1) > _TOKENS_AT_ONCE
            if is_full or lengths[number] < longest * (1 - _MAX_PADDING):
                yield batch
                batch = []
        batch.append(number)
    if batch:
        yield batch


@contextmanager
def _threads(count: int) -> Iterator[None]:
    import torch

    before = torch.get_num_threads()
    torch.set_num_threads(count)
    try:
        yield
    finally:
        torch.set_num_threads(before)


def load_network(model: Model, head: str, precision: str, **options: Any) -> Network:
    """The model under one of transformers' Auto classes, loaded once for all threads."""
    with _LOCK:
        return _cached_network(model, head, precision, **options)


_cached_network = lru_cache(maxsize=2)(Network)
