"""Quick passes over many strings, which read Python's own array of code points and copy nothing.

Scoring a summary takes a few microseconds, so one Python call for each text would double its time.
"""

from cpython.unicode cimport PyUnicode_DATA, PyUnicode_KIND
from libc.stdint cimport uint8_t, uint16_t, uint32_t, uint64_t
from libc.string cimport memchr, memcpy

cdef extern from "Python.h":
    uint32_t PyUnicode_MAX_CHAR_VALUE(object)

cdef uint64_t GOLDEN_RATIO = 0x9E3779B97F4A7C15ULL


cdef bint has_unit(const Unit *units, Py_ssize_t length, Unit first, Unit last) noexcept:
    cdef Unit span = last - first, found = 0
    cdef Py_ssize_t at
    for at in range(length):  # With no early exit, the compiler makes this a vector loop.
        found |= <Unit>(units[at] - first) <= span
    return found


cdef inline bint holds(str text, uint32_t first, uint32_t last) noexcept:
    cdef const void *units = PyUnicode_DATA(text)
    last = min(last, PyUnicode_MAX_CHAR_VALUE(text))
    if first > last:
        return False
    if PyUnicode_KIND(text) == 1:
        if first == last:
            return memchr(units, first, len(text)) != NULL
        return has_unit[uint8_t](<const uint8_t *>units, len(text), first, last)
    if PyUnicode_KIND(text) == 2:
        return has_unit[uint16_t](<const uint16_t *>units, len(text), first, last)
    return has_unit[uint32_t](<const uint32_t *>units, len(text), first, last)


def texts_holding(texts, str ranges not None):
    """The index of each text that has a character in some ranges, which are written "a-z0-9"."""
    if len(ranges) % 3 or ranges[1::3].strip("-"):
        raise ValueError("each range needs both of its ends")
    cdef list found = []
    cdef Py_ssize_t index, at
    for index, value in enumerate(texts):
        text = as_text(value)
        for at in range(0, len(ranges), 3):
            if holds(text, <Py_UCS4>ranges[at], <Py_UCS4>ranges[at + 2]):
                found.append(index)
                break
    return found


cdef inline bint is_ascii_space(Unit unit) noexcept:
    return (<Unit>(unit - 9) < 5) | (<Unit>(unit - 28) < 5)


cdef uint32_t count_runs(const Unit *units, Py_ssize_t length) noexcept:
    cdef Py_ssize_t at
    cdef uint32_t count = length > 0 and not is_ascii_space(units[0])
    for at in range(1, length):
        count += is_ascii_space(units[at - 1]) > is_ascii_space(units[at])
    return count


def count_chunks(texts):
    """For each text, how many runs of characters lie between its ASCII spaces."""
    cdef list counts = []
    for value in texts:
        text = as_text(value)
        units, kind = PyUnicode_DATA(text), PyUnicode_KIND(text)
        if kind == 1:
            counts.append(count_runs(<const uint8_t *>units, len(text)))
        elif kind == 2:
            counts.append(count_runs(<const uint16_t *>units, len(text)))
        else:
            counts.append(count_runs(<const uint32_t *>units, len(text)))
    return counts


cdef inline uint64_t mixed(uint64_t state, uint64_t word) noexcept:
    state = (state ^ word) * GOLDEN_RATIO
    return state ^ (state >> 32)


cdef uint64_t fingerprint(str text) noexcept:
    """A hash that is the same in every process, on any little-endian machine. Runs store it."""
    cdef const char *data = <const char *>PyUnicode_DATA(text)
    cdef Py_ssize_t at = 0, size = len(text) * PyUnicode_KIND(text)
    cdef uint64_t word, state = mixed(len(text) + 1, <uint64_t>size << 32)
    while at + 8 <= size:
        memcpy(&word, data + at, 8)
        state = mixed(state, word)
        at += 8
    word = 0
    memcpy(&word, data + at, size - at)
    return mixed(mixed(state, word), 0)


def checksums(names, rows):
    """A 32-bit checksum of each name with its row of texts.

    Neither the order of a row's texts nor the spaces at their ends change it.
    """
    cdef list found = []
    cdef uint64_t total
    for name, texts in zip(names, rows, strict=True):
        total = 0
        for value in texts:
            text = as_text(value)
            total += fingerprint(text.rstrip() if text and text[len(text) - 1].isspace() else text)
        found.append(mixed(mixed(fingerprint(as_text(name)), 0), total) >> 32)
    return found
