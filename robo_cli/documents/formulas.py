"""Writes a formula of MathML or Word on one line, as 1/2 or 10^6, keeping its numbers apart."""

import re
from typing import Any

# By the name of an element in MathML or in Word, the signs that stand between its parts.
_SIGNS = {
    **dict.fromkeys(("mfrac", "f"), "/"),
    **dict.fromkeys(("msup", "sSup"), "^"),
    **dict.fromkeys(("msub", "sSub"), "_"),
    **dict.fromkeys(("msubsup", "sSubSup", "munderover"), "_^"),
}
_ROWS = frozenset("math mrow mstyle semantics oMath oMathPara e num den sub sup deg r ins".split())
_INVISIBLE = ("annotation", "annotation-xml", "del")
_ONE_TERM = re.compile(r"[-−]?[\w.,]*|\([^()]*\)|.")


def formula_text(formula: Any) -> str:
    """The formula's text. It starts with a space where a digit before it would change it."""
    return re.sub(r"\s+", " ", _text(formula)).rstrip()


def _text(element: Any) -> str:
    name = _name(element)
    if not len(element):
        return element.text or ""
    parts = [_text(child) for child in element if _is_part(child)]
    if name in _ROWS:
        return "".join(parts)
    if element.get("linethickness") == "0" or _property(element, "type", "") == "noBar":
        return f" {' choose '.join(map(_term, parts))} "
    if name in _SIGNS and len(parts) == len(_SIGNS[name]) + 1:
        return _joined(parts, _SIGNS[name])
    if name == "mroot" and len(parts) == 2:
        return _root(parts[0], degree=parts[1])
    if name == "rad" and len(parts) == 2:
        return _root(parts[1], degree=parts[0])
    if name in ("msqrt", "rad"):
        return _root("".join(parts), degree="")
    if name == "mfenced":
        return f"{element.get('open', '(')}{', '.join(parts)}{element.get('close', ')')}"
    if name == "d":
        opening, closing = _property(element, "begChr", "("), _property(element, "endChr", ")")
        return opening + ", ".join(parts) + closing
    if name in ("bar", "acc", "mover"):  # 0.3 with a bar over its 3 is another number.
        return f"marked({', '.join(parts)})"
    if name == "nary":
        parts.insert(0, _property(element, "chr", "∫"))
    return f" {' '.join(parts)} "


def _property(element: Any, name: str, default: str) -> str:
    """Word keeps brackets and the sign of a sum among an element's properties."""
    found = element.find(f"{{*}}{_name(element)}Pr/{{*}}{name}")
    return default if found is None else "".join(found.values())


def _joined(parts: list[str], signs: str) -> str:
    first, *others = map(_term, parts)
    rest = "".join(sign + term for sign, term in zip(signs, others, strict=True))
    return f" {first}{rest} "


def _root(radicand: str, degree: str) -> str:
    """A cube root is written as a power, as 3√8 would read as three times √8."""
    return f" {_term(radicand)}^(1/{_term(degree)}) " if degree.strip() else f" √{_term(radicand)} "


def _name(element: Any) -> str:
    return str(re.split("[}:]", element.tag)[-1])


def _is_part(element: Any) -> bool:
    return not (_name(element) in _INVISIBLE or _name(element).endswith("Pr"))


def _term(text: str) -> str:
    return text.strip() if _ONE_TERM.fullmatch(text.strip()) else f"({text.strip()})"
