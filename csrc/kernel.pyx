# cython: language_level=3, boundscheck=False, wraparound=False, cdivision=True
# cython: initializedcheck=False, auto_pickle=False
"""The kernel: sentences and weights in, similarities out.

`Sentences` numbers the tokens once. A `Scorer` then compares sentences by their index, without the
GIL, so Python threads can share the tiles of a matrix. Single pairs are computed in float64.
Matrices of alignments go through the float32 vector loop of lanes_loop.h. A pair's score never
depends on its tile, its thread or the vector width.
"""

cimport cython
from cpython.exc cimport PyErr_CheckSignals
from libc.math cimport INFINITY, frexp, ldexp, sqrt
from libc.stdint cimport int32_t, int64_t, uint64_t, uintptr_t
from libc.stdlib cimport calloc, free
from libc.string cimport memcpy

include "workspace.pxi"
include "sentences.pxi"
include "scorer.pxi"
include "blocks.pxi"
include "edits.pxi"
include "local.pxi"
include "jaro.pxi"
include "bags.pxi"
include "overlap.pxi"
include "walk.pxi"
