"""Freecell Solver's solutions, and the standard notation of FreeCell moves."""

from __future__ import annotations

import re
from collections.abc import Sequence
from typing import NamedTuple

from ....engine.errors import IllegalMoveError
from ....engine.moves import Move
from ....engine.referee import is_won, legal_moves, make
from ....engine.referee.position import Position
from ....engine.referee.short_forms import Shorthand, matching_moves, resolve
from ....engine.referee.variant import Variant
from ....engine.translation import _, clip, ngettext, quote
from ...errors import Kind, NotationError, RecordError
from ...notation.moves import read_pile
from .board import Layout, cells_noted, cells_shown, is_marked, read_layout
from .games import CELLS, FOUNDATION, MOST_CELLS, TABLEAU, own_names
from .lines import Line, card_of, pasted_lines
from .rows import COLUMNS
from .supermoves import card_by_card

_CELL_LETTERS = "abcdefgk"  # h is home, so the eighth cell skips on
_MOVES_A_LINE = 10
_OPENING = "-=-=-=-="
_GAVE_UP = "i could not solve this game"
_RAN_OUT = "iterations count exceeded"
_CHATTER = re.compile(
    r"={5,}$|this game is solve?able|total number of states|this scan generated"
    r"|reading the board from|please refer to the doc|https?://|to cancel this message"
)
_SENTENCE = re.compile(
    r"move (?:a|([0-9]{1,2})) cards? from (stack|freecell) ([0-9]{1,2}) "
    r"to (?:(stack|freecell) ([0-9]{1,2})|the foundations)\.?$"
)
_STANDARD = rf"(N|[{_CELL_LETTERS}])(N|[h{_CELL_LETTERS}])(?:v([0-9a-f][0-9a-f]?))?\.?$"
_FOR_THE_EYE = re.compile(r"--[- ]*$|.*\bh-\w+ c-\w+ d-\w+ s-")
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
    boards: list[tuple[int, Layout]]  # each after so many steps
    steps: list[Step]
    gave_up: bool
    ran_out: bool  # The solver ran out of iterations, which -sel tells apart from giving up.
    cells_noted: int | None

    def cells(self, usual: int) -> int:
        """Return how many cells the game has as far as the text shows, or else `usual`."""
        layouts = [layout for _after, layout in self.boards]
        piles = {pile for step in self.steps for pile in (step.source, step.target)}
        in_moves = [int(pile[1:]) for pile in piles if pile[0] == CELLS]
        used = max([0, *in_moves, *map(Layout.cells_used, layouts)])
        shown = cells_shown(layouts) if self.steps else None
        if shown is None and layouts:
            shown = layouts[0].cells_listed() or self.cells_noted
        if shown is not None and used <= shown <= MOST_CELLS:
            return shown
        return min(max(used, usual), MOST_CELLS)


def read_output(text: str, columns: int = COLUMNS) -> Output:
    """Read what `fc-solve` printed, or a board file."""
    standard = re.compile(_STANDARD.replace("N", "|".join(map(str, range(columns, 0, -1)))))
    boards: list[tuple[int, list[Line]]] = []
    steps: list[Step] = []
    held: list[Line] = []  # blank, or either cards or moves: the next line will tell
    ending = ""
    in_board = in_solution = False

    def leave_board() -> None:
        nonlocal in_board
        steps.extend(step for line in held for step in _steps(line, in_solution, standard))
        held.clear()
        in_board = False

    for line in pasted_lines(text):
        words = _words(line)
        said = " ".join(words)
        if said.startswith((_OPENING, _GAVE_UP, _RAN_OUT)):
            if in_solution:
                raise line.fault(_("a second solution begins here; convert one at a time"))
            leave_board()
            in_solution, ending = True, said
        elif _CHATTER.match(said):
            leave_board()
        elif line.aside and words and _is_prose(line, standard):
            continue
        elif not words or _could_be_either(words, standard):
            # The solver's own moves are in lower case, and may follow its board directly.
            is_move = in_solution and line.text.islower()
            (boards[-1][1] if in_board and not is_move else held).append(line)
        elif not is_marked(line) and (found := _steps(line, in_solution, standard)):
            leave_board()
            steps += found
        elif not is_marked(line) and _FOR_THE_EYE.match(said):
            if not (in_board and said.startswith("-")):  # a ruler under the labels or numbers
                reason = _("these boards are for the eye only; run fc-solve with -p -t -sam")
                raise line.fault(reason)
        else:
            if in_solution and any(each.words() for each in held):
                leave_board()
            if not in_board:
                boards.append((len(steps), []))
            boards[-1][1].extend([*held, line])
            held.clear()
            in_board = True
    if not (in_solution or steps or boards) and any(line.text.isupper() for line in held):
        boards.append((0, held))
    else:
        leave_board()
    gave_up, ran_out = ending.startswith(_GAVE_UP), ending.startswith(_RAN_OUT)
    if gave_up or ran_out:
        boards.clear()
    layouts = [(after, read_layout(lines, columns)) for after, lines in boards]
    return Output(layouts, steps, gave_up, ran_out, cells_noted(text))


def _words(line: Line) -> list[str]:
    return [word[0].lower() for word in line.words()]


def _is_prose(line: Line, standard: re.Pattern[str]) -> bool:
    words = _words(line)
    known = sum(bool(card_of(word) or standard.match(word)) for word in words)
    is_sentence = re.match(r"move(:| (a|\d+) card)", " ".join(words))
    return not (is_marked(line) or is_sentence or 2 * known >= len(words))


def _could_be_either(words: list[str], standard: re.Pattern[str]) -> bool:
    """Whether every word could be a move as well as a card, as in `2c 5h`."""
    return all(standard.match(word) and card_of(word) for word in words)


def _steps(line: Line, in_solution: bool, standard: re.Pattern[str]) -> list[Step]:
    text = line.text.strip()
    if match := _SENTENCE.match(" ".join(_words(line))):
        cards, source, source_at, target, target_at = match.groups()
        source = f"{_ROW_OF[source]}{int(source_at) + 1}"
        target = f"{_ROW_OF[target]}{int(target_at) + 1}" if target else FOUNDATION
        return [Step(source, target, int(cards or 1), line.number, line.margin + 1, text)]
    found = [word for word in line.words() if word[0].lower() != "move:"]
    matches = [standard.match(word[0].lower()) for word in found]
    if not all(matches):
        reason = _("{text} is not one of fc-solve's moves")
        if text.lower().startswith("move"):
            raise line.fault(reason.format(text=quote(text)))
        only_moves = [match and not card_of(match[0]) for match in matches]
        if (in_solution and any(only_moves)) or 2 * sum(map(bool, only_moves)) >= len(found):
            word = found[matches.index(None)]
            raise line.fault(reason.format(text=quote(word[0])), word.start() + 1)
        return []
    return [
        Step(
            _pile(match[1]),
            _pile(match[2]),
            int(match[3], 16) if match[3] else None,
            line.number,
            line.margin + word.start() + 1,
            word[0],
        )
        for word, match in zip(found, matches, strict=True)
        if match
    ]


def _pile(letter: str) -> str:
    if letter in _CELL_LETTERS:
        return f"{CELLS}{_CELL_LETTERS.index(letter) + 1}"
    return FOUNDATION if letter == "h" else TABLEAU + letter


def follow(start: Position, output: Output) -> list[Move]:
    """Turn the solver's moves into ours, ruling on each and checking any board that it printed."""
    position = start.copy()
    boards = {after: (each.first, each.position(start.variant)) for after, each in output.boards}
    counts_given = any(step.cards for step in output.steps)
    doubt: RecordError | None = None
    is_ambiguous = False  # a game of single cards is read as such, unless that fails
    moves: list[Move] = []
    _check_board(position, boards.get(0))
    for number, step in enumerate(output.steps, 1):
        board = boards.get(number)
        if board and step.cards is None and (target := own_names(start.variant).get(step.target)):
            moved = len(board[1].piles[target]) - len(position.piles[target])
            step = step._replace(cards=max(moved, 1))
        try:
            made = moves_of(position, step)
        except NotationError as error:
            raise step.fault("syntax", str(error), number) from None
        except IllegalMoveError as error:
            raise doubt or step.fault("illegal", str(error), number) from None
        is_uncounted = not (counts_given or board)
        is_ambiguous |= is_uncounted and _has_rival(position, made[0])
        if is_uncounted and not doubt and (is_ambiguous or _may_be_a_run(position, made[0])):
            reason = _(
                "standard notation does not say how many cards go to an empty column; "
                "run fc-solve with -snx in place of -sn"
            )
            doubt = step.fault("ambiguous", reason, number)
        for move in made:
            make(position, move)
        moves += made
        _check_board(position, board)
    # With no count, one card is what -snx means; a win shows that this reading was right.
    if doubt and is_ambiguous and not is_won(position):
        raise doubt
    return moves


def _check_board(position: Position, board: tuple[Line, Position] | None) -> None:
    if board and board[1].piles != position.piles:
        raise board[0].fault(_("this board is not the one that the deal and the moves lead to"))


def moves_of(position: Position, step: Step) -> list[Move]:
    """Return the step as one legal move, or as a run's moves card by card."""
    return _card_by_card(position, step) or [_move(position, step)]


def _card_by_card(position: Position, step: Step) -> list[Move]:
    source, target = map(own_names(position.variant).get, (step.source, step.target))
    return card_by_card(position, source, target, step.cards) if source and target else []


def _move(position: Position, step: Step) -> Move:
    variant = position.variant
    source = _own_pile(variant, step.source)
    giver = position.piles[source]
    if step.cards is not None and giver and not 0 < step.cards <= len(giver):
        reason = ngettext("{pile} has {count} card", "{pile} has {count} cards", len(giver))
        raise IllegalMoveError(reason.format(pile=source, count=len(giver)))
    card = giver[-step.cards] if step.cards and giver else ""
    is_home = step.target == FOUNDATION
    targets = variant.foundations if is_home else (_own_pile(variant, step.target),)
    return resolve(position, Shorthand(card, source, targets))


def _own_pile(variant: Variant, name: str) -> str:
    if found := own_names(variant).get(name):
        return found
    read_pile(variant, name)  # raises, and names the piles that there are
    raise NotationError(_("the rules give no pile {pile}").format(pile=name))


def _has_rival(position: Position, move: Move) -> bool:
    """Whether another run could go between the same two piles."""
    return any(other[1:] == move[1:] and other != move for other in legal_moves(position))


def _may_be_a_run(position: Position, move: Move) -> bool:
    is_space = not position.piles[move.target]
    return is_space and bool(card_by_card(position, move.source, move.target, 2))


def standard_notation(start: Position, moves: Sequence[Move]) -> str:
    """Write the moves in standard notation, with the count that `-snx` adds to a run to a space.

    Under some rules a shorter run would fit on a card as well, and then the count is added too.
    """
    position = start.copy()
    usual_names = {own: usual for usual, own in own_names(start.variant).items()}
    words = []
    for number, move in enumerate(moves, 1):
        if move.source in start.variant.foundations:
            reason = _("standard notation cannot write move {number}, {move}, from a foundation")
            raise NotationError(reason.format(number=number, move=move))
        cards = len(position.piles[move.source]) - position.depth_of(move.card, move.source)
        needs_count = cards > 1 and (
            not position.piles[move.target]
            or matching_moves(position, Shorthand("", move.source, (move.target,))) != [move]
        )
        make(position, move)
        piles = _letter(usual_names[move.source]) + _letter(usual_names[move.target])
        words.append(f"{piles}v{cards:x}" if needs_count else piles)
    starts = range(0, len(words), _MOVES_A_LINE)
    return "".join(" ".join(words[at : at + _MOVES_A_LINE]) + "\n" for at in starts)


def _letter(pile: str) -> str:
    if pile[0] == CELLS:
        return _CELL_LETTERS[int(pile[1:]) - 1]
    return "h" if pile[0] == FOUNDATION else pile[1:]
