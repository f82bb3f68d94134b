"""Why a move is good, or worse than another. A reason is made from a view, so it cannot peek."""

from .sentences import how_it_ends, kind_of_fault, reason_for, why_worse

__all__ = ["how_it_ends", "kind_of_fault", "reason_for", "why_worse"]
