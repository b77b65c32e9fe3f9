from robo_cli._kernel.aligner cimport Aligner
from robo_cli._kernel.scorer cimport Tile
from robo_cli._kernel.workspace cimport Workspace


cdef bint cover_by_index(Aligner aligner, const Tile *tile, Workspace *work) except -1
