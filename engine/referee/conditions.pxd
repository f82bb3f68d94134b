cimport cython
from .position cimport Position
from .ways cimport Check

cdef dict _TESTS

@cython.locals(check=Check)
cpdef first_unmet(list checks, Position position, card, source, target)
@cython.locals(pile=list)
cpdef _keeps_first(rule, Position position, card, source, target)
cpdef _target_holds(rule, Position position, card, source, target)
