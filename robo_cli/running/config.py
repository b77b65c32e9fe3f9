"""YAML configs: a value fixes a setting, and a list or a range varies it."""

import os
from dataclasses import replace
from decimal import Decimal
from pathlib import Path
from typing import Any

import yaml

from robo_cli.corpus.catalog import installed
from robo_cli.documents.decoding import read_text
from robo_cli.errors import RoboError, look_up, unknown
from robo_cli.inputs.files import typed_path
from robo_cli.running.plan import FIELD_KEYWORDS, MAX_POINTS, Plan
from robo_cli.settings import SETTINGS, parse, spelled_publicly
from robo_cli.settings.parsers import number

MAX_CONFIG_BYTES = 100_000
MAX_DEPTH = 4
MAX_ALIASES = 100

_FIELD_KEYS = {spelled_publicly(keyword): keyword for keyword in FIELD_KEYWORDS}
_REPEATABLE = ("reference-column", "keep-column")
_RANGE = ("from", "to", "step")
_LOADER = getattr(yaml, "CBaseLoader", yaml.BaseLoader)

# The paper's two figures, for `sweep-k` and `sweep-lambda`.
PAPER_GRIDS: dict[str, dict[str, Any]] = {
    "k": {"rouge-tokens": "ascii", "k": [tenths / 10 for tenths in range(1, 21)]},
    "lambda": {
        "rouge-tokens": "ascii",
        "measure": ["robo", "levenshtein", "wordorder", "cosine", "jaccard", "jaro"],
        "lambda": [twentieths / 20 for twentieths in range(21)],
    },
}


def paper_plan(axis: str, config: Path | None) -> Plan:
    """A sweep along one axis, which takes the paper's values unless the config gives its own."""
    if config is None:
        return Plan(axis).with_settings(PAPER_GRIDS[axis])
    plan = read_config(config)
    if axis not in plan.fixed | plan.axes:
        return plan.with_settings({axis: PAPER_GRIDS[axis][axis]})
    if axis in plan.fixed and plan.axes:
        raise RoboError(f"{config} fixes {axis}; run it with: robo sweep {config}")
    return plan


def read_config(path: Path) -> Plan:
    text = read_text(path, largest=MAX_CONFIG_BYTES).replace("\xa0", " ")
    try:
        plan = _plan(_mapping(_compose(text), [*SETTINGS, *_FIELD_KEYS, "corpus", "select"]), path)
        plan.systems()
    except yaml.YAMLError as error:
        line = f", line {mark.line + 1}" if (mark := getattr(error, "problem_mark", None)) else ""
        problem = getattr(error, "problem", None) or "a character that YAML forbids"
        hint = "; use spaces, not tabs" if "\t" in text else ""
        raise RoboError(f"{path}{line}: not valid YAML: {problem}{hint}") from None
    except RoboError as error:
        raise RoboError(f"{path}: {error}") from None
    return plan


def _compose(text: str) -> yaml.Node | None:
    """The document as untyped nodes, since YAML would read the language `no` as false."""
    depth = aliases = 0
    for event in yaml.parse(text, _LOADER):
        depth += isinstance(event, yaml.CollectionStartEvent)
        depth -= isinstance(event, yaml.CollectionEndEvent)
        aliases += isinstance(event, yaml.AliasEvent)
        if depth > MAX_DEPTH or aliases > MAX_ALIASES:
            raise RoboError(
                f"over the limit of {MAX_DEPTH} levels of nesting or {MAX_ALIASES} aliases"
            )
    node: yaml.Node | None = yaml.compose(text, _LOADER)
    return node


def _mapping(node: yaml.Node | None, keys: list[str]) -> dict[str, yaml.Node]:
    if not isinstance(node, yaml.MappingNode):
        raise RoboError("expected lines of `key: value`, such as `lambda: 0.8`")
    found = {}
    for key, value in node.value:
        name, line = spelled_publicly(_text(key, "a key")), f"line {key.start_mark.line + 1}"
        if name not in keys:
            raise RoboError(f"{line}: {unknown('key', key.value, keys)}")
        if name in found:
            raise RoboError(f"{line}: the key {name} is given twice; keep one")
        found[name] = value
    return found


def _text(node: yaml.Node, name: str) -> str:
    if not isinstance(node, yaml.ScalarNode) or not node.value.strip():
        raise RoboError(f"{name}: expected one value on line {node.start_mark.line + 1}")
    return str(node.value).strip()


def _plan(nodes: dict[str, yaml.Node], path: Path) -> Plan:
    plan = Plan(path.stem)
    if node := nodes.pop("corpus", None):
        if not (corpora := [_corpus(_text(item, "corpus"), path) for item in _items(node)]):
            raise RoboError("corpus: give a value")
        plan = replace(plan, corpora=corpora)
    if node := nodes.pop("select", None):
        selects = look_up("value of select", _text(node, "select").lower(), {"dev": True})
        plan = replace(plan, select=selects)
    for key, keyword in _FIELD_KEYS.items():
        if node := nodes.pop(key, None):
            names = [_text(item, key) for item in (_items(node) if key in _REPEATABLE else [node])]
            plan = plan.with_fields({keyword: names if key in _REPEATABLE else names[0]})
    values = {name: _values(name, node) for name, node in nodes.items()}
    if "vectors" in values:
        values["vectors"] = [_vectors(source, path) for source in values["vectors"]]
    return plan.with_settings(values)


def _corpus(text: str, config: Path) -> str:
    """An installed corpus's name, or else a path from the config's folder."""
    beside = config.parent / typed_path(text)
    is_name = text.lower() in {*installed(), "rpm2"} and not beside.exists()
    return text if is_name else str(beside.absolute())


def _vectors(source: str | None, config: Path) -> str | None:
    """A file beside the config, or else whatever the setting was."""
    if source and (config.parent / source).exists():
        return os.path.relpath(config.parent / source)
    return source


def _items(node: yaml.Node) -> list[yaml.Node]:
    return list(node.value) if isinstance(node, yaml.SequenceNode) else [node]


def _values(name: str, node: yaml.Node) -> list[Any]:
    if isinstance(node, yaml.MappingNode):
        return _range(name, node)
    items = _items(node)
    texts = [_text(item, name) for item in items]
    # [0,8] is 0 and 8 to YAML, and 0.8 to much of the world.
    for before, after, first, second in zip(items, items[1:], texts, texts[1:], strict=False):
        touching = after.start_mark.index == before.end_mark.index + 1
        if touching and first.isdigit() and second.isdigit() and SETTINGS[name].parser.decimal:
            raise RoboError(
                f"{name}: is the comma in {first},{second} a decimal one? "
                "Write decimals with a point, and a space after each comma of a list"
            )
    optional = SETTINGS[name].default is None
    return [None if optional and text.lower() in ("none", "null", "~") else text for text in texts]


def _range(name: str, node: yaml.MappingNode) -> list[float]:
    try:
        if any(key.value.isdigit() for key, _ in node.value if isinstance(key, yaml.ScalarNode)):
            raise RoboError("a range has a decimal comma; write it with a point")
        parts = _mapping(node, list(_RANGE))
        if len(parts) < len(_RANGE):
            raise RoboError("a range needs from, to and step")
        # Decimals, so that 0.1 + 2 x 0.1 is 0.3.
        start, stop, step = (Decimal(str(number(0).parse(_text(parts[p], p)))) for p in _RANGE)
        if not step or stop < start:
            raise RoboError("a range must rise, by a step above 0")
        if (stop - start) / step >= MAX_POINTS:
            raise RoboError(f"the range is over the grid's limit of {MAX_POINTS:,} points")
    except RoboError as error:
        raise RoboError(f"{name}: {error}") from None
    return [parse(name, float(start + n * step)) for n in range(int((stop - start) / step) + 1)]
