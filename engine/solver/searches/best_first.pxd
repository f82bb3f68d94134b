from ..core.rules cimport Rules
from .evaluate cimport Tactics
from .searcher cimport Searcher


cdef class BestFirstSearcher(Searcher):
    cdef Rules rules
    cdef Tactics tactics
