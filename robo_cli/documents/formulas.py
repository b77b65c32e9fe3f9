"""A formula of MathML or of Word on one line, as 1/2 or 10^6, where no two numbers run together."""

import re
from typing import Any

# By the name of an element in MathML or in Word, the signs that stand between its parts.
_SIGNS = {
    **dict.fromkeys(("mfrac", "f"), "/"),
    **dict.fromkeys(("msup", "sSup"), "^"),
    **dict.fromkeys(("msub", "sSub"), "_"),
    **dict.fromkeys(("msubsup", "sSubSup", "munderover"), "_^"),
    "mroot": "√",
}
_ROOTS = ("msqrt", "rad")
_ROWS = frozenset("math mrow mstyle semantics oMath oMathPara e num den sub sup deg r ins".split())
_UNSHOWN = ("annotation", "annotation-xml", "del")
_ONE_TERM = re.compile(r"[-−]?[\w.,]*|\([^()]*\)|.")


def linear(formula: Any) -> str:
    """The formula's text. It starts with a space where a digit before it would change it."""
    return re.sub(r"\s+", " ", _text(formula)).rstrip()


def _text(element: Any) -> str:
    name = _name(element)
    if not len(element):
        return element.text or ""
    parts = [_text(child) for child in element if _is_part(child)]
    if name in _ROWS:
        return "".join(parts)
    if name in _SIGNS and len(parts) == len(_SIGNS[name]) + 1:
        first, *others = map(_term, parts[::-1] if name == "mroot" else parts)
        return f" {first}{''.join(map(str.__add__, _SIGNS[name], others))} "
    if name in _ROOTS:
        degree = parts.pop(0).strip() if name == "rad" and len(parts) > 1 else ""
        return f" {degree}√{_term(''.join(parts))} "
    if name in ("d", "mfenced"):
        return f"({', '.join(parts)})"
    # Word keeps the sign of a sum or an integral among its properties, and leaves out the latter.
    if name == "nary":
        parts.insert(0, "".join(element.xpath("*[1]/*[local-name() = 'chr']/@*")) or "∫")
    return f" {' '.join(parts)} "


def _name(element: Any) -> str:
    return str(re.split("[}:]", element.tag)[-1])


def _is_part(element: Any) -> bool:
    return not (_name(element) in _UNSHOWN or _name(element).endswith("Pr"))


def _term(text: str) -> str:
    return text.strip() if _ONE_TERM.fullmatch(text.strip()) else f"({text.strip()})"
