"""JSON: one object a line. Keys and words here never change with the language."""

from __future__ import annotations

import json
import re
from collections.abc import Iterable, Iterator, Mapping
from functools import lru_cache
from itertools import islice
from typing import TYPE_CHECKING

from ..engine.moves import Move, texts_of
from ..engine.referee import status
from ..engine.referee.position import Position
from ..engine.referee.variant import Variant
from ..engine.rules.game import Game
from ..engine.rules.wording import rules_text
from ..engine.translation import in_english, speaking, speaks_english
from ..engine.unseen.views import seen_depths
from .errors import RecordError
from .notation.names import line_texts
from .records.checking import Played
from .records.own_rules import carried_lines
from .records.scoresheet import Scoresheet
from .records.writer import needs_composed

if TYPE_CHECKING:  # these would load the solver
    from datetime import datetime

    from ..engine.analysis.grades import GradeResult
    from ..engine.analysis.results import (
        AnalysisResult,
        HintResult,
        PlayedBy,
        SearchResult,
        SolveResult,
    )
    from ..engine.analysis.win_rates import PairedTally, Tally, Trial
    from ..engine.drawing.scene import Scene

Report = Mapping[str, object]

_encode = json.JSONEncoder(ensure_ascii=False, check_circular=False).encode
# JSON lets these through, but a terminal obeys some, and some readers break lines at others.
_UNSAFE = "[\x7f-\x9f\u2028-\u202e\u2066-\u2069\ud800-\udfff]"


def _json(value: object) -> str:
    text = _encode(value)
    if not text.isascii() or "\x7f" in text:
        text = re.sub(_UNSAFE, lambda match: f"\\u{ord(match[0]):04x}", text)
    return text


def json_line(report: Report) -> str:
    return _json(report if speaks_english() else _with_english_messages(report)) + "\n"


def _with_english_messages(value: object) -> object:
    if isinstance(value, dict):
        return {key: _with_english_messages(each) for key, each in value.items()}
    if isinstance(value, list | tuple):
        return list(map(_with_english_messages, value))
    return in_english(value) if isinstance(value, str) else value


def _named(game: Game) -> Report:
    """Return the keys that name a game, so that a user's never passes for a shipped one."""
    return {"game": game.name} if game.is_shipped else {"game": game.name, "own_rules": True}


def _record_keys(source: str, sheet: Scoresheet) -> Report:
    """Return the keys that every line about a record has, so that two outputs can be joined."""
    return {
        "source": source,
        "record": sheet.number or None,
        **(_named(sheet.variant.game) if sheet.variant else {"game": None}),
        "seed": sheet.seed,
        "rules": dict(sheet.start.variant.options) if sheet.start else None,
        "tags": sheet.tags,
    }


def _deal_keys(variant: Variant, seed: str, number: int) -> Report:
    """Return the keys of `_record_keys` for a deal that no file holds. Its source is its game."""
    return {
        "source": variant.game.name,
        "record": number,
        **_named(variant.game),
        "seed": seed,
        "rules": dict(variant.options),
        "tags": {},
    }


def deal_line(start: Position, seed: str, number: int) -> str:
    """Write a deal's line. It has the keys of `_deal_keys`, put together by hand for speed."""
    name, game, rules = _variant_json(start.variant)
    return (
        f'{{"source": {name}, "record": {number}, {game}, "seed": {_json(seed)}, '
        f'"rules": {rules}, "tags": {{}}, {_position_keys(start, 0)}}}\n'
    )


def position_line(
    source: str, sheet: Scoresheet, position: Position, moves: int, view: Position | None = None
) -> str:
    """Write a position's line. The view is what the player has seen, if the game hides cards."""
    opening = _json(_record_keys(source, sheet))[:-1]
    return f"{opening}, {_keys_in_game(sheet, position, moves, view)}}}\n"


def replay_lines(source: str, played: Played, scenes: Iterable[Scene], first: int) -> Iterator[str]:
    """Write a `position_line` for each scene from move `first` on, with the move that led there."""
    opening = _json(_record_keys(source, played.sheet))[:-1]
    for scene, view in zip(scenes, islice(played.views(), first, None), strict=False):
        keys = _keys_in_game(played.sheet, scene.position, scene.moves, view)
        yield f'{opening}, {keys}, "move": {_json(_move(scene.last))}}}\n'


def _keys_in_game(sheet: Scoresheet, position: Position, moves: int, view: Position | None) -> str:
    keys = _position_keys(position, moves)
    if view and (seen := seen_depths(position, view)):
        keys += f', "seen": {_encode(seen)}'
    if needs_composed(sheet, position):
        keys += ', "composed": true'
    return keys


def _position_keys(position: Position, moves: int) -> str:
    """Write a position's keys by hand, which is three times as fast and needs no escaping."""
    comma = '", "'
    piles = ", ".join(
        [
            f'"{name}": ["{comma.join(pile)}"]' if pile else f'"{name}": []'
            for name, pile in position.piles.items()
        ]
    )
    hidden = ", ".join([f'"{name}": {count}' for name, count in position.face_down().items()])
    beneath = position.face_up_beneath()
    more = f'"face_up_beneath": {_json(beneath)}, ' if beneath else ""
    left = "null" if position.redeals_left is None else position.redeals_left
    last = ', "paired": true' if position.ended else ""
    if key := position.shuffle_key():
        last += f', "shuffle_key": "{key}"'
    if not (game := position.variant.game).is_shipped:
        last += _rule_file_key(game)
    return (
        f'"piles": {{{piles}}}, "face_down": {{{hidden}}}, {more}"redeals_left": {left}, '
        f'"moves": {moves}, "status": "{status(position)}"{last}'
    )


@lru_cache(maxsize=64)
def _variant_json(variant: Variant) -> tuple[str, str, str]:
    game = variant.game
    return _json(game.name), _json(_named(game))[1:-1], _json(dict(variant.options))


@lru_cache(maxsize=16)
def _rule_file_key(game: Game) -> str:
    """Write the key that carries a user's rules, so that the line can be read back anywhere."""
    text = "".join(line[2:] + "\n" for line in carried_lines(game))
    return f', "rule_file": {_json(text)}'


def fault_report(fault: RecordError) -> Report:
    return {
        name: getattr(fault, name) for name in ("kind", "move", "line", "column", "text", "reason")
    }


def verdict_report(source: str, played: Played) -> Report:
    sheet = played.sheet
    return {
        **_record_keys(source, sheet),
        "result": sheet.result,
        "ok": played.fault is None,
        "moves": len(played.moves),
        "status": status(played.position) if played.position else None,
        "cards_home": played.cards_home() if played.position else None,
        "error": fault_report(played.fault) if played.fault else None,
        "warnings": [warning._asdict() for warning in sheet.warnings],
    }


def grade_report(source: str, played: Played, result: GradeResult) -> Report:
    return {
        **_record_keys(source, played.sheet),
        "grade": result.grade,
        "difficulty": result.difficulty,
    }


def saved_game_report(
    source: str, played: Played, ending: str, when: datetime, accuracy: float | None
) -> Report:
    sheet = played.sheet
    return {
        **_record_keys(source, sheet),
        "outcome": ending,
        "moves": len(played.moves),
        "hints": sheet.hints,
        "saved": when.astimezone().isoformat(timespec="seconds"),
        "accuracy": _share(accuracy),
    }


def standing_report(
    variant: Variant,
    accuracy: float | None,
    *,
    played: int,
    won: int,
    streak: int,
    best_streak: int,
    days: int,
) -> Report:
    return {
        **_named(variant.game),
        "rules": dict(variant.options),
        "played": played,
        "won": won,
        "streak": streak,
        "best_streak": best_streak,
        "daily_streak": days,
        "accuracy": _share(accuracy),
    }


def reviews_report(
    *, games: int, accuracy: float | None, luck: float | None, kinds: dict[str, int]
) -> Report:
    return {"games": games, "accuracy": _share(accuracy), "luck": _share(luck), "kinds": kinds}


def game_report(game: Game) -> Report:
    options = {
        option.name: {
            "default": option.default,
            "values": list(option.words),
            "range": [option.numbers[0], option.numbers[-1]] if option.numbers else None,
            "about": option.about.en,
        }
        for option in game.options
    }
    return {
        **_named(game),
        "title": game.title.en,
        "russian": game.title.ru or None,
        "summary": game.summary and game.summary.en,
        "options": options,
    }


def rules_report(variant: Variant) -> Report:
    game = variant.game
    with speaking(None):
        text = rules_text(game, variant.rules)
    return {
        **game_report(game),
        "piles": list(variant.kinds),
        "text": text,
        "reconstructed": game.reconstructed and game.reconstructed.en,
    }


def _move(move: Move | None) -> str | None:
    return None if move is None else str(move)


def _share(value: float | None) -> float | None:
    return None if value is None else round(value, 4) + 0.0  # never -0.0


def moves_report(source: str, played: Played, legal: Iterable[Move]) -> Report:
    return {
        **_record_keys(source, played.sheet),
        "moves": len(played.moves),
        "legal_moves": sorted(texts_of(legal)),
    }


def solve_report(
    source: str, played: Played, result: SolveResult, *, shortest: bool = False
) -> Report:
    """The report has the key `shortest` only if that was asked for."""
    found: dict[str, object] = {
        "solution": texts_of(result.line) if result.won else None,
        "shortened": result.shortened if result.won else None,
        "ran_out_of": result.ran_out_of,
    }
    if not result.sees_every_card:
        found |= {"won": result.won, "line": texts_of(result.line)}
    if shortest:
        found["shortest"] = result.shortest
    if result.best is not None:
        found |= {
            "line": texts_of(result.line),
            "cards_home": result.cards_home,
            "best": result.best,
        }
    return _search_report(source, played, result, found)


def hint_report(source: str, played: Played, result: HintResult) -> Report:
    is_fair = not result.sees_every_card
    rows = [
        {"move": str(each.move), "verdict": each.verdict}
        | ({"chance": _share(each.chance)} if is_fair else {})
        for each in result.all_moves or ()
    ]
    found: dict[str, object] = {"move": _move(result.move)}
    if is_fair:
        found |= {"chance": _share(result.chance), "reason": result.reason}
        found["samples"] = result.samples
    found["all"] = None if result.all_moves is None else rows
    return _search_report(source, played, result, found)


def analysis_report(source: str, played: Played, result: AnalysisResult) -> Report:
    from ..engine.analysis.fair.review_results import FairAnalysisResult

    found: dict[str, object] = {
        "losing_move": result.losing_move,
        "likely_move": result.likely_move,
        "better_move": _move(result.better_move),
        "played_move": _move(result.played_move),
        "reason": result.reason,
        "last_winnable": result.last_winnable,
        "first_lost": result.first_lost,
        "winning_line": None if result.last_winnable is None else line_texts(result.winning_line),
        "complete": result.complete,
        "status": result.status,
        "cards_home": result.cards_home,
        "cards_needed": result.cards_needed,
        "most_home": result.most_home,
        "most_home_found": result.most_home_found,
        "played_home": result.played_home,
        "costliest_move": result.costliest_move,
        "cards_given_away": result.cards_given_away,
        "best_line": None if result.best_line_from is None else line_texts(result.best_line),
        "best_line_from": result.best_line_from,
    }
    if isinstance(result, FairAnalysisResult):
        found["chances"] = list(map(_share, result.chances))
        found["mistakes"] = [
            {
                "move": each.move,
                "played": str(each.played),
                "better": str(each.better),
                "cost": _share(each.cost),
                "kind": each.kind,
                "reason": each.reason,
            }
            for each in result.mistakes
        ]
        found["costs"] = list(map(_share, result.costs))
        found["lucks"] = list(map(_share, result.lucks))
        for name in ("play", "luck", "unexplained", "accuracy"):
            found[name] = _share(getattr(result, name))
        found |= {name: getattr(result, name) for name in ("samples", "all_seen_at", "cut_short")}
    return _search_report(source, played, result, found)


def _search_report(source: str, played: Played, result: SearchResult, found: Report) -> Report:
    """Report the deal that was searched, then what the search found, then what it cost."""
    return {
        **_record_keys(source, played.sheet),
        "moves": len(played.moves),
        "verdict": result.verdict,
        **found,
        "positions": result.positions,
        "seconds": round(result.seconds, 6),
        "backend": result.backend,
        "sees_every_card": result.sees_every_card,
        **_played_by(result.played_by),
    }


def _played_by(player: PlayedBy | None) -> Report:
    return {"played_by": player} if player else {}


def trial_report(
    variant: Variant, number: int, trial: Trial, versus: tuple[Variant, Trial] | None = None
) -> Report:
    report = {**_deal_keys(variant, trial.seed, number), **_trial_keys(trial)}
    if versus:
        report["versus"] = {"rules": dict(versus[0].options), **_trial_keys(versus[1])}
    return report


def _trial_keys(trial: Trial) -> Report:
    return {
        "verdict": trial.outcome.verdict,
        "simple_player_won": trial.simple_player_won,
        **({} if trial.fair_player_won is None else {"fair_player_won": trial.fair_player_won}),
        **_played_by(trial.played_by),
        "positions": trial.outcome.positions,
        "seconds": round(trial.outcome.seconds, 6),
    }


def stats_report(
    variant: Variant,
    seeds: str,
    tally: Tally,
    seconds: float,
    *,
    complete: bool,
    player: PlayedBy | None,
) -> Report:
    return {
        **_named(variant.game),
        "rules": dict(variant.options),
        "seeds": seeds,
        "deals": tally.deals,
        **_tally_keys(tally, player),
        "complete": complete,
        "positions": tally.positions,
        "seconds": round(seconds, 3),
        "backend": _backends(tally),
        "sees_every_card": not player,
    }


def versus_report(
    variant: Variant, tally: Tally, paired: PairedTally, *, player: PlayedBy | None
) -> Report:
    """Return what a second rule adds to `stats_report`."""
    return {
        "versus": {
            "rules": dict(variant.options),
            **_tally_keys(tally, player),
            "positions": tally.positions,
            "backend": _backends(tally),
        },
        "gained": paired.gained,
        "lost": paired.lost,
        "undecided": paired.undecided,
        "difference": paired.difference(),
        "difference_interval": paired.interval(),
    }


def _tally_keys(tally: Tally, player: PlayedBy | None) -> Report:
    fair_play = {"fair_player_won": tally.fair_wins, "fair_player_interval": tally.fair_interval()}
    return {
        "winnable": tally.verdicts["winnable"],
        "unwinnable": tally.verdicts["unwinnable"],
        "unknown": tally.verdicts["unknown"],
        "interval": tally.interval(),
        "simple_player_won": tally.simple_wins,
        "simple_player_interval": tally.simple_interval(),
        **(fair_play if player else {}),
        **_played_by(player),
    }


def _backends(tally: Tally) -> str | None:
    return "+".join(sorted(tally.backends)) or None


def rank_report(
    place: int, player: str, *, won: int, cards_home: int, moves: int, hints: int | None
) -> Report:
    return {
        "place": place,
        "player": player,
        "won": won,
        "cards_home": cards_home,
        "moves": moves,
        "hints": hints,
    }
