from ...moves import Move
from ...referee.position import Position
from ..outcome import Finding, Limits
from ..weights import Tactics
from .prunings import Prunings
from .tables import Tables

class Kernel:
    def __init__(
        self,
        tables: Tables,
        exact: Prunings,
        alike: Prunings,
        proving: Prunings,
        finding: Prunings,
        hasty: Prunings,
        tactics: Tactics,
    ) -> None: ...
    def search(self, position: Position, limits: Limits, shortening: bool) -> Finding: ...
    def successors(self, position: Position) -> list[tuple[tuple[Move, ...], Position]]: ...
