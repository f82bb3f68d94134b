# Cards and piles' names stay `object` in all these C types, as `str` would refuse a subclass of it.

cimport cython

@cython.final
cdef class Check:
    cdef readonly object condition, test
    cdef readonly tuple piles
    cdef readonly bint wants_empty, wants_cards

@cython.final
cdef class ReadyAction:
    cdef readonly object effect, pile
    cdef readonly tuple steps, piles
    cdef readonly str aside, starters
    cdef readonly list checks
    cdef readonly Py_ssize_t cards
    cdef readonly bint is_draw, is_redeal, only_when_stuck, ends_game, top_first, shuffles

@cython.final
cdef class ReadyPile:
    cdef readonly object name, facing, build, left, suits
    cdef readonly dict takes
    cdef readonly tuple covered_by
    cdef readonly Py_ssize_t capacity
    cdef readonly bint is_tableau, is_foundation, shows_all, from_base

@cython.final
cdef class Way:
    cdef readonly object route, target, first, suits
    cdef readonly tuple conditions, refill
    cdef readonly list checks
    cdef readonly frozenset starters
    cdef readonly dict followers, moves
    cdef readonly Py_ssize_t place, capacity
    cdef readonly bint may_be_over, takes_runs, needs_room, spaces_double, keeps_first, whole_pile

@cython.final
cdef class Intake:
    cdef readonly object left, starters
    cdef readonly dict followers
    cdef readonly Py_ssize_t capacity

@cython.final
cdef class Outlet:
    cdef readonly object name
    cdef readonly tuple covered_by
    cdef readonly dict by_suit
    cdef readonly Py_ssize_t place
    cdef readonly bint gives_runs

@cython.final
cdef class Lookups:
    cdef readonly dict kinds, piles, ways, run_builds, run_builds_by_base, actions, to_fill, outlets
    cdef readonly list foundations, tableau, cells, to_empty, intakes
    cdef readonly bint has_refills, is_built, is_automatic, needs_ending, empties_stock
    cdef readonly bint closes_up, moves_piles, with_cover
