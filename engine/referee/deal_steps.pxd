cimport cython
from .position cimport Position

@cython.locals(row=list, pile=list, dealt=list)
cpdef list lay(Position position, step, list cards)
