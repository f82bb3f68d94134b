from ...referee.position import Position
from ..best_play.attempt import Attempt, Task
from ..outcome import Limits
from ..searches.layers import LayerSearcher
from .kernel import Kernel

class BestPlayKernel:
    def __init__(self, kernel: Kernel, searcher: LayerSearcher) -> None: ...
    def search(self, position: Position, task: Task, limits: Limits) -> Attempt: ...
