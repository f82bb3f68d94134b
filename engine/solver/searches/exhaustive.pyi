from ..proofs.prunings import Prunings
from ..tables import Tables

class ExhaustiveSearcher:
    def __init__(self, tables: Tables, prunings: Prunings) -> None: ...
