from ..proofs.best_play.moves_left import Bound
from ..proofs.prunings import Prunings
from ..tables import Tables
from ..weights import Tactics

class LayerSearcher:
    def __init__(
        self, tables: Tables, prunings: Prunings, tactics: Tactics, bound: Bound | None
    ) -> None: ...
