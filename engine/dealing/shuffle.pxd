cimport cython

cdef Py_ssize_t _KEY_BYTES

@cython.locals(slots=list, card=Py_ssize_t, moving=Py_ssize_t, slot=Py_ssize_t)
cpdef list sorted_by_keys(pack, bytes keys)
@cython.locals(at=Py_ssize_t, byte=cython.uchar, other_byte=cython.uchar)
cdef bint _comes_before(bytes keys, Py_ssize_t card, Py_ssize_t other) except -1
