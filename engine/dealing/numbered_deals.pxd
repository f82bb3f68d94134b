cimport cython

@cython.locals(cards=list, dealt=list, place=Py_ssize_t)
cpdef list numbered_pack(deal)
