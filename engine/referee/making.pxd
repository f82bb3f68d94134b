cimport cython
from .deal_steps cimport close_up, lay
from .goals cimport is_won
from .legality cimport action_objection, way_objection
from .position cimport Position
from .ways cimport Lookups, ReadyAction, Way

cdef dict _EFFECTS

cpdef make(Position position, move)
@cython.locals(ways=dict, way=Way, giver=list, taker=list)
cdef bint _make_if_legal(Position position, move) except -1
cpdef make_while_legal(Position position, written, list made)
@cython.locals(position=Position)
cpdef bint wins(Position start, moves) except -1
@cython.locals(giver=list, lookups=Lookups)
cpdef make_card_move(Position position, card, source, target, bint with_suits=*)
@cython.locals(foot=Py_ssize_t)
cdef _carry(card, list giver, list taker, bint is_whole)
@cython.locals(lookups=Lookups)
cdef _settle(Position position, source, target, list giver, bint with_suits)
@cython.locals(piles=dict)
cdef _collect(Position position, source, target, bint with_suits)
@cython.locals(lookups=Lookups, ways=dict, way=Way)
cdef _refill(Position position, source, target)
@cython.locals(spare=list)
cdef _fill(Position position, list emptied, tuple refill)
cdef _close_and_fill(Position position, tuple refill)
cdef _turn_up(Position position, name)
cpdef remove_full_suits(Position position)
@cython.locals(piles=dict, suits=dict, pile=list, size=Py_ssize_t)
cdef bint _remove_full_suit(Position position) except -1
@cython.locals(action=ReadyAction)
cpdef make_action(Position position, name, bint with_suits=*)
@cython.locals(stock=list, pile=list, _card=Py_ssize_t)
cpdef _to_pile(Position position, ReadyAction action)
@cython.locals(piles=dict, stock=list, pile=list)
cpdef _sort(Position position, ReadyAction action)
@cython.locals(stock=list, pile=list)
cpdef _row(Position position, ReadyAction action)
@cython.locals(cards=list)
cpdef _deal(Position position, ReadyAction action)
@cython.locals(cards=list, pile=list)
cdef list _pick_up(Position position, ReadyAction action)
@cython.locals(stock=list, waste=list)
cpdef _turn_waste(Position position, ReadyAction action)
