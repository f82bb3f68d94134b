cimport cython
from ..referee.legality cimport all_card_moves, objection
from ..referee.making cimport make
from ..referee.position cimport Position
from ..referee.ways cimport Lookups, ReadyPile, Way

@cython.final
cdef class _Shift:
    cdef readonly object move, beneath
    cdef readonly bint from_tableau, to_tableau, to_space, lies_on_hidden

@cython.locals(then=Position)
cpdef choose(Position position, set seen)
@cython.locals(lookups=Lookups, target=ReadyPile)
cdef bint _goes_home(Position position, move) except -1
cdef bint _is_final(Position position, move) except -1
@cython.locals(lookups=Lookups, sources=list, kind=ReadyPile)
cdef list _sources(Position position)
cdef set _wanted(Position position)
@cython.locals(ways=dict)
cdef list _ready(Position position, list sources, set wanted)
cdef list _finals(Position position, list sources)
cdef list _actions(Position position)
@cython.locals(groups=list, group=list, shift=_Shift)
cdef list _shifts(Position position, list sources)
@cython.locals(
    pile=list, giver=ReadyPile, taker=ReadyPile, shift=_Shift, depth=Py_ssize_t, hidden=Py_ssize_t
)
cdef _Shift _shift_of(Position position, move)
cdef bint _is_idle(_Shift shift) except -1
cdef bint _frees_a_card(_Shift shift, set wanted) except -1
@cython.locals(lookups=Lookups, way=Way)
cdef bint _tidies(Position position, _Shift shift) except -1
@cython.locals(depths=dict, shift=_Shift)
cdef list _digging(Position position, list shifts, set wanted)
@cython.locals(pile=list, depth=Py_ssize_t)
cdef Py_ssize_t _depth(Position position, source, set wanted) except -1
