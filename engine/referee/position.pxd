cimport cython
from .ways cimport Lookups, ReadyPile

@cython.final
cdef class Position:
    cdef public object variant, redeals_left, shuffles
    cdef public dict piles, unturned
    cdef public bint ended, is_hopeful
    cdef Lookups _lookups

    cpdef Lookups lookups(self)
    @cython.locals(twin=Position)
    cdef Position _twin(self)
    @cython.locals(twin=Position, pile=list)
    cpdef Position copy(self)
    cpdef shuffle_key(self)
    cpdef key(self)
    cpdef list row(self, names)
    @cython.locals(kind=ReadyPile)
    cpdef Py_ssize_t hidden(self, name) except -1
    @cython.locals(kind=ReadyPile)
    cpdef bint is_covered(self, name) except -1
    @cython.locals(count=Py_ssize_t)
    cpdef Py_ssize_t cards_home(self) except -1
    @cython.locals(pile=list, depth=Py_ssize_t)
    cpdef Py_ssize_t depth_of(self, card, name) except -1
    cpdef first_ranks(self, name)
    cpdef base_rank(self)
    @cython.locals(lookups=Lookups)
    cpdef dict run_build(self, name)
    @cython.locals(kind=ReadyPile, pile=list)
    cpdef next_for(self, name)
