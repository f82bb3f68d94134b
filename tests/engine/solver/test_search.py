"""`solve` keeps its promises on both back ends."""

import _thread
import threading
from concurrent.futures import ThreadPoolExecutor

import pytest

from patience.engine import referee
from patience.engine.cards import ONE_PACK, RANKS, SUITS
from patience.engine.dealing.start import from_piles, from_seed
from patience.engine.moves import DRAW, Move
from patience.engine.referee.variant import variant_of
from patience.engine.solver import plain as plain_search
from patience.engine.solver.outcome import Finding, Limits
from patience.engine.solver.search import backend, solve
from solving import BACK_ENDS, endgame, needs_kernel, position_of, wins, within

both = pytest.mark.parametrize("plain", BACK_ENDS)
MIB = 1 << 20


def deal(game, seed, **options):
    return from_seed(variant_of(game, options), str(seed))


def endless():
    """Far too large to exhaust, and lost: the last king lies on every card that it needs.

    With `take-back`, the test for room does not see that at once.
    """
    variant = variant_of("forty-thieves", {"take-back": "yes"})
    cards = [card for card in reversed(variant.rules.pack) if card[1] != "C"]
    clubs = [card for card in variant.rules.pack if card[1] == "C"]
    buried = sorted(clubs, key=lambda card: "A3579JK2468TQ".index(card[0]))
    piles = {"w": [*buried, *sorted(cards[:50], key=lambda card: RANKS.index(card[0]))]}
    return from_piles(variant, piles | {"s": cards[50:]}, {}, 0, False)


def klondike(heights, piles, unturned, **options):
    homes = {
        f"f{number}": [rank + suit for rank in RANKS[:height]]
        for number, (suit, height) in enumerate(zip(SUITS, heights, strict=True), 1)
    }
    cards = {name: text.split() for name, text in piles.items()}
    variant = variant_of("klondike", options)
    return from_piles(variant, homes | cards, unturned, variant.redeals, False)


@both
def test_it_wins_and_leaves_the_position_alone(plain):
    position = endgame(variant_of("klondike"), 3, cards=12)
    before = position.key()
    outcome = solve(position, within(50_000, plain))
    assert position.key() == before
    assert outcome.verdict == "winnable"
    assert wins(position, outcome.solution)
    assert (outcome.backend, outcome.ran_out_of) == ("plain" if plain else "compiled", None)


@both
def test_a_won_game_needs_no_move(plain):
    outcome = solve(klondike([13] * 4, {}, {}), within(1, plain))
    assert (outcome.verdict, outcome.solution) == ("winnable", ())


@both
def test_a_stuck_game_is_lost(plain):
    position = deal("mill", 1, redeals=0)
    while moves := referee.legal_moves(position):
        referee.make(position, moves[0])
    assert solve(position, within(10, plain)).verdict == "unwinnable"


@both
@pytest.mark.parametrize("redeals", [None, 99, 10**30])
def test_any_number_of_redeals(plain, redeals):
    position = deal("macedonian-phalanx", 1, redeals="unlimited")
    position.redeals_left = redeals
    assert solve(position, within(50_000, plain)).verdict == "winnable"


@both
def test_the_whole_pack_in_one_pile(plain):
    position = from_piles(variant_of("freecell"), {"t3": ONE_PACK[::-1]}, {}, 0, False)
    assert len(solve(position, within(50_000, plain)).solution) == len(ONE_PACK)


@both
def test_a_budget_of_positions_is_kept_exactly(plain):
    outcome = solve(endless(), within(1234, plain))
    assert outcome[:3] == ("unknown", (), 1234)
    assert outcome.ran_out_of == "positions"


@both
def test_running_out_of_time(plain):
    outcome = solve(endless(), Limits(seconds=0.01, plain=plain))
    assert (outcome.verdict, outcome.ran_out_of) == ("unknown", "time")


@both
@pytest.mark.parametrize("memory", [0, 1000, 200_000, MIB, 3 * MIB])
def test_running_out_of_memory(plain, memory):
    outcome = solve(endless(), Limits(seconds=None, memory=memory, plain=plain))
    assert (outcome.verdict, outcome.ran_out_of) == ("unknown", "memory")
    assert outcome.positions <= max(memory // 8, 1)


@needs_kernel
@pytest.mark.parametrize(
    ("game", "seed"), [("freecell", 1), ("macedonian-phalanx", 1), ("mill", 1)]
)
def test_whichever_allocation_fails_the_verdict_is_not_false(game, seed):
    position = deal(game, seed)
    truth = solve(position, within(10**6)).verdict
    verdicts = [solve(position, Limits(None, None, cap)).verdict for cap in range(0, MIB, 4099)]
    assert set(verdicts) == {"unknown", truth}
    assert verdicts[-1] == truth


@both
def test_ctrl_c_stops_a_search_without_limits(plain):
    interrupter = threading.Timer(0.05, _thread.interrupt_main)
    position = endless()
    with pytest.raises(KeyboardInterrupt):  # noqa: PT012
        interrupter.start()
        solve(position, Limits(seconds=None, plain=plain))
    interrupter.join()


@needs_kernel
def test_the_answer_hangs_on_neither_threads_nor_the_clock():
    deals = [deal(game, seed) for game in ("crescent", "klondike") for seed in range(4)]
    alone = [solve(position, within(50_000))[:3] for position in deals]
    with ThreadPoolExecutor(4) as threads:
        together = threads.map(lambda position: solve(position, Limits(600, 50_000))[:3], deals)
    assert list(together) == alone


@needs_kernel
def test_the_one_lost_deal_of_microsofts_first_32000():
    verdicts = [solve(deal("freecell", f"ms:{n}"), within(10**6)).verdict for n in (11981, 11982)]
    assert verdicts == ["winnable", "unwinnable"]


@pytest.mark.parametrize("line", [(DRAW,), (Move("AS", "t1", "f1"),)])
def test_the_referee_refuses_a_false_solution(monkeypatch, line):
    monkeypatch.setattr(plain_search, "search", lambda *_: Finding("winnable", line, 1))
    with pytest.raises(RuntimeError):
        solve(deal("klondike", 1), Limits(plain=True), shortening=False)


def test_the_plain_search_can_be_asked_for():
    assert backend(Limits(plain=True)) == "plain"


@needs_kernel
def test_runs_are_split_to_fill_the_spaces_before_a_row():
    position = position_of(
        variant_of("spider", {"suits": 1}),
        **{f"f{number}": "KS QS JS TS 9S 8S 7S 6S 5S 4S 3S 2S AS" for number in range(1, 7)},
        t2="KS QS JS TS 9S 8S 7S 6S 5S 4S",
        t7="KS QS JS TS 9S 8S",
        s="2S 5S 3S AS 6S 3S 4S AS 7S 2S",
    )
    assert solve(position, within(100_000)).verdict == "winnable"
