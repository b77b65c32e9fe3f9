# Tokens to ids and weights: the one structure that every measure reads.

from cpython.dict cimport PyDict_Check, PyDict_CheckExact, PyDict_GetItemWithError
from cpython.object cimport Py_EQ, PyObject, PyObject_Hash, PyObject_RichCompareBool
from cpython.tuple cimport PyTuple_GET_ITEM, PyTuple_GET_SIZE

from collections.abc import Mapping

from robo_cli.errors import RoboError

# Past this ratio the lightest word would vanish in float32.
cdef double WIDEST_WEIGHT_RATIO = 1e30


cdef struct Sentence:
    const int32_t *words
    const double *weights
    int64_t length
    double total


cdef double weight_of(token, weights, double unseen) except -1:
    cdef PyObject *found
    if weights is None:
        return 1
    if PyDict_Check(weights):
        found = PyDict_GetItemWithError(weights, token)
        if found == NULL:
            return unseen
        given = <object>found
    else:
        given = weights.get(token, unseen)
    cdef double weight = given
    if not 0 < weight < INFINITY:
        raise RoboError(f"the weight of {token!r} must be finite and above 0, not {given!r}")
    return weight


@cython.final
@cython.freelist(4)
cdef class Sentences:
    """Token sequences as ids, numbered by first appearance, with a weight for each id."""

    cdef Arena memory
    cdef list tokens  # tuples, which no __hash__ can change; they keep `spellings` alive
    cdef PyObject **spellings
    cdef int32_t *words
    cdef int64_t *starts
    cdef double *word_weights
    cdef double *token_weights
    cdef double *totals
    cdef int64_t count, size, longest, distinct
    cdef int exponent  # weights are stored over 2 ** exponent, so that no sum overflows

    def __cinit__(self, sentences, weights=None):
        self.tokens = [tuple(sentence) for sentence in sentences]
        self.count = len(self.tokens)
        for sentence in self.tokens:
            self.size += PyTuple_GET_SIZE(sentence)
            self.longest = max(self.longest, PyTuple_GET_SIZE(sentence))
        if self.size >= 1 << 30:
            raise RoboError("more than a billion tokens at once")
        # A single allocation: a call on one pair lasts about as long as a few more would.
        self.memory = Arena.__new__(Arena)
        self.starts = <int64_t *>self.memory.take(2 * self.count + 1 + 4 * self.size, 8)
        self.totals = <double *>(self.starts + self.count + 1)
        self.token_weights = self.totals + self.count
        self.word_weights = self.token_weights + self.size
        self.spellings = <PyObject **>(self.word_weights + self.size)
        self.words = <int32_t *>(self.word_weights + 2 * self.size)
        self.number_words()
        self.weigh_words(weights)

    cdef int number_words(self) except -1:
        # Open addressing. A dict would box each id and grow several times for one pair.
        cdef size_t slots = 256, slot
        while slots < <size_t>self.size * 2:
            slots *= 2
        cdef Arena scratch = Arena.__new__(Arena)
        cdef int32_t *table = <int32_t *>scratch.take(slots + self.size, 4)
        cdef int32_t *hashes = table + slots
        cdef int64_t s, i, at = 0
        cdef int32_t word, hashed
        cdef PyObject *token
        for s in range(self.count):
            sentence = self.tokens[s]
            for i in range(PyTuple_GET_SIZE(sentence)):
                token = PyTuple_GET_ITEM(sentence, i)
                # Python hashes an integer to itself; the product spreads runs of them.
                hashed = <int32_t>(<unsigned long long>PyObject_Hash(<object>token)
                                   * 0x9E3779B97F4A7C15ULL >> 33)
                slot = hashed & (slots - 1)
                while table[slot]:
                    word = table[slot] - 1
                    if hashes[word] == hashed and PyObject_RichCompareBool(
                        <object>self.spellings[word], <object>token, Py_EQ
                    ):
                        break
                    slot = (slot + 1) & (slots - 1)
                else:
                    word = self.distinct
                    self.distinct += 1
                    table[slot] = word + 1
                    hashes[word] = hashed
                    self.spellings[word] = token
                self.words[at] = word
                at += 1
            self.starts[s + 1] = at
        return 0

    cdef int weigh_words(self, weights) except -1:
        cdef double unseen = 1, lightest = INFINITY, heaviest = 0, weight, total
        cdef int64_t word, s, at
        if PyDict_Check(weights):
            unseen = 1 if PyDict_CheckExact(weights) else getattr(weights, "unseen", 1)
        elif weights is not None and not isinstance(weights, Mapping):
            raise TypeError("weights must be a mapping from token to weight, such as a dict")
        for word in range(self.distinct):
            weight = weight_of(<object>self.spellings[word], weights, unseen)
            self.word_weights[word] = weight
            lightest, heaviest = smaller(lightest, weight), larger(heaviest, weight)
        if heaviest / lightest > WIDEST_WEIGHT_RATIO:
            raise RoboError(
                f"weights may differ by a factor of {WIDEST_WEIGHT_RATIO:g} at most, "
                f"but these run from {lightest:g} to {heaviest:g}"
            )
        if heaviest > 1e5 or heaviest < 1e-5:
            frexp(heaviest, &self.exponent)
            for word in range(self.distinct):
                self.word_weights[word] = ldexp(self.word_weights[word], -self.exponent)
        for s in range(self.count):
            total = 0
            for at in range(self.starts[s], self.starts[s + 1]):
                self.token_weights[at] = self.word_weights[self.words[at]]
                total += self.token_weights[at]
            self.totals[s] = total
        return 0

    cdef inline int64_t length(self, int64_t s) noexcept nogil:
        return self.starts[s + 1] - self.starts[s]

    cdef inline Sentence at(self, int64_t s) noexcept nogil:
        cdef Sentence sentence
        sentence.words = self.words + self.starts[s]
        sentence.weights = self.token_weights + self.starts[s]
        sentence.length = self.length(s)
        sentence.total = self.totals[s]
        return sentence

    cdef Workspace workspace(self, Arena memory, bint *cancelled) except *:
        cdef Workspace work
        cdef int64_t cells = 4 * (self.longest + 1)
        work.reals = <double *>memory.take(3 * cells + self.distinct, 4)
        work.ints = <int32_t *>(work.reals + cells)
        work.by_word = work.ints + cells
        work.steps = 0
        work.cancelled = cancelled
        return work

    def __len__(self):
        return self.count

    def vocabulary(self):
        """The weight of each distinct token, in the order of their ids."""
        return {
            <object>self.spellings[word]: ldexp(self.word_weights[word], self.exponent)
            for word in range(self.distinct)
        }
