cimport cython
from ..referee.position cimport Position

cdef dict _FACE_UP, _REVEALED

@cython.locals(pile=list, cards=list, first=Py_ssize_t, depth=Py_ssize_t)
cdef _pile(Position position, showing, bint reveal, Py_ssize_t moved)
@cython.locals(pile=list, most=Py_ssize_t)
cdef Py_ssize_t _out_of_sight(Position position, showing) except -1
cdef _wants(Position position, name)
