from ..moves import Move
from ..referee.position import Position
from ..solver.outcome import Finding
from ..solver.proofs.prunings import Prunings
from ..solver.schedule.endings import Endings
from ..solver.tables import Tables
from ..solver.tables.codec import Codec
from .limits import Evaluation, Noise, PlanLimits, PlayedOut

class FairKernel:
    def __init__(
        self,
        codec: Codec,
        endings: Endings,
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
        limits: PlanLimits,
        memory: int,
        proving: bool = False,
        noise: Noise | None = None,
    ) -> Finding: ...
    def evaluate(
        self, view: Position, world: Position, limits: PlanLimits, memory: int
    ) -> tuple[Evaluation, int]: ...
    def evaluate_move(
        self,
        view: Position,
        world: Position,
        move: Move,
        limits: PlanLimits,
        memory: int,
        most: int,
        seed: int,
    ) -> tuple[list[Evaluation], int]: ...
    def sightings(self, view: Position, world: Position) -> list[tuple[Move, bool, Position]]: ...
    def play_out(
        self,
        view: Position,
        world: Position,
        limits: PlanLimits,
        memory: int,
        noise: Noise | None = None,
        sampling: bool = False,
    ) -> PlayedOut: ...
