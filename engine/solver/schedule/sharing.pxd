from ..core.effort cimport Result
from .run cimport Run


cdef Result share_work(Run* run, tactics, tuple variations, int threads, deadline) except *
