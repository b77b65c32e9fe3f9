from robo_cli._kernel.aligner cimport Aligner
from robo_cli._kernel.bags cimport Csr
from robo_cli._kernel.scorer cimport Tile
from robo_cli._kernel.sentences cimport Sentences
from robo_cli._kernel.workspace cimport Arena, Workspace


cdef Csr index_positions(Sentences sentences, Arena memory) except *
cdef bint fill_by_index(Aligner aligner, Csr places, const Tile *tile, Workspace *work) except -1
