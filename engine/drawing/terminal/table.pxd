cimport cython
from .glyphs cimport card_columns, text_of

@cython.final
cdef class Strip:
    cdef readonly Py_ssize_t left, right
    cdef readonly tuple row
    cdef readonly str text
    cdef readonly object pile

@cython.final
cdef class Block:
    cdef readonly list strips
    cdef readonly object extent
    cdef readonly bint overlaps

@cython.locals(strip=Strip)
cpdef Strip strip_at(Py_ssize_t left, tuple row, pile)
@cython.locals(strips=list, left=Py_ssize_t, strip=Strip)
cdef list _strips(grid, place, list rows)
cdef bint _grows_left(place) except -1
@cython.locals(columns=Py_ssize_t, strip=Strip)
cdef Py_ssize_t _widest(list strips) except -1
@cython.locals(start=Py_ssize_t, end=Py_ssize_t, at=Py_ssize_t, top=Py_ssize_t, block=Block)
cpdef lines_taken(list blocks, list tops)
@cython.locals(lines=list, at=Py_ssize_t, number=Py_ssize_t, block=Block, strip=Strip)
cpdef list painted(list blocks, list tops)
@cython.locals(at=Py_ssize_t, other=Strip)
cdef _insert(list line, Strip strip)
@cython.locals(at=Py_ssize_t, strip=Strip)
cdef _clear(list line, Py_ssize_t left, Py_ssize_t right)
@cython.locals(pieces=list, at=Py_ssize_t)
cpdef Strip between(Strip strip, Py_ssize_t left, Py_ssize_t right)
@cython.locals(pieces=list, used=Py_ssize_t, strip=Strip)
cpdef list line_of(list strips)
@cython.locals(texts=list, used=Py_ssize_t, strip=Strip)
cpdef str plain_line_of(list strips)
@cython.locals(spans=list)
cpdef list trimmed(line)
