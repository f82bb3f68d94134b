"""What `why` says of a hint, or of a move that was made."""

from __future__ import annotations

from ....engine import HintResult, Mistake, MoveJudgement
from ....engine.translation import _, ngettext
from ..findings import as_sentence, whose_figures
from ..review.wording import blame, points
from ..screen import listed

_MOVES_OF_A_PLAN = 6


def of_move(number: int, judged: MoveJudgement) -> list[str]:
    """Give the cost of the move with this number, and the reason."""
    return [*_cost(number, judged), _reason(judged), *whose_figures(judged.played_by)]


def _cost(number: int, judged: MoveJudgement) -> list[str]:
    move, better, cost = judged.played, judged.better, judged.cost
    words = {"number": number, "move": move, "better": better}
    if cost is None:
        said = [_("The search could not tell what move {number}, {move}, cost.")]
        if judged.verdict == "unwinnable":
            said.append(_("After move {number} it was certainly lost."))
    elif better and judged.chance == 1 and judged.verdict == "unwinnable":
        said = [_("Move {number}, {move}, lost the game; {better} would have won.")]
    elif better and points(cost):
        reason, line = judged.reason, judged.line
        return [
            blame(
                Mistake(
                    move=number, played=move, better=better, cost=cost, reason=reason, line=line
                )
            )
        ]
    elif better:
        said = [_("Move {number}, {move}, cost less than a point; {better} was a little better.")]
    elif judged.verdict == "winnable":
        said = [_("Move {number}, {move}, kept the win.")]
    elif judged.chance == 0:
        said = [_("Move {number}, {move}, cost nothing: there was no chance left before it.")]
    elif judged.is_best:
        said = [_("Move {number}, {move}, was the best that was found.")]
    else:
        said = [_("Move {number}, {move}, cost nothing.")]
    return [each.format(**words) for each in said]


def _reason(judged: MoveJudgement) -> str:
    if judged.cost:
        return as_sentence(judged.reason)
    return _("{move} {reason}.").format(move=judged.played, reason=judged.reason)


def of_hint(hint: HintResult, rival: MoveJudgement | None) -> list[str]:
    """Give a fair hint's reason and plan, and how the next best move compares with it."""
    said = [_("{move} {reason}.").format(move=hint.move, reason=hint.reason)]
    if hint.line[1:]:
        is_cut = len(hint.line) > _MOVES_OF_A_PLAN
        plan = _("The plan begins: {moves}") if is_cut else _("The plan: {moves}")
        said.append(plan.format(moves=listed(hint.line[:_MOVES_OF_A_PLAN])))
    return said + (_of_rival(rival) if rival else [_("There is no other move.")])


def _of_rival(rival: MoveJudgement) -> list[str]:
    if rival.cost is None:
        return [_("The search could not tell whether {move} wins too.").format(move=rival.played)]
    if rival.verdict == "winnable":
        return [_("{move} wins too.").format(move=rival.played)]
    if not (count := points(rival.cost)):
        return [_("{move} is about as good.").format(move=rival.played)]
    if rival.verdict == "unwinnable":
        sentence = _("The next best, {move}, loses the game.")
    else:
        sentence = ngettext(
            "The next best, {move}, costs {count} point.",
            "The next best, {move}, costs {count} points.",
            count,
        )
    return [sentence.format(move=rival.played, count=count), as_sentence(rival.reason)]


def of_peek(judged: MoveJudgement) -> list[str]:
    """Explain a move that the search chose with sight. Its line would give hidden cards away."""
    said = [_("The search, which sees every card, found a win that begins with {move}.")]
    if count := points(judged.cost or 0):
        said.append(
            ngettext(
                "By the cards that you have seen, it costs {count} point against {better}.",
                "By the cards that you have seen, it costs {count} points against {better}.",
                count,
            )
        )
    words = {"move": judged.played, "better": judged.better, "count": count}
    return [*(each.format(**words) for each in said), _reason(judged)]
