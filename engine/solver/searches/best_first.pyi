from ..proofs.prunings import Prunings
from ..tables import Tables
from ..weights import Tactics

class BestFirstSearcher:
    def __init__(
        self, tables: Tables, prunings: Prunings, tactics: Tactics, skips: bool = True
    ) -> None: ...
