"""The words of `play` that are not moves, in English and in Russian."""

from __future__ import annotations

from typing import NamedTuple

from ...engine.translation import N_, Text, in_language


class Verb(NamedTuple):
    russian: str
    about: str
    others: str = ""  # These are its other spellings.
    takes: str = ""  # The help says that this may follow it.
    searches: bool = False  # It may then take seconds.
    about_open: str = ""  # The help says this instead in a game that hides no card.


VERBS = {
    "undo": Verb("отмена", N_("take back a move, or N moves"), "u о отменить назад", "[N]"),
    "redo": Verb("вернуть", N_("make again what you took back"), "вперед", "[N]"),
    "moves": Verb("ходы", N_("list the legal moves")),
    "hint": Verb(
        "подсказка",
        N_("ask for the best move by the cards that you have seen; with all, rank the moves"),
        "совет",
        N_("[all]"),
        searches=True,
        about_open=N_("ask for a move that keeps the win; with all, rank the moves"),
    ),
    "why": Verb("почему", N_("explain the hint, or else your last move"), "зачем", searches=True),
    "peek": Verb(
        "подсмотреть",
        N_("ask the search, which sees every card, for a move that keeps the win"),
        takes=N_("[all]"),
        searches=True,
        about_open=N_("the same as hint, since this game hides no card"),
    ),
    "finish": Verb(
        "доиграть",
        N_("play out a game that needs only draws and moves to the foundations"),
        searches=True,
    ),
    "auto": Verb("авто", N_("let safe cards go home by themselves"), takes=N_("on|off")),
    "review": Verb(
        "разбор",
        N_("tell your mistakes from your luck, by what you could see"),
        searches=True,
        about_open=N_("show your mistakes, and how long the game could be won"),
    ),
    "retry": Verb(
        "повторить", N_("go back to the next mistake, or to move N, and try again"), takes="[N]"
    ),
    "analyze": Verb(
        "анализ",
        N_("ask whether the deal could be won, and which move lost it"),
        "analyse",
        searches=True,
    ),
    "new": Verb(
        "новая",
        N_("deal again, or deal another game; N is a seed"),
        "новый",
        N_("[GAME] [N]"),
        searches=True,
    ),
    "restart": Verb("заново", N_("take back every move"), "сначала"),
    "board": Verb("стол", N_("draw the board again"), "расклад"),
    "rules": Verb("правила", N_("show the rules")),
    "help": Verb("помощь", N_("show this list"), "? справка"),
    "quit": Verb("выход", N_("leave; the game is saved after every move"), "exit q выйти"),
}
_SPELLINGS = {
    word: name
    for name, verb in VERBS.items()
    for word in (name, verb.russian, *verb.others.split())
}
LONG_SPELLINGS = (*VERBS, *(verb.russian for verb in VERBS.values()))
ALL = ("all", "все", "всё")
SWITCHES = dict.fromkeys(("on", "yes", "да", "вкл"), True)
SWITCHES |= dict.fromkeys(("off", "no", "нет", "выкл"), False)


def verb_of(word: str) -> str | None:
    """Return the English name of the verb that is so spelt, if any is."""
    return _SPELLINGS.get(word.lower().replace("ё", "е"))


def spoken(name: str) -> str:
    """Return the verb as it is typed in the current language."""
    return in_language(Text(name, VERBS[name].russian))
