"""Turns texts into numbers, without making a Python object for each token.

A chunk is a run of bytes between spaces in a text's UTF-8. `number_chunks` gives equal chunks the
same number, so that Python need look at each distinct chunk only once. `substitute` then replaces
every chunk by whatever Python made of it: no word, one word or several.

Both return texts in compressed rows: text t is `ids[starts[t]:starts[t + 1]]`, and ids count from 0
in order of first appearance.
"""

cimport cython
from cpython.unicode cimport PyUnicode_DATA, PyUnicode_KIND
from libc.stdint cimport int32_t, int64_t, uint8_t, uint16_t, uint32_t, uint64_t
from libc.string cimport memcpy, memset

from robo_cli._kernel.strings cimport Unit, as_text

import numpy as np

from robo_cli.errors import RoboError

cdef extern from "bits.h":
    int lowest_bit(uint64_t) nogil

cdef enum:
    SPACE = 32
    BLOCK = 64  # bytes
    STRIDE = 16  # code points
    KEY_BYTES = 16
    FIRST_SLOT_BITS = 10
    WIDEST_CHARACTER = 4  # in bytes of UTF-8
    MOST_CHARACTERS = 500_000_000  # so that any position in their bytes fits in 32 bits

cdef uint64_t GOLDEN_RATIO = 0x9E3779B97F4A7C15ULL

cdef uint64_t SPACES = 0x2020202020202020ULL
cdef uint64_t LOW_BITS = 0x7F7F7F7F7F7F7F7FULL
cdef uint64_t GATHER_TOP_BITS = 0x0002040810204081ULL  # A product with it has them in its top byte.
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


cdef inline int translate_code(uint32_t code, const uint8_t *table, uint8_t *text) noexcept nogil:
    cdef int at, size = 1 + (code >= 0x80) + (code >= 0x800) + (code >= 0x10000)
    for at in range(size - 1, 0, -1):
        text[at] = table[0x80 | code & 0x3F]
        code >>= 6
    text[0] = table[code if size == 1 else (0xFF00 >> size | code) & 0xFF]
    return size


cdef int64_t translate(
    const Unit *units, int64_t length, const uint8_t *table, uint8_t *text
) noexcept nogil:
    """Write the code points as UTF-8, with each byte looked up in the table. Returns the size."""
    cdef int64_t done = 0, size = 0
    cdef int at
    while done < length:
        if done + STRIDE <= length and is_ascii(units + done):
            for at in range(STRIDE):
                text[size + at] = table[units[done + at]]
            done += STRIDE
            size += STRIDE
        elif units[done] < 0x80:
            while done < length and units[done] < 0x80:
                text[size] = table[units[done]]
                done += 1
                size += 1
        else:
            size += translate_code(units[done], table, text + size)
            done += 1
    return size


cdef inline bint is_ascii(const Unit *units) noexcept nogil:
    """Whether the next STRIDE code points all are. They are tested several to a machine word."""
    cdef uint64_t word, bits = 0, each_unit = <uint64_t>-1 // <Unit>-1
    cdef size_t at
    for at in range(STRIDE * sizeof(Unit) // 8):
        memcpy(&word, <const char *>units + 8 * at, 8)
        bits |= word
    return bits & ~(0x7F * each_unit) == 0


cdef int64_t translate_text(str text, const uint8_t *table, uint8_t *translated) noexcept:
    cdef const void *units = PyUnicode_DATA(text)
    if PyUnicode_KIND(text) == 1:
        return translate(<const uint8_t *>units, len(text), table, translated)
    if PyUnicode_KIND(text) == 2:
        return translate(<const uint16_t *>units, len(text), table, translated)
    return translate(<const uint32_t *>units, len(text), table, translated)


cdef inline uint64_t filled_bits(const uint8_t *block) noexcept nogil:
    """A bit for each byte of a block, which is set unless the byte is a space."""
    cdef uint64_t word, bits = 0
    cdef int at
    for at in range(0, BLOCK, 8):
        memcpy(&word, block + at, 8)
        word ^= SPACES
        word = (((word & LOW_BITS) + LOW_BITS) | word) & ~LOW_BITS  # The top bit tells if not 0.
        bits |= (word * GATHER_TOP_BITS >> 56) << at
    return bits


cdef int64_t find_chunks(uint8_t *text, int64_t length, int32_t *edges) noexcept nogil:
    """Note where each chunk starts and ends, and return how many there are.

    A test of each byte would be mispredicted at every word, so the edges are found as bits.
    """
    cdef int64_t block, start, found = 0
    cdef uint64_t filled, changes, before = 0
    memset(text + length, SPACE, BLOCK)
    for block in range(length // BLOCK + 1):
        start = block * BLOCK
        filled = filled_bits(text + start)
        changes = filled ^ (filled << 1 | before)
        before = filled >> (BLOCK - 1)
        while changes:
            edges[found] = <int32_t>(start + lowest_bit(changes))
            found += 1
            changes &= changes - 1
    return found // 2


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
        characters += len(as_text(text))
        longest = max(longest, len(<str>text))
    if characters > MOST_CHARACTERS:
        raise RoboError(f"more than {MOST_CHARACTERS:,} characters of text at once; split it")

    ids_array = np.empty((characters + len(texts)) // 2 + 1, np.int32)
    starts_array = np.zeros(len(texts) + 1, np.int64)
    cdef int32_t[::1] ids = ids_array
    cdef int64_t[::1] starts = starts_array
    cdef uint8_t[::1] translated = np.zeros(WIDEST_CHARACTER * longest + BLOCK, np.uint8)
    cdef int32_t[::1] edges = np.empty(WIDEST_CHARACTER * longest + 2, np.int32)
    cdef Vocabulary vocabulary = Vocabulary()
    cdef int64_t row = 0, size, count, chunk
    cdef int32_t *found
    for text in texts:
        size = translate_text(<str>text, &table[0], &translated[0])
        count = find_chunks(&translated[0], size, &edges[0])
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
