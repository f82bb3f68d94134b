cimport cython
from .glyphs cimport card_columns, length

@cython.locals(indexes=list, rows=list)
cpdef list pile_rows(pile, pen, area, bint folded=*)
@cython.locals(depth=Py_ssize_t)
cpdef list indexes_of(pile, pen)
@cython.locals(covered=list, rows=list)
cdef list _fan(indexes, pen, size, columns)
@cython.locals(covered=list, blocks=list, used=Py_ssize_t)
cpdef tuple last_of_fan(indexes, pen, size, Py_ssize_t columns, top_size)
@cython.locals(used=Py_ssize_t, corner=Py_ssize_t, count=Py_ssize_t)
cpdef Py_ssize_t sharing_a_line(indexes, size, Py_ssize_t columns) except -1
@cython.locals(rows=list, at=Py_ssize_t)
cdef list _beside(blocks)
cpdef label(pile, pen, area, over)
