cimport cython
from cpython.object cimport PyObject
from libc.stdint cimport int32_t, int64_t

from robo_cli._kernel.workspace cimport Arena, Workspace


cdef struct Sentence:
    # The words of one sentence.
    const int32_t *ids
    const double *weights
    int64_t length
    double total


@cython.final
cdef class Sentences:
    cdef Arena memory
    cdef PyObject **tokens  # along `words`, with a reference to each of the first `held`
    cdef int64_t held
    cdef PyObject **first_tokens  # by word: its first token
    cdef int32_t *words  # Sentence s is words[starts[s]:starts[s + 1]].
    cdef int64_t *starts
    cdef double *word_weights  # by word
    cdef double *token_weights  # along `words`
    cdef double *totals  # by sentence
    cdef int64_t count, size, longest, distinct  # sentences, tokens, tokens of one, and words
    cdef int exponent  # Weights are stored over 2 ** exponent, so that no sum overflows.

    cdef int read(self, list sentences, weights) except -1
    cdef int allocate(self, int64_t max_words) except -1
    cdef int hold_tokens(self, list sentences) except -1
    cdef int number_words(self) except -1
    cdef int look_up_weights(self, weights) except -1
    cdef int scale_weights(self) except -1
    cdef int add_up_weights(self) except -1
    cdef Workspace workspace(self, Arena memory, bint *cancelled) except *

    cdef inline int64_t length(self, int64_t s) noexcept nogil:
        return self.starts[s + 1] - self.starts[s]

    cdef inline Sentence at(self, int64_t s) noexcept nogil:
        cdef Sentence sentence
        sentence.ids = self.words + self.starts[s]
        sentence.weights = self.token_weights + self.starts[s]
        sentence.length = self.length(s)
        sentence.total = self.totals[s]
        return sentence
