"""Sentences as word ids with weights: the one structure that every measure reads.

It is made from sequences of any hashable tokens, which are numbered here, or from arrays of ids
that are numbered already. Either way it holds its own copy and never changes, so threads share it.
"""

cimport cython
from cpython.dict cimport PyDict_Check, PyDict_CheckExact, PyDict_GetItemWithError
from cpython.list cimport PyList_GET_ITEM
from cpython.object cimport Py_EQ, PyObject, PyObject_RichCompareBool
from cpython.ref cimport Py_XDECREF, Py_XINCREF
from libc.math cimport INFINITY, frexp, ldexp
from libc.stdint cimport int32_t, int64_t

from robo_cli._kernel.hashing cimport Key, HashTable, bits_for, find
from robo_cli._kernel.workspace cimport Arena, Workspace, larger, smaller

from collections.abc import Mapping

from robo_cli.errors import RoboError

cdef extern from "Python.h":
    # Declared on a pointer, so that Cython takes no further reference to each token.
    Py_hash_t PyObject_Hash(PyObject *) except -1

# Past this ratio the lightest word would vanish in float32.
cdef double MAX_WEIGHT_RATIO = 1e30


cdef double weight_of(token, weights, double unseen) except -1:
    cdef PyObject *found
    if PyDict_Check(weights):
        found = PyDict_GetItemWithError(weights, token)
        if found == NULL:
            return unseen
        entry = <object>found
    else:
        entry = weights.get(token, unseen)
    cdef double weight = entry
    if not 0 < weight < INFINITY:
        raise RoboError(f"the weight of {token!r} must be finite and above 0, not {entry!r}")
    return weight


cdef inline bint is_same(PyObject *first, PyObject *second) except -1:
    return first == second or PyObject_RichCompareBool(<object>first, <object>second, Py_EQ)


cdef object value_of(token):
    return token.tolist() if hasattr(token, "tolist") else token


@cython.final
@cython.no_gc
@cython.freelist(4)
cdef class Sentences:
    """Token sequences as ids, numbered by first appearance, with a weight for each id."""

    def __init__(self, sentences, weights=None):
        if self.memory is not None:
            raise TypeError("sentences never change")
        self.read([each if type(each) is list else list(each) for each in sentences], weights)

    def __dealloc__(self):
        cdef int64_t at
        for at in range(self.held):
            Py_XDECREF(self.tokens[at])

    @staticmethod
    def from_ids(
        const int32_t[::1] ids not None,
        const int64_t[::1] starts not None,
        const double[::1] weights not None,
    ):
        """Sentence s is `ids[starts[s]:starts[s + 1]]`, and `weights` has one for each id."""
        cdef Sentences self = Sentences.__new__(Sentences)
        cdef int64_t at
        self.memory = Arena.__new__(Arena)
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
        self.scale_weights()
        self.add_up_weights()
        return self

    cdef int read(self, list sentences, weights) except -1:
        """Fill a new object from lists of tokens."""
        cdef list tokens
        cdef int64_t row, word
        self.memory = Arena.__new__(Arena)
        self.count = len(sentences)
        for row in range(self.count):
            tokens = sentences[row]
            # The elements of a tensor are each equal only to themselves, so their values are used.
            if tokens and type(tokens[0]) not in (str, int) and hasattr(tokens[0], "tolist"):
                sentences[row] = [value_of(token) for token in tokens]
            self.size += len(tokens)
        self.allocate(self.size)
        self.hold_tokens(sentences)
        self.number_words()
        if weights is None:
            for word in range(self.distinct):
                self.word_weights[word] = 1
        else:
            self.look_up_weights(weights)
            self.scale_weights()
        return self.add_up_weights()

    cdef int allocate(self, int64_t max_words) except -1:
        if max(self.count, self.size, max_words) >= 1 << 30:
            raise RoboError("more than a billion tokens at once")
        # All arrays share one allocation: several would double the time that one pair takes.
        # Each of their items takes at most 8 bytes.
        cdef int64_t items = 2 * (self.count + max_words) + 3 * self.size + 1
        self.starts = <int64_t *>self.memory.take(items, sizeof(int64_t))
        self.totals = <double *>(self.starts + self.count + 1)
        self.token_weights = self.totals + self.count
        self.word_weights = self.token_weights + self.size
        self.first_tokens = <PyObject **>(self.word_weights + max_words)
        self.tokens = self.first_tokens + max_words
        self.words = <int32_t *>(self.tokens + self.size)
        return 0

    cdef int hold_tokens(self, list sentences) except -1:
        # A token's __hash__ or __eq__ could change the lists, so we take our own references first.
        cdef int64_t s, at
        cdef list tokens
        cdef PyObject **held
        for s in range(self.count):
            tokens, held = sentences[s], self.tokens + self.held
            for at in range(len(tokens)):
                held[at] = PyList_GET_ITEM(tokens, at)
                Py_XINCREF(held[at])
            self.held += len(tokens)
            self.starts[s + 1] = self.held
        return 0

    cdef int number_words(self) except -1:
        # A dict would box each id, and grow several times for one pair.
        # A large table is freed at once, but a small one is not worth an arena of its own.
        cdef Arena scratch = self.memory if self.size < 1000 else Arena.__new__(Arena)
        cdef HashTable table = HashTable(NULL, NULL, bits_for(max(2 * self.size, 512)))
        table.keys = <Key *>scratch.take(self.size + 1, sizeof(Key))
        table.slots = <int32_t *>scratch.take(<size_t>1 << table.bits, sizeof(int32_t))
        cdef PyObject **tokens = self.tokens
        cdef PyObject **first_tokens = self.first_tokens
        cdef int32_t *words = self.words
        cdef int32_t *slot
        cdef int32_t distinct = 0
        cdef int64_t at, size = self.size
        cdef Key key
        # Hashing has a loop of its own, so that the waits for the tokens' memory overlap.
        for at in range(size):
            table.keys[at + 1].front = PyObject_Hash(tokens[at])
        for at in range(size):
            # Different tokens may have one hash. The key's back then tells them apart.
            key = Key(table.keys[at + 1].front, 0)
            slot = find(table, key)
            while slot[0] and not is_same(first_tokens[slot[0] - 1], tokens[at]):
                key.back += 1
                slot = find(table, key)
            if not slot[0]:
                first_tokens[distinct] = tokens[at]
                distinct += 1
                slot[0], table.keys[distinct] = distinct, key
            words[at] = slot[0] - 1
        self.distinct = distinct
        return 0

    cdef int look_up_weights(self, weights) except -1:
        cdef double unseen = 1
        cdef int64_t word
        if PyDict_Check(weights):
            unseen = 1 if PyDict_CheckExact(weights) else getattr(weights, "unseen", 1)
        elif not isinstance(weights, Mapping):
            raise TypeError("weights must be a mapping from token to weight, such as a dict")
        for word in range(self.distinct):
            self.word_weights[word] = weight_of(<object>self.first_tokens[word], weights, unseen)
        return 0

    cdef int scale_weights(self) except -1:
        cdef double lightest = INFINITY, heaviest = 0
        cdef int64_t word
        for word in range(self.distinct):
            lightest = smaller(lightest, self.word_weights[word])
            heaviest = larger(heaviest, self.word_weights[word])
        if heaviest / lightest > MAX_WEIGHT_RATIO:
            raise RoboError(
                f"weights may differ by a factor of {MAX_WEIGHT_RATIO:g} at most, "
                f"but these run from {lightest:g} to {heaviest:g}"
            )
        if heaviest > 1e5 or heaviest < 1e-5:
            frexp(heaviest, &self.exponent)
            for word in range(self.distinct):
                self.word_weights[word] = ldexp(self.word_weights[word], -self.exponent)
        return 0

    cdef int add_up_weights(self) except -1:
        cdef double total
        cdef int64_t s, at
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
        work.reals = <double *>memory.take(cells, sizeof(double))
        work.ints = <int32_t *>memory.take(cells, sizeof(int32_t))
        work.by_word = <int32_t *>memory.take(self.distinct, sizeof(int32_t))
        work.steps = 0
        work.cancelled = cancelled
        return work

    def __len__(self):
        return self.count

    def vocabulary(self):
        """The weight of each distinct token, in the order of their ids."""
        if self.held == 0 < self.distinct:
            raise TypeError("sentences that were made from ids have no tokens")
        return {
            <object>self.first_tokens[word]: ldexp(self.word_weights[word], self.exponent)
            for word in range(self.distinct)
        }
