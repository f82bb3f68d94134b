cimport cython
from .position cimport Position

@cython.locals(row=list, pile=list, dealt=list, laid=Py_ssize_t, size=Py_ssize_t)
cpdef list lay(Position position, step, list cards)
@cython.locals(row=list, pile=list, kept=Py_ssize_t, at=Py_ssize_t)
cpdef close_up(Position position)
