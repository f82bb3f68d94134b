from ...moves import Move
from ...referee.position import Position
from ..outcome import Finding, Limits, PlayedOut, Reach
from ..weights import Tactics
from .families import Family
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
        family: Family | None,
    ) -> None: ...
    def search(
        self, position: Position, limits: Limits, shortening: bool, with_line: bool = True
    ) -> Finding: ...
    def successors(self, position: Position) -> list[tuple[tuple[Move, ...], Position]]: ...

class BackwardKernel:
    def __init__(self, kernel: Kernel, start: Position, memory: int) -> None: ...
    def search(self, position: Position, limits: Limits) -> Finding: ...

class FairKernel:
    def __init__(
        self,
        kernel: Kernel,
        tables: Tables,
        prunings: Prunings,
        face_down: int,
        top_only: int,
        when_free: int,
        inputs: str,
        move_cost: int,
        network: bytes,
    ) -> None: ...
    def plan(
        self,
        view: Position,
        reach: Reach,
        memory: int,
        proving: bool = False,
        whim: dict[str, int] | None = None,
    ) -> Finding: ...
    def sightings(self, view: Position, world: Position) -> list[tuple[Move, bool, Position]]: ...
    def play_out(
        self,
        view: Position,
        world: Position,
        reach: Reach,
        memory: int,
        whim: dict[str, int] | None = None,
        sampling: bool = False,
    ) -> PlayedOut: ...
