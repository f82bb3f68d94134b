cimport cython

@cython.locals(cards=list, dealt=list, place=Py_ssize_t)
cdef list _shuffled(list pack, deal)
