# The kernel's one hash table. It finds a key of 16 bytes in an array of keys, by open addressing.
# Its user owns the memory, and keeps at least one slot empty.

from libc.stdint cimport int32_t, int64_t, uint64_t


cdef struct Key:
    uint64_t front
    uint64_t back


cdef struct HashTable:
    Key *keys  # These are numbered from 1.
    int32_t *slots  # There are 2 ** bits. Each holds the number of a key, or 0 if it is empty.
    int bits


cdef inline int bits_for(int64_t slots) noexcept nogil:
    """The `bits` of a table that has at least this many slots."""
    cdef int bits = 3
    while <int64_t>1 << bits < slots:
        bits += 1
    return bits


cdef inline int32_t *find(HashTable table, Key key) noexcept nogil:
    """The slot that holds the key's number, or else the empty one where it belongs."""
    cdef uint64_t golden_ratio = 0x9E3779B97F4A7C15ULL
    cdef uint64_t at = (key.front + key.back * golden_ratio) * golden_ratio >> (64 - table.bits)
    cdef const Key *held
    while table.slots[at]:
        held = table.keys + table.slots[at]
        if held.front == key.front and held.back == key.back:
            break
        at = (at + 1) & ((<uint64_t>1 << table.bits) - 1)
    return table.slots + at
