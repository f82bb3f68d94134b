cimport cython
from .conditions cimport first_unmet
from .goals cimport is_over, is_won
from .position cimport Position
from .ways cimport Intake, Lookups, Outlet, ReadyAction, Way

ctypedef unsigned long long Bits

cdef object _MISFIT, _NOT_FREE, _LONG_RUN
cdef dict _CARD_BITS

cpdef objection(Position position, move)
cpdef is_legal(Position position, move)
@cython.locals(ways=dict, way=Way)
cpdef card_objection(Position position, card, source, target)
cpdef way_objection(Position position, Way way, card, source, list giver, list taker)
@cython.locals(
    top=Py_ssize_t, foot=Py_ssize_t, floor=Py_ssize_t, depth=Py_ssize_t, size=Py_ssize_t, follows=dict
)
cdef _run_objection(Position position, Way way, card, source, list giver, Py_ssize_t held)
@cython.locals(lookups=Lookups)
cpdef tuple free_space(Position position, target)
@cython.locals(count=Py_ssize_t)
cdef Py_ssize_t _count_empty(Position position, list names) except -1
cpdef longest_run(Position position, Way way, target)
@cython.locals(lookups=Lookups, action=ReadyAction)
cpdef action_objection(Position position, name, bint as_if_stuck=*)
@cython.locals(lookups=Lookups)
cpdef list free_cards(Position position, source)
@cython.locals(cards=list, follows=dict, floor=Py_ssize_t, depth=Py_ssize_t)
cdef list _free_cards(Position position, source, list pile, tuple covered_by, bint gives_runs)
@cython.locals(
    lookups=Lookups, wanted=list, place=Py_ssize_t, intake=Intake, pile=list, anywhere=Bits, bits=Bits
)
cdef list _wanted(Position position, list piles)
@cython.locals(giver=list, ways=list, way=Way, leads_run=bint, anywhere=Bits, bit=Bits, bits=Bits)
cdef _add_moves(Position position, list piles, Outlet outlet, list wanted, list moves)
@cython.locals(piles=list, moves=list, wanted=list, outlets=dict)
cpdef list all_card_moves(Position position, sources)
@cython.locals(lookups=Lookups, moves=list)
cpdef list legal_moves(Position position)
