# C types for the modules that engine/extension.py lists. It states no rule.
# Cards and piles' names stay `object`, since `str` would refuse a caller's subclass of it.

cimport cython

ctypedef unsigned long long Bits

# ways

@cython.final
cdef class Check:
    cdef readonly object condition, test
    cdef readonly tuple piles
    cdef readonly bint wants_empty, wants_cards

@cython.final
cdef class ReadyAction:
    cdef readonly object effect, pile, step
    cdef readonly str aside, starters
    cdef readonly list checks
    cdef readonly Py_ssize_t cards
    cdef readonly bint is_draw, is_redeal, only_when_stuck, ends_game, top_first

@cython.final
cdef class Way:
    cdef readonly object route, target, followers, first, suits, refill
    cdef readonly tuple conditions
    cdef readonly list checks
    cdef readonly frozenset starters
    cdef readonly dict moves
    cdef readonly Py_ssize_t place, capacity
    cdef readonly bint may_be_over, takes_runs, needs_room, spaces_double

@cython.final
cdef class Intake:
    cdef readonly object name, starters
    cdef readonly dict followers
    cdef readonly Py_ssize_t capacity

@cython.final
cdef class Outlet:
    cdef readonly object name
    cdef readonly tuple covered_by
    cdef readonly dict by_suit
    cdef readonly bint gives_runs

@cython.final
cdef class Lookups:
    cdef readonly dict kinds, ways, run_builds, run_builds_by_base, actions, homes, outlets
    cdef readonly list tableau, cells, intakes
    cdef readonly bint collects_cards, has_refills, aims_home

# position

@cython.final
cdef class Position:
    cdef public object variant, redeals_left
    cdef public dict piles, unturned
    cdef public bint ended, is_hopeful
    cdef Lookups _lookups

    cpdef Lookups lookups(self)
    @cython.locals(twin=Position)
    cdef Position _twin(self)
    @cython.locals(twin=Position, pile=list)
    cpdef Position copy(self)
    cpdef list row(self, names)
    @cython.locals(pile=list, depth=Py_ssize_t)
    cpdef Py_ssize_t depth_of(self, card, name) except -1
    cpdef first_ranks(self, name)
    cpdef base_rank(self)
    @cython.locals(lookups=Lookups)
    cpdef dict run_build(self, name)

# goals

@cython.locals(piles=dict, lookups=Lookups, capacity=Py_ssize_t)
cpdef bint is_won(Position position) except -1
cpdef bint is_over(Position position) except -1

# conditions

cdef dict _TESTS

@cython.locals(check=Check)
cdef first_unmet(list checks, Position position, card, source, target)
@cython.locals(pile=list)
cpdef _keeps_first(rule, Position position, card, source, target)
cpdef _target_holds(rule, Position position, card, source, target)

# legality

cdef object _MISFIT, _NOT_FREE, _LONG_RUN

cpdef objection(Position position, move)
cpdef is_legal(Position position, move)
@cython.locals(ways=dict, way=Way)
cpdef card_objection(Position position, card, source, target)
cpdef way_objection(Position position, Way way, card, source, list giver, list taker)
@cython.locals(top=Py_ssize_t, foot=Py_ssize_t, floor=Py_ssize_t, depth=Py_ssize_t, size=Py_ssize_t)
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
@cython.locals(lookups=Lookups, wanted=list, intake=Intake, pile=list, anywhere=Bits, bits=Bits)
cdef list _wanted(Position position)
@cython.locals(piles=dict, giver=list, ways=list, way=Way, anywhere=Bits, bit=Bits, bits=Bits)
cdef _add_moves(Position position, Outlet outlet, list wanted, list moves)
@cython.locals(lookups=Lookups, moves=list, wanted=list)
cpdef list legal_moves(Position position)

# deal_steps

@cython.locals(row=list, pile=list, dealt=list)
cpdef list lay(Position position, step, list cards)

# making

cdef dict _EFFECTS

cpdef make(Position position, move)
@cython.locals(ways=dict, way=Way, giver=list, taker=list)
cdef bint _make_if_legal(Position position, move) except -1
cpdef make_while_legal(Position position, written, list made)
@cython.locals(position=Position)
cpdef bint wins(Position start, moves) except -1
@cython.locals(giver=list)
cpdef make_card_move(Position position, card, source, target, bint with_suits=*)
@cython.locals(foot=Py_ssize_t)
cdef _carry(card, list giver, list taker)
@cython.locals(lookups=Lookups)
cdef _settle(Position position, source, target, list giver, bint with_suits)
@cython.locals(piles=dict)
cdef _collect(Position position, source, target, bint with_suits)
@cython.locals(piles=dict, ways=dict, way=Way, spare=list, emptied=list)
cdef _refill(Position position, source, target)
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
@cython.locals(stock=list, cards=list, pile=list)
cpdef _deal(Position position, ReadyAction action)
@cython.locals(stock=list, waste=list)
cpdef _turn_waste(Position position, ReadyAction action)
