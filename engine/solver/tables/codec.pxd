from ..core.bits cimport u8
from ..core.memory cimport Buffer
from ..core.position cimport State
from ..core.rules cimport Rules


cdef class Codec:
    cdef Rules exact  # These are the rules with no pruning.
    cdef Rules alike  # with like piles interchangeable, and no other pruning
    cdef tuple names  # of the piles
    cdef dict codes  # This has each card's code, by the base rank if the tables depend on that.
    cdef dict cards  # This has each code's card, in the same way.
    # This caches the moves made for Python, by the base rank and then by their steps.
    cdef dict moves
    # This has the bytes of `State.orders` for each game's `Shuffles`, as long as that lives.
    cdef object orders

    cdef str base_of(self, position)
    cdef bytes orders_of(self, position)
    cdef void read_position(self, u8* root, position) except *
    cdef tuple moves_of(self, const Buffer* steps, start)
    cdef position_of(self, const State* state, start)


cdef void read_rules(Rules* rules, tables, prunings) except *
