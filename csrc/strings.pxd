from libc.stdint cimport uint8_t, uint16_t, uint32_t

# Python keeps a string as code points of the narrowest of these types that holds them all.
ctypedef fused Unit:
    uint8_t
    uint16_t
    uint32_t


cdef inline str as_text(object value):
    if not isinstance(value, str):
        raise TypeError(f"expected a string, not {type(value).__name__}")
    return <str>value
