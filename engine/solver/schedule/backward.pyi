from ...referee.position import Position
from ..outcome import Finding, Limits
from .kernel import Kernel

class BackwardKernel:
    def __init__(self, kernel: Kernel, start: Position, memory: int) -> None: ...
    def search(self, position: Position, limits: Limits) -> Finding: ...
