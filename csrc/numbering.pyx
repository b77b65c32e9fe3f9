"""Turns texts into numbers, without making a Python object for each token.

A chunk is a run of bytes between spaces in a text's UTF-8. `number_chunks` gives equal chunks the
same number, so that Python need look at each distinct chunk only once. `substitute` then replaces
every chunk by whatever Python made of it: no word, one word or several.

Both return texts in compressed rows: text t is `ids[starts[t]:starts[t + 1]]`, and ids count from 0
in order of first appearance.
"""

cimport cython
from cpython.unicode cimport PyUnicode_DATA
from libc.stdint cimport int32_t, int64_t, uint8_t, uint64_t
from libc.string cimport memcpy

import numpy as np

from robo_cli.errors import RoboError

cdef enum:
    SPACE = 32
    KEY_BYTES = 16
    FIRST_SLOT_BITS = 10
    WIDEST_CHARACTER = 4  # in bytes of UTF-8
    MOST_CHARACTERS = 500_000_000  # so that any position in their bytes fits in 32 bits

cdef uint64_t GOLDEN_RATIO = 0x9E3779B97F4A7C15ULL

cdef uint64_t SPACES = 0x2020202020202020ULL
# The KEY_BYTES that start n before the middle keep the first n bytes of a key.
cdef bytes MASK_BYTES = b"\xff" * KEY_BYTES + b"\0" * KEY_BYTES
cdef const char *MASKS = MASK_BYTES


cdef struct Key:
    # A short chunk's bytes, each XORed with a space so that none is 0, and then zeros.
    uint64_t front
    uint64_t back


cdef inline Key key_of(const uint8_t *chunk, int64_t length) noexcept nogil:
    """The chunk's buffer must go on for KEY_BYTES past its end."""
    cdef Key key, kept
    memcpy(&key, chunk, KEY_BYTES)
    memcpy(&kept, MASKS + KEY_BYTES - min(length, <int64_t>KEY_BYTES), KEY_BYTES)
    return Key((key.front ^ SPACES) & kept.front, (key.back ^ SPACES) & kept.back)


@cython.final
cdef class Vocabulary:
    """The distinct chunks so far."""

    cdef list chunks
    cdef dict long_chunks
    # A hash table of the short ones, with open addressing, at most a quarter full.
    cdef int32_t[::1] slots  # Each holds an id, or -1.
    cdef uint64_t[:, ::1] keys  # by id
    cdef int bits

    def __cinit__(self):
        self.chunks, self.long_chunks = [], {}
        self.keys = np.empty((0, 2), np.uint64)
        self.resize(FIRST_SLOT_BITS)

    cdef inline int32_t number(self, const uint8_t *chunk, int32_t length) except -1:
        if length > KEY_BYTES:
            return self.number_long(chunk, length)
        cdef Key key = key_of(chunk, length)
        cdef int32_t id = self.find(key)[0]
        if id < 0:
            id = self.add(chunk, length, key)
            self.find(key)[0] = id
        return id

    cdef int32_t number_long(self, const uint8_t *chunk, int32_t length) except -1:
        cdef bytes spelling = chunk[:length]
        if spelling not in self.long_chunks:
            # Only an empty chunk would have this key, so the table never finds it.
            self.long_chunks[spelling] = self.add(chunk, length, Key(0, 0))
        return self.long_chunks[spelling]

    cdef int32_t add(self, const uint8_t *chunk, int32_t length, Key key) except -1:
        cdef int32_t id = len(self.chunks)
        if id == self.keys.shape[0]:
            self.resize(self.bits + 1)
        self.keys[id, 0], self.keys[id, 1] = key.front, key.back
        self.chunks.append((<const char *>chunk)[:length].decode("utf-8", "surrogatepass"))
        return id

    cdef inline int32_t *find(self, Key key) noexcept:
        """The slot that holds the key's id, or else the empty one where it belongs."""
        cdef uint64_t at = (key.front + key.back * GOLDEN_RATIO) * GOLDEN_RATIO >> (64 - self.bits)
        cdef const Key *held
        while self.slots[at] >= 0:
            held = <Key *>&self.keys[self.slots[at], 0]
            if held.front == key.front and held.back == key.back:
                break
            at = (at + 1) & ((<uint64_t>1 << self.bits) - 1)
        return &self.slots[at]

    cdef int resize(self, int bits) except -1:
        cdef int32_t id
        keys = np.empty((<int64_t>1 << (bits - 2), 2), np.uint64)
        keys[:len(self.chunks)] = self.keys
        self.keys, self.bits = keys, bits
        self.slots = np.full(<int64_t>1 << bits, -1, np.int32)
        for id in range(len(self.chunks)):
            self.find(Key(self.keys[id, 0], self.keys[id, 1]))[0] = id
        return 0


cdef int64_t find_chunks(
    const uint8_t *text, int64_t length, const uint8_t *table, uint8_t *translated, int32_t *edges
) noexcept nogil:
    """Translate a text, note where each chunk starts and ends, and return how many there are."""
    cdef int64_t at, found = 0
    cdef bint inside, was_inside = False
    for at in range(length):
        translated[at] = table[text[at]]
    # A branch here would be mispredicted at every word, so each position is written, and kept only
    # if it is an edge.
    for at in range(length):
        inside = translated[at] != SPACE
        edges[found] = <int32_t>at
        found += inside != was_inside
        was_inside = inside
    edges[found] = <int32_t>length
    return (found + 1) // 2


cdef int64_t trim_chunks(
    const uint8_t *text, int32_t *edges, int64_t count, const uint8_t *is_trailing
) noexcept nogil:
    """Drop trailing bytes, and the chunks that this leaves empty. Returns how many remain."""
    cdef int64_t chunk, kept = 0
    cdef int32_t start, end
    for chunk in range(count):
        start, end = edges[2 * chunk], edges[2 * chunk + 1]
        while end > start and is_trailing[text[end - 1]]:
            end -= 1
        edges[2 * kept], edges[2 * kept + 1] = start, end
        kept += end > start
    return kept


def number_chunks(texts, const uint8_t[::1] table, bytes trailing=b""):
    """Return the distinct chunks, `ids` and `starts` of a sequence of texts.

    Each byte first goes through `table`, as in `bytes.translate`, and those that become a space
    part the chunks. The bytes in `trailing` are then dropped from the end of each chunk.
    """
    if table.shape[0] != 256:
        raise ValueError("the table must have 256 bytes")
    cdef uint8_t[::1] is_trailing = bytearray(256)
    for byte in trailing:
        is_trailing[byte] = True

    texts = list(texts)
    cdef int64_t characters = 0, longest = 0
    for text in texts:
        if not isinstance(text, str):
            raise TypeError(f"expected a string, not {type(text).__name__}")
        characters += len(<str>text)
        longest = max(longest, len(<str>text))
    if characters > MOST_CHARACTERS:
        raise RoboError(f"more than {MOST_CHARACTERS:,} characters of text at once; split it")

    ids_array = np.empty((characters + len(texts)) // 2 + 1, np.int32)
    starts_array = np.zeros(len(texts) + 1, np.int64)
    cdef int32_t[::1] ids = ids_array
    cdef int64_t[::1] starts = starts_array
    cdef uint8_t[::1] translated = np.zeros(WIDEST_CHARACTER * longest + KEY_BYTES, np.uint8)
    cdef int32_t[::1] edges = np.empty(WIDEST_CHARACTER * longest + 2, np.int32)
    cdef Vocabulary vocabulary = Vocabulary()
    cdef int64_t row = 0, count, chunk
    cdef int32_t *found
    cdef bytes encoded
    for text in texts:
        encoded = (<str>text).encode("utf-8", "surrogatepass")
        count = find_chunks(encoded, len(encoded), &table[0], &translated[0], &edges[0])
        if trailing:
            count = trim_chunks(&translated[0], &edges[0], count, &is_trailing[0])
        found = &ids[starts[row]]
        for chunk in range(count):
            found[chunk] = vocabulary.number(
                &translated[edges[2 * chunk]], edges[2 * chunk + 1] - edges[2 * chunk]
            )
        starts[row + 1] = starts[row] + count
        row += 1
    return vocabulary.chunks, ids_array[:starts[row]], starts_array


def substitute(const int32_t[::1] ids, const int64_t[::1] starts, replacements):
    """Replace each id by the strings at that index of `replacements`, and number those.

    Returns the new vocabulary, `ids` and `starts`.
    """
    cdef dict numbers = {}
    cdef list numbered = [], bounds = [0]
    for replacement in replacements:
        for word in replacement:
            numbered.append(numbers.setdefault(word, len(numbers)))
        bounds.append(len(numbered))
    cdef int32_t[::1] parts = np.array(numbered, np.int32)
    cdef int64_t[::1] part_starts = np.array(bounds, np.int64)

    cdef int64_t t, at, part, size = 0
    for at in range(ids.shape[0]):
        if not 0 <= ids[at] < part_starts.shape[0] - 1:
            raise IndexError(f"there is no replacement for id {ids[at]}")
        size += part_starts[ids[at] + 1] - part_starts[ids[at]]
    new_ids_array, new_starts_array = np.empty(size, np.int32), np.zeros(starts.shape[0], np.int64)
    cdef int32_t[::1] new_ids = new_ids_array
    cdef int64_t[::1] new_starts = new_starts_array
    size = 0
    with nogil:
        for t in range(starts.shape[0] - 1):
            for at in range(starts[t], starts[t + 1]):
                for part in range(part_starts[ids[at]], part_starts[ids[at] + 1]):
                    new_ids[size] = parts[part]
                    size += 1
            new_starts[t + 1] = size
    return list(numbers), new_ids_array, new_starts_array


def count_chunks(list texts):
    """For each text, `len(text.split())`."""
    result = np.empty(len(texts), np.int64)
    cdef int64_t[::1] counts = result
    cdef Py_ssize_t row
    cdef str text
    for row, text in enumerate(texts):
        if text.isascii():
            counts[row] = count_runs(<const uint8_t *>PyUnicode_DATA(text), len(text))
        else:
            counts[row] = count_unicode_runs(text)
    return result


cdef inline bint is_ascii_space(uint8_t byte) noexcept nogil:
    return (<uint8_t>(byte - 9) < 5) | (<uint8_t>(byte - 28) < 5)


cdef int32_t count_runs(const uint8_t *text, Py_ssize_t length) noexcept nogil:
    cdef Py_ssize_t at
    cdef int32_t count = length > 0 and not is_ascii_space(text[0])
    for at in range(1, length):
        count += is_ascii_space(text[at - 1]) > is_ascii_space(text[at])
    return count


cdef int64_t count_unicode_runs(str text):
    cdef int64_t count = 0
    cdef bint space, after_space = True
    cdef Py_UCS4 character
    for character in text:
        space = character.isspace()
        count += after_space > space
        after_space = space
    return count


def texts_holding(list texts, const uint8_t[::1] is_wanted):
    """The index of each text that has a wanted character, given a flag by code point.

    No ASCII character is wanted, nor any past the last flag.
    """
    cdef list found = []
    cdef Py_ssize_t row
    cdef str text
    cdef Py_UCS4 character
    for row, text in enumerate(texts):
        if not text.isascii():
            for character in text:
                if character < is_wanted.shape[0] and is_wanted[character]:
                    found.append(row)
                    break
    return found
