from ..core.effort cimport Effort
from ..core.memory cimport Arena, Buffer
from ..core.position cimport State
from ..tables.codec cimport Codec


cdef spell_out_win(
    Codec codec, start, Effort* effort, Arena* arena, State* root, Buffer* line, deadline
)
