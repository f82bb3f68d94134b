cimport cython
from .position cimport Position
from .ways cimport Lookups

@cython.locals(piles=dict, lookups=Lookups, capacity=Py_ssize_t)
cpdef bint is_won(Position position) except -1
cpdef bint is_over(Position position) except -1
