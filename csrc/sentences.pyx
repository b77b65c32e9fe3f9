"""Sentences as word ids with weights: the one structure that every measure reads.

It is made from sequences of any hashable tokens, which are numbered here, or from arrays of ids
that are numbered already. Either way it holds its own copy and never changes, so threads share it.
"""

cimport cython
from cpython.dict cimport PyDict_Check, PyDict_CheckExact, PyDict_GetItemWithError
from cpython.object cimport Py_EQ, PyObject, PyObject_Hash, PyObject_RichCompareBool
from cpython.tuple cimport PyTuple_GET_ITEM, PyTuple_GET_SIZE
from libc.math cimport INFINITY, frexp, ldexp
from libc.stdint cimport int32_t, int64_t

from robo_cli._kernel.workspace cimport Arena, Workspace, larger, smaller

from collections.abc import Mapping

from robo_cli.errors import RoboError

# Past this ratio the lightest word would vanish in float32.
cdef double WIDEST_WEIGHT_RATIO = 1e30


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

    def __cinit__(self, sentences, weights=None):
        self.tokens = [tuple(sentence) for sentence in sentences]
        self.count = len(self.tokens)
        for sentence in self.tokens:
            self.size += PyTuple_GET_SIZE(sentence)
        self.allocate(self.size)
        self.number_words()
        self.look_up_weights(weights)
        self.add_up_weights()

    @staticmethod
    def from_ids(
        const int32_t[::1] ids not None,
        const int64_t[::1] starts not None,
        const double[::1] weights not None,
    ):
        """Sentence s is `ids[starts[s]:starts[s + 1]]`, and `weights` has one for each id."""
        cdef Sentences self = Sentences(())
        cdef int64_t at
        self.tokens = None
        self.count, self.size, self.distinct = len(starts) - 1, len(ids), len(weights)
        if self.count < 0 or starts[0] != 0 or starts[self.count] != self.size:
            raise ValueError("starts must run from 0 to the number of ids")
        self.allocate(self.distinct)
        for at in range(self.count):
            self.starts[at + 1] = starts[at + 1]
            if self.length(at) < 0:
                raise ValueError("starts must never go down")
        for at in range(self.size):
            self.words[at] = ids[at]
            if not 0 <= self.words[at] < self.distinct:
                raise ValueError(f"the id {ids[at]} has no weight")
        for at in range(self.distinct):
            self.word_weights[at] = weights[at]
            if not 0 < weights[at] < INFINITY:
                raise RoboError(f"a weight must be finite and above 0, not {weights[at]}")
        self.add_up_weights()
        return self

    cdef int allocate(self, int64_t most_words) except -1:
        if max(self.count, self.size, most_words) >= 1 << 30:
            raise RoboError("more than a billion tokens at once")
        # There is one allocation, as a call on one pair lasts about as long as a few more would.
        self.memory = Arena.__new__(Arena)
        self.starts = <int64_t *>self.memory.take(2 * (self.count + self.size + most_words) + 1, 8)
        self.totals = <double *>(self.starts + self.count + 1)
        self.token_weights = self.totals + self.count
        self.word_weights = self.token_weights + self.size
        self.spellings = <PyObject **>(self.word_weights + most_words)
        self.words = <int32_t *>(self.word_weights + 2 * most_words)
        return 0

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

    cdef int look_up_weights(self, weights) except -1:
        cdef double unseen = 1
        cdef int64_t word
        if PyDict_Check(weights):
            unseen = 1 if PyDict_CheckExact(weights) else getattr(weights, "unseen", 1)
        elif weights is not None and not isinstance(weights, Mapping):
            raise TypeError("weights must be a mapping from token to weight, such as a dict")
        for word in range(self.distinct):
            self.word_weights[word] = weight_of(<object>self.spellings[word], weights, unseen)
        return 0

    cdef int add_up_weights(self) except -1:
        cdef double lightest = INFINITY, heaviest = 0, total
        cdef int64_t word, s, at
        for word in range(self.distinct):
            lightest = smaller(lightest, self.word_weights[word])
            heaviest = larger(heaviest, self.word_weights[word])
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
            self.longest = max(self.longest, self.length(s))
        return 0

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
        if self.tokens is None:
            raise TypeError("sentences that were made from ids have no tokens")
        return {
            <object>self.spellings[word]: ldexp(self.word_weights[word], self.exponent)
            for word in range(self.distinct)
        }
