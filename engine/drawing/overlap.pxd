cimport cython

@cython.final
cdef class _Laid:
    cdef long left, right, top, height, shift

@cython.locals(other=_Laid, shift=long, needed=long, left=long, right=long, top=long, height=long)
cdef long _shift(list row, list laid) except -1
