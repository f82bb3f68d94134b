"""Freecell Solver's solutions, and the standard notation of FreeCell moves."""

from __future__ import annotations

import re
from collections.abc import Sequence
from typing import NamedTuple

from ..engine.errors import IllegalMoveError
from ..engine.language import _, clip, ngettext, quote
from ..engine.moves import Move
from ..engine.piles import CELLS, FOUNDATION, TABLEAU
from ..engine.position import Position
from ..engine.referee import is_won, legal_moves, make
from ..engine.shorthand import Shorthand, resolve
from .faults import Kind, NotationError, RecordError
from .fc_board import Line, read_board
from .notation import read_pile

_CELL_LETTERS = "abcdefgk"  # h is home, so the eighth cell skips on
_MOVES_A_LINE = 10
_OPENING = "-=-=-=-="
_GAVE_UP = "I could not solve this game"
_CHATTER = re.compile(
    r"={5,}$|This game is solve?able|Total number of states|This scan generated"
    r"|Reading the board from|Please refer to the doc|https?://|To cancel this message"
)
_SENTENCE = re.compile(
    r"Move (?:a|([0-9]{1,2})) cards? from (stack|freecell) ([0-9]{1,2}) "
    r"to (?:(stack|freecell) ([0-9]{1,2})|the foundations)$"
)
_STANDARD = re.compile(f"([1-8{_CELL_LETTERS}])([1-8h{_CELL_LETTERS}])(?:v([0-9a-f]{{1,2}}))?$")
_ROW_OF = {"stack": TABLEAU, "freecell": CELLS}


class Step(NamedTuple):
    """One of the solver's moves."""

    source: str
    target: str  # a pile, or the foundations' letter
    cards: int | None  # None where standard notation does not say
    line: int
    column: int
    text: str

    def fault(self, kind: Kind, reason: str, number: int) -> RecordError:
        return RecordError(kind, reason, self.line, self.column, number, clip(self.text, 60))


class Output(NamedTuple):
    boards: list[tuple[int, list[Line]]]  # each after so many steps
    steps: list[Step]
    gave_up: bool


def read_output(text: str) -> Output:
    """What `fc-solve` printed, or a board file."""
    boards: list[tuple[int, list[Line]]] = []
    steps: list[Step] = []
    gave_up = in_board = False
    solutions = 0
    for line in (Line(*each) for each in enumerate(text.split("\n"), 1)):
        words = line.text.strip()
        if not words or words[0] == "#":
            continue
        solutions += words.startswith((_OPENING, _GAVE_UP))
        if solutions > 1:
            raise line.fault(_("a second solution begins here; convert one at a time"))
        gave_up |= words.startswith(_GAVE_UP)
        if words.startswith((_OPENING, _GAVE_UP)) or _CHATTER.match(words):
            in_board = False
        elif (solutions or not in_board) and (found := _steps(line, bool(solutions))):
            steps += found
            in_board = False
        elif words.startswith("--") or re.match("(?!Found).* H-. C-. D-. S-", line.text):
            raise line.fault(_("these boards are for the eye only; run fc-solve with -p -t -sam"))
        else:
            if not in_board:
                boards.append((len(steps), []))
            boards[-1][1].append(line)
            in_board = True
    return Output(boards, steps, gave_up)


def _steps(line: Line, in_solution: bool) -> list[Step]:
    words = line.text.strip()
    if match := _SENTENCE.match(words):
        cards, source, source_at, target, target_at = match.groups()
        source = f"{_ROW_OF[source]}{int(source_at) + 1}"
        target = f"{_ROW_OF[target]}{int(target_at) + 1}" if target else FOUNDATION
        return [Step(source, target, int(cards or 1), line.number, 1, words)]
    found = [word for word in re.finditer(r"\S+", line.text) if word[0] != "Move:"]
    matches = [_STANDARD.match(word[0]) for word in found]
    if words.startswith("Move") and not all(matches):
        raise line.fault(_("{text} is not one of fc-solve's moves").format(text=quote(words)))
    if in_solution and any(matches) and not all(matches):
        word = found[matches.index(None)]
        reason = _("{text} is not one of fc-solve's moves").format(text=quote(word[0]))
        raise line.fault(reason, word.start() + 1)
    if not all(matches) or (not in_solution and _could_be_column(line)):
        return []
    return [
        Step(
            _pile(match[1]),
            _pile(match[2]),
            int(match[3], 16) if match[3] else None,
            line.number,
            word.start() + 1,
            word[0],
        )
        for word, match in zip(found, matches, strict=True)
        if match
    ]


def _could_be_column(line: Line) -> bool:
    """In lower case, `2c 5h` is two moves or two cards."""
    return all(re.fullmatch("[2-8a][cdh]", word) for word in line.text.split())


def _pile(letter: str) -> str:
    if letter in _CELL_LETTERS:
        return f"{CELLS}{_CELL_LETTERS.index(letter) + 1}"
    return FOUNDATION if letter == "h" else TABLEAU + letter


def follow(start: Position, output: Output) -> list[Move]:
    """The solver's moves as ours, each ruled on, and checked against any board that it printed."""
    position = start.copy()
    boards = {after: (lines[0], read_board(start.variant, lines)) for after, lines in output.boards}
    counts_given = any(step.cards for step in output.steps)
    doubt: RecordError | None = None
    moves: list[Move] = []
    _check_board(position, boards.get(0))
    for number, step in enumerate(output.steps, 1):
        board = boards.get(number)
        if board and step.cards is None and step.target in position.piles:
            moved = len(board[1].piles[step.target]) - len(position.piles[step.target])
            step = step._replace(cards=max(moved, 1))
        try:
            move = _move(position, step)
        except NotationError as error:
            raise step.fault("syntax", str(error), number) from None
        except IllegalMoveError as error:
            raise doubt or step.fault("illegal", str(error), number) from None
        if not (doubt or counts_given or board) and _has_rival(position, move):
            reason = _(
                "standard notation does not say how many cards go to an empty column; "
                "run fc-solve with -snx in place of -sn"
            )
            doubt = step.fault("ambiguous", reason, number)
        make(position, move)
        moves.append(move)
        _check_board(position, board)
    # With no count, one card is what -snx means; a win shows that this reading was right.
    if doubt and not is_won(position):
        raise doubt
    return moves


def _check_board(position: Position, board: tuple[Line, Position] | None) -> None:
    if board and board[1].piles != position.piles:
        raise board[0].fault(_("this board is not the one that the deal and the moves lead to"))


def _move(position: Position, step: Step) -> Move:
    variant = position.variant
    giver = position.piles[read_pile(variant, step.source)]
    if step.cards is not None and giver and not 0 < step.cards <= len(giver):
        reason = ngettext("{pile} has {count} card", "{pile} has {count} cards", len(giver))
        raise IllegalMoveError(reason.format(pile=step.source, count=len(giver)))
    card = giver[-step.cards] if step.cards and giver else ""
    targets = variant.rows.get(step.target) or (read_pile(variant, step.target),)
    return resolve(position, Shorthand(card, step.source, targets))


def _has_rival(position: Position, move: Move) -> bool:
    """Whether another run could go between the same two piles."""
    return any(other[1:] == move[1:] and other != move for other in legal_moves(position))


def standard_notation(start: Position, moves: Sequence[Move]) -> str:
    """With the count that `-snx` adds to a run that goes to an empty column."""
    position = start.copy()
    words = []
    for move in moves:
        into_space = not position.piles[move.target]
        make(position, move)
        cards = len(position.piles[move.target])
        count = f"v{cards:x}" if into_space and cards > 1 else ""
        words.append(_letter(move.source) + _letter(move.target) + count)
    starts = range(0, len(words), _MOVES_A_LINE)
    return "".join(" ".join(words[at : at + _MOVES_A_LINE]) + "\n" for at in starts)


def _letter(pile: str) -> str:
    if pile[0] == CELLS:
        return _CELL_LETTERS[int(pile[1:]) - 1]
    return "h" if pile[0] == FOUNDATION else pile[1:]
