"""Which split of a corpus or of a table is used, and which rows it has."""

from collections.abc import Sequence

from robo_cli.errors import RoboError, listing, notice

_SYNONYMS = {
    **dict.fromkeys(("validation", "valid", "val", "development"), "dev"),
    "training": "train",
    "testing": "test",
}


def split_name(spelling: str) -> str:
    name = spelling.lower().replace("_", "-")
    return _SYNONYMS.get(name, name)


def is_usual_split(spelling: str) -> bool:
    return split_name(spelling) in ("train", "dev", "test")


def rows_by_split(splits: Sequence[str]) -> dict[str, list[int]]:
    """`splits` has each row's own split, or "all". An update is another task, and not in `all`."""
    rows: dict[str, list[int]] = {}
    for row, own in enumerate(splits):
        for split in [own] if own == "all" or own.startswith("update") else [own, "all"]:
            rows.setdefault(split, []).append(row)
    return rows


def choose_split(name: str, splits: Sequence[str], asked: str | None) -> str:
    """The split that was asked for, or else `test`, `dev` beside `train`, or `all`."""
    present = rows_by_split(list(dict.fromkeys(splits)) or ["all"]).keys()
    if asked:
        split = split_name(asked)
    elif present.isdisjoint(("train", "test")):
        split = "all"
    elif present.isdisjoint(("dev", "test")):
        raise RoboError(f"{name} has no test or dev split; to use it, give `split=train`")
    else:
        split = "test" if "test" in present else "dev"
        if unassigned := splits.count("all"):
            notice(f"left out of {name}, as in no split: {unassigned:,} rows; see `split=all`")
    if split in ("dev", "test") and present.isdisjoint(("train", "dev", "test")):
        notice(f"{name} has no splits, so all of it is used")
        split = "all"
    if split not in present:
        raise RoboError(f"{name} has no {split} split; it has {listing(present, most=9)}")
    return split


def notice_split(name: str, split: str) -> None:
    notice(f"only the {split} split of {name} is scored; see `split=`")
