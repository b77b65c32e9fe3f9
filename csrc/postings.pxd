from robo_cli._kernel.aligner cimport Aligner
from robo_cli._kernel.bags cimport Lists
from robo_cli._kernel.scorer cimport Tile
from robo_cli._kernel.sentences cimport Sentences
from robo_cli._kernel.workspace cimport Arena, Workspace


cdef Lists list_places(Sentences sentences, Arena memory) except *
cdef bint cover_by_index(Aligner aligner, Lists places, const Tile *tile, Workspace *work) except -1
