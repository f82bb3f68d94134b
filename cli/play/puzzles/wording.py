"""What is said of a puzzle and of an answer to it."""

from __future__ import annotations

from ....engine import Board, MoveJudgement
from ....engine.translation import _, ngettext
from ...render.findings import as_sentence
from ...render.play.game import card_text
from ...render.review.wording import points
from .puzzle import Puzzle

_UNKNOWN, _RANKS = "??", "A23456789TJQK"


def task(board: Board) -> str:
    if len(set(board.view().unseen)) > 1:
        return _("Find the best move.")
    return _("Find a move that keeps the win.")


def right_answer(puzzle: Puzzle, judged: MoveJudgement) -> list[str]:
    if judged.better and (cost := points(judged.cost or 0)):
        sentence = ngettext(
            "Right: {move} costs only {count} point. The best move is {better}.",
            "Right: {move} costs only {count} points. The best move is {better}.",
            cost,
        ).format(move=judged.played, count=cost, better=judged.better)
    elif judged.better:
        sentence = _("Right: {move} costs nothing.").format(move=judged.played)
    else:
        sentence = _("Right: {move} costs nothing. It {merit}.")
        sentence = sentence.format(move=judged.played, merit=judged.reason)
    return [sentence, *_in_the_game(puzzle, judged)]


def wrong_answer(puzzle: Puzzle, judged: MoveJudgement) -> list[str]:
    cost = points(judged.cost or 0)
    if judged.verdict == "unwinnable":
        sentence = ngettext(
            "No: {move} loses the game, and costs {count} point. The best move is {better}.",
            "No: {move} loses the game, and costs {count} points. The best move is {better}.",
            cost,
        )
    else:
        sentence = ngettext(
            "No: {move} costs {count} point. The best move is {better}.",
            "No: {move} costs {count} points. The best move is {better}.",
            cost,
        )
    sentence = sentence.format(move=judged.played, count=cost, better=judged.better)
    return [sentence, as_sentence(judged.reason), *_in_the_game(puzzle, judged)]


def shown_answer(puzzle: Puzzle, judged: MoveJudgement) -> list[str]:
    sentence = _("The answer is {move}.").format(move=judged.played)
    merit = [] if judged.cost else [_("It {merit}.").format(merit=judged.reason)]
    return [sentence, *merit, *_in_the_game(puzzle, judged)]


def _in_the_game(puzzle: Puzzle, judged: MoveJudgement) -> list[str]:
    if puzzle.played == judged.played:
        return [_("You made the same move in the game.")]
    return [_("In the game you played {move}.").format(move=puzzle.played)] * bool(puzzle.played)


def covered_cards(board: Board) -> list[str]:
    """List the piles that cover cards which the player had seen."""
    view, sentences = board.view(), []
    for name, cards in view.piles.items():
        pile = board.pile(name)
        covered = range(len(cards) - 1) if pile.role == "waste" else pile.face_down
        if any(cards[depth] != _UNKNOWN for depth in covered):
            sentence = _("In {pile}, from the top: {cards}.")
            sentences.append(sentence.format(pile=name, cards=_cards(cards[::-1])))
    return sentences


def seen_cards(board: Board) -> list[str]:
    """List what the player knew that the board does not show."""
    unseen = sorted(board.view().unseen, key=lambda card: _RANKS.index(card[0]))
    sentence = _("Not yet seen: {cards}.").format(cards=_cards(unseen))
    return covered_cards(board) + [sentence] * bool(unseen)


def _cards(cards: list[str]) -> str:
    return " ".join(card if card == _UNKNOWN else card_text(card) for card in cards)
