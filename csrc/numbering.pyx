"""Turns texts into numbers, without making a Python object for each token.

A chunk is a run of bytes between spaces in a text's UTF-8. Equal chunks are given the same number,
so Python sees each distinct chunk only once, and says which tokens it holds: none, one or several.
Every chunk is then replaced by the numbers of its tokens.
"""

cimport cython
from cpython.array cimport array, clone
from cpython.unicode cimport PyUnicode_DATA, PyUnicode_KIND
from libc.stdint cimport int32_t, int64_t, uint8_t, uint16_t, uint32_t, uint64_t
from libc.string cimport memcpy, memset

from robo_cli._kernel.hashing cimport Key, HashTable, find
from robo_cli._kernel.strings cimport Unit, as_text
from robo_cli._kernel.workspace cimport Arena

from robo_cli.errors import RoboError

cdef extern from "bits.h":
    int lowest_bit(uint64_t) nogil

cdef enum:
    SPACE = 32
    BLOCK = 64  # bytes
    STRIDE = 16  # code points
    KEY_BYTES = 16
    FIRST_SLOT_BITS = 10
    MAX_CACHED_BYTES = 2_000_000  # bytes of distinct chunks, between two calls
    MAX_UTF8_BYTES = 4  # of one character
    MAX_CHARACTERS = 500_000_000  # so that any position in their bytes fits in 32 bits

cdef uint64_t SPACES = 0x2020202020202020ULL
cdef uint64_t LOW_BITS = 0x7F7F7F7F7F7F7F7FULL
# Multiplying by this gathers the top bits of eight bytes in the product's top byte.
cdef uint64_t GATHER_TOP_BITS = 0x0002040810204081ULL
# The mask that keeps the first n bytes of a key starts n bytes before the middle of this.
cdef bytes MASK_BYTES = b"\xff" * KEY_BYTES + b"\0" * KEY_BYTES
cdef const char *MASKS = MASK_BYTES
# The standard library's arrays are quick to make, and comparing two sentences then needs no numpy.
cdef array INT32S = array("i"), INT64S = array("q")


cdef inline Key key_of(const uint8_t *chunk, int64_t length) noexcept nogil:
    """A short chunk's bytes, each XORed with a space so that none is 0, and then zeros.

    The chunk's buffer must go on for KEY_BYTES past its end.
    """
    cdef Key key, kept
    memcpy(&key, chunk, KEY_BYTES)
    memcpy(&kept, MASKS + KEY_BYTES - min(length, <int64_t>KEY_BYTES), KEY_BYTES)
    return Key((key.front ^ SPACES) & kept.front, (key.back ^ SPACES) & kept.back)


@cython.final
cdef class Chunks:
    """Numbers the distinct chunks, from 1."""

    cdef int32_t count
    cdef int64_t size  # in bytes, of them all
    cdef list unsplit  # the latest ones, as strings, until their tokens are known
    cdef dict long_chunks
    cdef HashTable short_chunks  # It is at most a quarter full.
    cdef Arena memory

    def __cinit__(self):
        self.unsplit, self.long_chunks = [], {}
        self.resize(FIRST_SLOT_BITS)

    cdef inline int32_t number(self, const uint8_t *chunk, int32_t length) except -1:
        if length > KEY_BYTES:
            return self.number_long(chunk, length)
        cdef Key key = key_of(chunk, length)
        return find(self.short_chunks, key)[0] or self.add(chunk, length, key)

    cdef int32_t number_long(self, const uint8_t *chunk, int32_t length) except -1:
        cdef bytes spelling = chunk[:length]
        if spelling not in self.long_chunks:
            # Only an empty chunk would have this key, so it is never looked up.
            self.long_chunks[spelling] = self.add(chunk, length, Key(0, 0))
        return self.long_chunks[spelling]

    cdef int32_t add(self, const uint8_t *chunk, int32_t length, Key key) except -1:
        if self.count == 1 << (self.short_chunks.bits - 2):
            self.resize(self.short_chunks.bits + 1)
        self.unsplit.append((<const char *>chunk)[:length].decode("utf-8", "surrogatepass"))
        self.count += 1
        self.size += length
        self.short_chunks.keys[self.count] = key
        find(self.short_chunks, key)[0] = self.count
        return self.count

    cdef int resize(self, int bits) except -1:
        cdef Arena memory = Arena.__new__(Arena)
        cdef HashTable table = HashTable(NULL, NULL, bits)
        table.keys = <Key *>memory.take((<size_t>1 << (bits - 2)) + 1, sizeof(Key))
        table.slots = <int32_t *>memory.take(<size_t>1 << bits, sizeof(int32_t))
        cdef int32_t chunk
        for chunk in range(1, self.count + 1):
            table.keys[chunk] = self.short_chunks.keys[chunk]
            find(table, table.keys[chunk])[0] = chunk
        self.short_chunks, self.memory = table, memory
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
    """Whether the next STRIDE code points are all ASCII. Several are tested at once."""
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

    A branch on each byte would be mispredicted at every word, so 64 bytes are read as bits at once.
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


cdef int32_t[::1] doubled(int32_t[::1] values):
    return values.base + clone(INT32S, values.shape[0], zero=True)


@cython.final
cdef class Numbering:
    """One way of finding tokens in texts. It remembers the chunks that it has split.

    Each byte first goes through `table`, as in `bytes.translate`, and those that become a space
    part the chunks. The bytes in `trailing` are then dropped from the end of each chunk. `split`
    gives a chunk's tokens; without it, a chunk is one token. `stem` maps a list of tokens to the
    list that is counted in their place.
    """

    cdef bytes table
    cdef bytearray is_trailing
    cdef object split, stem
    cdef bint is_busy
    cdef Numbering spare  # for a call that comes while this one is busy
    cdef Chunks chunks
    cdef list tokens  # all that are remembered
    cdef dict token_numbers  # the index of each in that list
    cdef int32_t[::1] parts  # Chunk c has the tokens parts[ends[c - 1]:ends[c]].
    cdef int32_t[::1] ends
    cdef int32_t[::1] new_ids  # by token: 1 + its id in this call's result; zero between calls

    def __cinit__(self, bytes table not None, split=None, stem=None, bytes trailing=b""):
        if len(table) != 256:
            raise ValueError("the table must have 256 bytes")
        self.table, self.split, self.stem = table, split, stem
        if trailing:
            self.is_trailing = bytearray([byte in trailing for byte in range(256)])
        self.forget()

    cdef int forget(self) except -1:
        self.chunks, self.tokens, self.token_numbers = Chunks(), [], {}
        self.parts, self.ends, self.new_ids = [clone(INT32S, 1024, zero=True) for _ in range(3)]
        return 0

    def number(self, texts):
        """The vocabulary, `ids` and `starts` of some texts.

        Text t is `ids[starts[t]:starts[t + 1]]`. Ids count from 0 in order of first appearance, so
        earlier calls change the time that this takes, and never its result.
        """
        cdef list listed = [as_text(text) for text in texts]
        cdef Arena memory = Arena.__new__(Arena)
        cdef int64_t *starts = <int64_t *>memory.take(len(listed) + 1, sizeof(int64_t))
        cdef Numbering own = self.take_idle()
        try:
            return own.number_tokens(own.read(listed, starts, memory), starts, len(listed))
        finally:
            own.is_busy = False

    def tokenize(self, text):
        """The tokens of one text, as a list."""
        cdef Arena memory = Arena.__new__(Arena)
        cdef int64_t[2] starts = [0, 0]
        cdef int32_t chunk, part
        cdef list found = []
        cdef Numbering own = self.take_idle()
        try:
            for chunk in own.read([as_text(text)], starts, memory)[:starts[1]]:
                for part in range(own.ends[chunk - 1], own.ends[chunk]):
                    found.append(own.tokens[own.parts[part]])
        finally:
            own.is_busy = False
        return found

    cdef Numbering take_idle(self):
        """This numbering or a spare one, marked as busy. The GIL makes that one step.

        No call waits for a lock, which a forked child would find held by a thread that it lacks.
        """
        if not self.is_busy:
            self.is_busy = True
            return self
        if self.spare is None:
            spare = Numbering(self.table, self.split, self.stem)
            spare.is_trailing = self.is_trailing
            self.spare = spare
        cdef Numbering next_one = self.spare
        return next_one.take_idle()

    cdef int32_t *read(self, list texts, int64_t *starts, Arena memory) except NULL:
        """As `number_chunks`, and the tokens of every chunk are then known."""
        cdef int32_t *chunks
        try:
            if self.chunks.size > MAX_CACHED_BYTES:
                self.forget()
            chunks = self.number_chunks(texts, starts, memory)
            if self.chunks.unsplit:
                self.split_new_chunks()
            return chunks
        except BaseException:
            self.forget()  # What is remembered may be half written.
            raise

    cdef int32_t *number_chunks(self, list texts, int64_t *starts, Arena memory) except NULL:
        """The number of each chunk, text after text. `starts` is given where each text starts."""
        cdef int64_t characters = 0, longest = 0, row, size, count, chunk
        for text in texts:
            characters += len(<str>text)
            longest = max(longest, len(<str>text))
        if characters > MAX_CHARACTERS:
            raise RoboError(f"more than {MAX_CHARACTERS:,} characters of text at once; split it")
        cdef int32_t *found = <int32_t *>memory.take(
            (characters + len(texts)) // 2, sizeof(int32_t)
        )
        cdef uint8_t *translated = <uint8_t *>memory.take(
            MAX_UTF8_BYTES * longest + BLOCK, sizeof(uint8_t)
        )
        cdef int32_t *edges = <int32_t *>memory.take(MAX_UTF8_BYTES * longest + 2, sizeof(int32_t))
        cdef Chunks chunks = self.chunks
        for row in range(len(texts)):
            size = translate_text(<str>texts[row], self.table, translated)
            count = find_chunks(translated, size, edges)
            if self.is_trailing is not None:
                count = trim_chunks(translated, edges, count, self.is_trailing)
            for chunk in range(count):
                found[starts[row] + chunk] = chunks.number(
                    translated + edges[2 * chunk], edges[2 * chunk + 1] - edges[2 * chunk]
                )
            starts[row + 1] = starts[row] + count
        return found

    cdef int split_new_chunks(self) except -1:
        """Extend `parts` and `ends` with the tokens of the chunks that were just met."""
        cdef int32_t chunk = self.chunks.count - len(self.chunks.unsplit)
        cdef int32_t part = self.ends[chunk]
        cdef list found = []
        while self.ends.shape[0] <= self.chunks.count:
            self.ends = doubled(self.ends)
        for spelling in self.chunks.unsplit:
            if self.split is None:
                found.append(spelling)
            else:
                found.extend(self.split(spelling))
            chunk += 1
            self.ends[chunk] = part + len(found)
        self.chunks.unsplit = []
        cdef list counted = found if self.stem is None else self.stem(found)
        if len(counted) != len(found):
            raise ValueError("each token needs one stem")
        while self.parts.shape[0] < self.ends[chunk]:
            self.parts, self.new_ids = doubled(self.parts), doubled(self.new_ids)
        for token in counted:
            self.parts[part] = self.token_numbers.setdefault(token, len(self.tokens))
            if self.parts[part] == len(self.tokens):
                self.tokens.append(token)
            part += 1
        return 0

    cdef tuple number_tokens(self, const int32_t *chunks, const int64_t *starts, int64_t count):
        """Replace each chunk by its tokens, which are numbered afresh."""
        cdef const int32_t *parts = &self.parts[0]
        cdef const int32_t *ends = &self.ends[0]
        cdef int32_t *new_ids = &self.new_ids[0]
        cdef int64_t text, at, size = 0
        cdef int32_t part, token, distinct = 0
        if self.split is None:
            size = starts[count]
        else:
            for at in range(starts[count]):
                size += ends[chunks[at]] - ends[chunks[at] - 1]
        cdef array ids_array = clone(INT32S, size, zero=False)
        cdef array starts_array = clone(INT64S, count + 1, zero=False)
        cdef int *ids = ids_array.data.as_ints
        cdef long long *new_starts = starts_array.data.as_longlongs
        cdef Arena memory = Arena.__new__(Arena)
        cdef int32_t *met = <int32_t *>memory.take(min(size, len(self.tokens)), sizeof(int32_t))
        if self.split is None:  # Each chunk is one token.
            for at in range(size):
                ids[at] = parts[chunks[at] - 1]
            memcpy(new_starts, starts, (count + 1) * sizeof(int64_t))
        else:
            size = new_starts[0] = 0
            for text in range(count):
                for at in range(starts[text], starts[text + 1]):
                    for part in range(ends[chunks[at] - 1], ends[chunks[at]]):
                        ids[size] = parts[part]
                        size += 1
                new_starts[text + 1] = size
        for at in range(size):
            token = ids[at]
            if not new_ids[token]:
                met[distinct] = token
                distinct += 1
                new_ids[token] = distinct
            ids[at] = new_ids[token] - 1
        for at in range(distinct):
            new_ids[met[at]] = 0
        return [self.tokens[met[at]] for at in range(distinct)], ids_array, starts_array
