cimport cython
from ..referee.making cimport make_card_move
from ..referee.position cimport Position

@cython.locals(showed=bint, is_draw=bint, is_one_pile=bint, sizes=dict, pile=list, place=Py_ssize_t)
cpdef bint make_seen(Position view, Position world, move) except -1
@cython.locals(showed=bint, pile=list)
cdef bint _make_card_move(Position view, Position world, move) except -1
