"""What the solver must do on any rule file. The tests try a few files, and `make asan` many."""

import random
from collections import Counter
from contextlib import suppress
from functools import cache
from itertools import chain

from patience.engine import referee
from patience.engine.dealing.contents import contents_of
from patience.engine.dealing.start import from_seed
from patience.engine.dealing.validate import check_position
from patience.engine.errors import DealError
from patience.engine.moves import DRAW
from patience.engine.referee.making import remove_full_suits
from patience.engine.solver import plain
from patience.engine.solver.best_play.attempt import Task
from patience.engine.solver.best_play.counting import Counted
from patience.engine.solver.best_play.improving import most_home, shortest_win
from patience.engine.solver.proofs.best_play.most_home import KEEP_THE_MOST
from patience.engine.solver.proofs.best_play.shortest import KEEP_THE_SHORTEST
from patience.engine.solver.proofs.prunings import EVERY_PRUNING, NO_PRUNING, Pruning, prunings_of
from patience.engine.solver.search import backend, solve
from patience.engine.solver.tables import tables_of
from patience.engine.solver.tables.constants import DeadEnd
from patience.engine.solver.weights import tactics_for
from solving import exhaustive, send_collected_home, successors, wins, within
from support import random_play

WHOLE_SEARCH = within(4000)
QUICK_SEARCH = within(1000)
PLAIN_SEARCH = within(250, plain=True)


def check_moves(position):
    """Unpruned, the kernel has the referee's moves and results; pruned, only legal moves."""
    expected = [
        (move, referee.after(position, move).key()) for move in referee.legal_moves(position)
    ]
    found = successors(position, NO_PRUNING)
    assert sorted((move, after.key()) for (move,), after in found) == sorted(expected)
    for moves, after in successors(position):
        replayed = position.copy()
        for move in moves:
            assert referee.objection(replayed, move) is None
            referee.make(replayed, move)
        assert replayed.key() == after.key()


@cache
def prunings_on(variant):
    """Those that these rules switch on."""
    tables = tables_of(variant)
    found = prunings_of(tables)
    is_on = {
        Pruning.LIKE_PILES: any(len(set(each.like)) < len(each.like) for each in found.phases),
        Pruning.SUITLESS: found.suitless,
        Pruning.ANY_MOVE: any(each.any_move for each in found.phases),
        Pruning.SAFE_HOME: any(each.safe_sources for each in found.phases),
        Pruning.LAZY_DRAWS: found.lazy,
        Pruning.SHIFTS: found.shifting,
        **{Pruning[test.name]: found.dead_end == test for test in DeadEnd if test},
        Pruning.COMMUTING: any(each.commuting for each in found.phases),
        Pruning.SPLITS: any(each.splitting for each in found.phases),
        Pruning.TOPS_ONLY: bool(found.tops_only) or found.line_of_tops,
    }
    return [pruning for pruning in Pruning if is_on[pruning]]


def strewn(variant, chance):
    """A position that is accepted though play need not reach it, with few cards out; or None."""
    position = from_seed(variant, str(chance.random()))
    piles, kinds, contents = position.piles, variant.kinds, contents_of(variant)
    closers = {kind.closer for kind in kinds.values()}
    places = [name for name in piles if name not in (*variant.foundations, *closers)]
    hand = [piles[name].pop() for name in places for _ in range(len(piles[name]))]
    chance.shuffle(hand)
    left = chance.randint(5, 16)
    is_built = variant.foundations and variant.leaving.collects == "cards"
    if variant.leaving.collects != "cards":
        send_collected_home(position, hand, left)
    for name in chance.choices(variant.foundations, k=300) if is_built else ():
        fitting = position.next_for(name).intersection(hand)
        has_room = len(piles[name]) < kinds[name].capacity - bool(kinds[name].closer)
        if fitting and has_room and len(hand) > left:
            piles[name].append(hand.pop(hand.index(min(fitting))))
    for card in hand:
        fitting = [
            name
            for name in places
            if len(piles[name]) < kinds[name].capacity
            and card[0] in contents[name][bool(piles[name])]
            and card[1] in kinds[name].suits
        ]
        piles[chance.choice(fitting or places)].append(card)
    for name in position.unturned:
        covered = max(len(piles[name]) - 1, 0)
        position.unturned[name] = _face_down(
            kinds[name], chance.choice((covered, chance.randint(0, covered)))
        )
    if position.redeals_left:
        position.redeals_left = chance.randint(0, position.redeals_left)
    remove_full_suits(position)
    with suppress(DealError):
        check_position(position)
        return position
    return None


def _face_down(kind, height):
    """The nearest height that fits the pile's face-down rows."""
    return kind.highest_face_down(min(height, kind.face_down)) if kind.face_up_rows else height


def sample_positions(variant, chance, starts):
    """Deals and strewn positions, and what random play makes of them."""
    for number in range(starts):
        position = strewn(variant, chance) if number % 2 else None
        position = position or from_seed(variant, str(chance.random()))
        for made, _ in enumerate(chain([None], random_play(position, chance.random(), 30))):
            if made in (0, 2, 6, 14, 30):
                yield position.copy()
        if made not in (0, 2, 6, 14, 30):
            yield position


def random_weights(weights, chance):
    """Any numbers at all, in the fields of these."""

    def other(value):
        if isinstance(value, tuple):
            return random_weights(value, chance)
        if isinstance(value, bool):
            return chance.random() < 0.5
        extreme = chance.choice((0, 0, -1, 1, chance.randint(-300, 300), 2**31 - 1, -(2**31)))
        return value if value is None or chance.random() < 0.5 else extreme

    return type(weights)(*map(other, weights))


def compare_searches(variant, seed, starts):
    """Count the comparisons, by what was compared and the verdict that both sides reached."""
    from patience.engine.solver.schedule.build import build_kernel

    chance, counts = random.Random(seed), Counter()
    positions = list(sample_positions(variant, chance, starts))
    if backend(variant=variant) == "plain":
        for position in positions[::4]:
            if solve(position, PLAIN_SEARCH).verdict == "unwinnable":
                end = position.copy()
                assert not any(referee.is_won(end) for _ in random_play(end, seed, 100))
                counts["random play", "unwinnable"] += 1
        return counts + Counter({("files", "plain"): 1})
    counts["files", "compiled"] += 1
    kernels = {each.name: exhaustive(variant, each) for each in prunings_on(variant)}
    kernels["all prunings"] = exhaustive(variant, EVERY_PRUNING)
    weights = random_weights(tactics_for(variant), chance)
    hasty = {"haste": chance.choice((0, 10**6)), "finding": 1, "head_start": 10**6}
    kernels["any weights"] = build_kernel(variant, weights._replace(**hasty))
    winnable = []
    for number, position in enumerate(positions):
        check_moves(position)
        counts["moves", "same"] += 1
        whole = exhaustive(variant, NO_PRUNING).search(position, WHOLE_SEARCH, False)
        found = {
            name: kernel.search(position, WHOLE_SEARCH, name == "any weights")
            for name, kernel in kernels.items()
        }
        if number % 5 == 2 and whole.verdict != "unknown":
            found["plain"] = plain.search(position, PLAIN_SEARCH)
            if found["plain"].verdict == "unwinnable":
                _check_position_count(variant, found["plain"].positions, whole.positions)
        verdicts = {name: each.verdict for name, each in {"unpruned": whole, **found}.items()}
        assert not {"winnable", "unwinnable"} <= set(verdicts.values()), (verdicts, position.key())
        for name, finding in found.items():
            if finding.verdict == "winnable" and len(finding.solution) < 400:
                assert wins(position, finding.solution), (name, position.key())
            if finding.verdict == whole.verdict != "unknown":
                counts[name, whole.verdict] += 1
        if whole.verdict == "winnable" and whole.solution:
            winnable.append(position)
    if winnable:
        counts += _compare_near_losses(winnable, chance, steps=25 * starts)
    return counts


def _compare_near_losses(winnable, chance, steps):
    """A bad pruning shows where few lines win, so these positions are one change from a loss."""
    variant, counts = winnable[0].variant, Counter()
    unpruned, pruned = exhaustive(variant, NO_PRUNING), exhaustive(variant, EVERY_PRUNING)
    found = prunings_of(tables := tables_of(variant))
    phases, by_stock = found.phases, found.by_stock
    for step in range(steps):
        if step % 25 == 0:
            position, verdict = chance.choice(winnable), "winnable"
        changed = _with_a_card_moved(position, chance)
        whole = unpruned.search(changed, QUICK_SEARCH, False).verdict
        if whole == "unknown":
            continue
        like = phases[not changed.piles["s"] if by_stock else changed.redeals_left == 0].like
        mirrored = _with_like_piles_shuffled(changed, tables.names, like, chance)
        for name, kernel, start in (
            ("near a loss", pruned, changed),
            ("mirrored", unpruned, mirrored),
        ):
            found = kernel.search(start, QUICK_SEARCH, False).verdict
            assert found in (whole, "unknown"), (name, changed.key())
            counts[name, whole] += found == whole
        # From a loss, go on only to a win; and from a win, to anything.
        if "winnable" in (verdict, whole):
            position, verdict = changed, whole
    return counts


def _with_a_card_moved(position, chance):
    changed, variant = position.copy(), position.variant
    piles = [pile for name, pile in changed.piles.items() if name not in variant.foundations]
    if source := chance.choice([pile for pile in piles if pile] or [None]):
        card, target = source.pop(chance.randrange(len(source))), chance.choice(piles)
        target.insert(chance.randint(0, len(target)), card)
    for name, hidden in changed.unturned.items():
        covered = max(len(changed.piles[name]) - 1, 0)
        changed.unturned[name] = _face_down(variant.kinds[name], min(hidden, covered))
    remove_full_suits(changed)
    with suppress(DealError):
        check_position(changed)
        return changed
    return position


def _with_like_piles_shuffled(position, names, like, chance):
    mirrored = position.copy()
    for first in set(like):
        row = [name for name, its in zip(names, like, strict=True) if its == first]
        for name, other in zip(row, chance.sample(row, len(row)), strict=True):
            mirrored.piles[name] = position.piles[other].copy()
            if hidden := position.unturned.get(other, 0):
                mirrored.unturned[name] = hidden
            elif name in mirrored.unturned:
                mirrored.unturned[name] = 0
    return mirrored


def _check_position_count(variant, plain_count, unpruned_count):
    """The kernel tells twins in the stock apart, and the plain search may ignore a pile's order."""
    pack = variant.rules.pack
    assert unpruned_count >= plain_count
    if not tables_of(variant).known_by_height:
        return
    if len(set(pack)) == len(pack) and ("w" not in variant.kinds or "s" in variant.kinds):
        assert unpruned_count == plain_count


def best_by_the_referee(start, most_positions):
    """Return `("moves", fewest)` for a win or `("cards", most)` for a loss; None if it is too big.

    This goes breadth first through every line, and shares no code with the searches.
    """
    draw = start.variant.actions.get("draw")
    home = draw.pile if draw and draw.pile in start.variant.foundations else None
    layer, seen, most, depth = [(start, frozenset())], set(), 0, 0
    while layer and len(seen) < most_positions:
        deeper = []
        for position, drawn in layer:  # `drawn` has the places on that foundation that draws filled
            if referee.is_won(position):
                return "moves", depth
            most = max(most, position.cards_home() - len(drawn))
            for move in referee.legal_moves(position):
                after = referee.after(position, move)
                before, height = (len(each.piles.get(home, ())) for each in (position, after))
                laid = range(before, height) if move == DRAW else ()
                places = frozenset(place for place in (*drawn, *laid) if place < height)
                if (after.key(), places) not in seen:
                    seen.add((after.key(), places))
                    deeper.append((after, places))
        layer, depth = deeper, depth + 1
    return None if layer else ("cards", most)


def best_without_pruning(position, limits):
    """Give the same answer by the compiled search, with no pruning, bound or limit on its width."""
    from patience.engine.solver.best_play.build import best_play_kernel

    for_moves, for_cards = (best_play_kernel(position.variant, aim, NO_PRUNING) for aim in (1, 0))
    found = for_moves and for_moves.search(position, Task(10**9, 10**4), limits)
    if not (found and found.is_proved and (found.line or for_cards)):
        return None
    if found.line:
        return "moves", len(found.line)
    found = for_cards.search(position, Task(10**9, 0, 10**4), limits)
    return (
        ("cards", Counted.of(position).after(*found.line or ()).home) if found.is_proved else None
    )


def compare_best_play(positions, counts, by_referee=100, by_kernel=3000):
    """Hold every claim of a shortest win, or of most cards, to a search that leaves nothing out."""
    for number, position in enumerate(each for each in positions if not referee.is_won(each)):
        is_compiled = backend(variant=position.variant) == "compiled"
        whole = best_without_pruning(position, within(by_kernel)) if is_compiled else None
        if number % 3 == 0 and (whole or not is_compiled or Counted.of(position).drawn):
            truth = best_by_the_referee(position, by_referee)
            assert not (whole and truth) or whole == truth, position.key()
            if truth:
                counts["referee", truth[0]] += 1
                _check_best_line(position, truth, within(20 * by_referee, plain=True), counts)
            whole = whole or truth
        if whole:
            _check_best_line(position, whole, within(10 * by_kernel), counts)
        if whole and is_compiled:
            _check_each_width(position, whole, within(by_kernel), counts)


def _check_best_line(position, truth, limits, counts):
    (kind, best), root = truth, Counted.of(position)
    if kind == "cards":
        found = most_home(root, limits, root.ceiling(is_lost=True))
        figure = root.after(*found.line).home
    elif win := solve(position, limits, shortening=False).solution:
        found = shortest_win(position, win, limits)
        figure = len(found.line)
    else:
        return
    if found.is_proved:
        assert figure == best, (truth, figure, position.key())
        counts[backend(limits, position.variant), kind] += 1


def _check_each_width(position, truth, limits, counts):
    """With only the second best to beat, a bad pruning, bound or proof shows at once."""
    from patience.engine.solver.best_play.build import best_play_kernel

    (kind, best), root = truth, Counted.of(position)
    kernel = best_play_kernel(position.variant, kind == "moves", EVERY_PRUNING)
    if not kernel or (kind, best) == ("cards", root.home):
        return
    for width, slack in ((1, 1), (2, 4), (10**9, 1)):
        to_beat = best + slack if kind == "moves" else max(best - root.home - slack, 0)
        found = kernel.search(position, Task(width, to_beat, 10**4), limits)
        if found.is_proved:
            assert found.line, (truth, width, position.key())
            figure = len(found.line) if kind == "moves" else root.after(*found.line).home
            assert figure == best, (truth, width, figure, position.key())
        counts["narrow" if width < 10**9 else "wide", kind] += found.is_proved
    kept = KEEP_THE_SHORTEST if kind == "moves" else KEEP_THE_MOST
    for pruning in prunings_on(position.variant):
        if pruning in kept:
            counts[pruning.name, kind] += found.is_proved
