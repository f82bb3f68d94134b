cimport cython

cpdef str text_of(line)
@cython.locals(columns=Py_ssize_t)
cpdef Py_ssize_t length(tuple row) except -1
cpdef Py_ssize_t card_columns(size) except -1
