cimport cython
from ..referee.making cimport make, make_card_move
from ..referee.position cimport Position

@cython.locals(showed=bint, is_draw=bint, is_one_pile=bint, sizes=dict, pile=list)
cpdef bint make_seen(Position view, Position world, move) except -1
@cython.locals(showed=bint, pile=list)
cdef bint _make_card_move(Position view, Position world, move) except -1
@cython.locals(showed=bint, sizes=dict, pile=list)
cdef bint _draw_to_pile(Position view, Position world) except -1
@cython.locals(showed=bint, pile=list, place=Py_ssize_t)
cdef bint _show_from(Position view, Position world, name, Py_ssize_t size) except -1
