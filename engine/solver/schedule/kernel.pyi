from collections.abc import Callable

from ...referee.position import Position
from ..outcome import Finding, Limits
from ..tables.codec import Codec
from ..weights import Tactics

class Kernel:
    codec: Codec
    def __init__(
        self,
        codec: Codec,
        searchers: tuple[object, ...],
        tactics: Tactics,
        family_goes_first: bool,
        variations: Callable[[], tuple[object, ...]],
    ) -> None: ...
    def search(
        self, position: Position, limits: Limits, shortening: bool, with_line: bool = True
    ) -> Finding: ...
