"""A program written against the latest release's Python API. Both versions must print the same."""

import inspect
import json
import random
import sys

import patience.engine
import patience.formats
from patience.engine import Board, Move, PatienceError
from patience.formats import Record, parse_move, parse_records


def offered():
    """Each public name, with its parameters, or its attributes and theirs."""

    def parameters(thing):
        try:
            found = inspect.signature(thing).parameters.values()
        except (TypeError, ValueError):
            return []
        return [[each.name, each.kind.name, is_needed(each)] for each in found]

    def is_needed(parameter):
        return parameter.default is parameter.empty and not parameter.kind.name.startswith("VAR_")

    names = {}
    for module in (patience.engine, patience.formats):
        for name in module.__all__:
            thing = getattr(module, name)
            names[name] = parameters(thing)
            members = inspect.getmembers(thing) if inspect.isclass(thing) else ()
            names |= {f"{name}.{n}": parameters(each) for n, each in members if n[0] != "_"}
    return names


def reading(board, text):
    try:
        return str(parse_move(board, text))
    except PatienceError as error:
        return type(error).__name__


def as_position(board, chance):
    """The board written pile by pile, with one card moved anywhere: is that still a position?"""
    piles = board.piles
    source = chance.choice([name for name, pile in piles.items() if pile])
    piles[chance.choice(list(piles))].append(piles[source].pop(chance.choice([0, -1])))
    tags = "".join(f"{name}: {' '.join(pile)}\n" for name, pile in piles.items())
    tags += f"composed: yes\nredeals-left: {board.redeals_left or 0}\n"
    (record,) = parse_records(tags, game=board.game, rules=board.rules)
    return record.error is None


def random_game(game, rules, seed):
    chance, board = random.Random(seed), Board(game, seed, rules)
    seen = []
    for _move in range(120):
        moves, piles = board.legal_moves, board.piles
        source, target = chance.choices(list(piles), k=2)
        card = chance.choice(piles[source] or ["AC"])
        forms = (f"{source}-{target}", f"{card}-{target[0]}", f"{source}-f", f"{source}-t")
        seen += [piles, board.face_down, board.redeals_left, board.status, list(map(str, moves))]
        seen += [board.is_legal(Move(card, source, target)), as_position(board, chance)]
        seen += [reading(board, form) for form in forms]
        if not moves:
            break
        board.push(chance.choices(moves, [9 if m.target[:1] == "f" else 1 for m in moves])[0])
    return [*seen, Record(board, {"player": "Anna"}).text()]


if __name__ == "__main__":
    asked = json.loads(sys.argv[1])
    json.dump([random_game(*each) for each in asked] if asked else offered(), sys.stdout)
