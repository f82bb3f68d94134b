"""The parts of the manual that are made from the source. `make docs` writes them."""

import json
import re
from pathlib import Path

import typer
from fair import LAWS
from fair_laws import page as laws

from patience.cli.app import build_app
from patience.cli.render.rules_page import SAMPLE_SEED, pile_names
from patience.engine.aids.game_advice import advice_on
from patience.engine.analysis.win_rates import wilson
from patience.engine.dealing.start import from_seed
from patience.engine.drawing.scene import Scene
from patience.engine.drawing.svg.board import svg_board
from patience.engine.games.register import all_games, games_by_family
from patience.engine.referee.variant import variant_of
from patience.engine.rules.file.keys import (
    MOST_BYTES,
    MOST_CHOICES,
    MOST_DEPTH,
    MOST_ENTRIES,
    MOST_PACKS,
    MOST_PILE_NAMES,
    MOST_PILES,
    SECTIONS,
    TOP,
)
from patience.engine.rules.file.values import takes
from patience.engine.rules.wording import rules_text
from rule_schema import schema_text

ROOT = Path(__file__).parents[1]

DOCS = ROOT / "docs"
RATES = json.loads((DOCS / "win-rates.json").read_text())
FAIR_RATES = json.loads((DOCS / "fair-rates.json").read_text())
FAIR_LAWS = json.loads((DOCS / "contributing/fair-laws.json").read_text())
NOTICE = "<!-- Written by `make docs`: change its source, not this file. -->"

# Blake and Gent, arXiv:1906.12314.
PUBLISHED = {
    ("freecell", ""): 99.9989,
    ("freecell", "cells=3"): 99.358,
    ("freecell", "cells=2"): 79.54,
    ("freecell", "cells=1"): 19.35,
    ("freecell", "cells=0"): 0.214,
    ("freecell", "build=suit"): 75.053,
    ("klondike", ""): 81.945,
    ("klondike", "draw=1"): 90.480,
    ("golf", ""): 45.109,
    ("canfield", ""): 71.245,
    ("seahaven-towers", ""): 89.332,
    ("eight-off", ""): 99.8805,
    ("beleaguered-castle", ""): 68.170,
    ("beleaguered-castle", "aces=in"): 51.187,
    ("black-hole", ""): 86.944,
    ("easthaven", ""): 82.844,
    ("gaps", "redeals=0"): 85.8,
    ("accordion", ""): 99.9995,
    ("accordion", "cards=18"): 47.021,
}
# The deals won and tried by the solver of github.com/mchung94/solitaire-player.
SAMPLED = {("pyramid", ""): (998, 1500), ("tripeaks", ""): (1457, 1500)}

RATES_PAGE = """# Win rates

Each deal had one second of one core of [our machine](contributing/performance.md), or ten for
Spider with sight; a faster one leaves fewer unknown. A row comes from
`patience stats GAME --seeds SEEDS --time 1`, with `--rule` for its options, and `--fair` in the
first table.

## How often it comes out

The [fair player](fair-play.md) sees only what a person sees, and takes no move back. It was not
trained on these seeds. In a game that hides nothing it is the solver of the next table.

{fair}

## With sight of every card

The interval is a 95% Wilson interval, whose low end counts the unknown deals as lost and whose high
end counts them as won.

The simple player sees only what a person sees, and never looks ahead. It plays to a foundation
whenever it can; failing that it frees a card, builds, draws or redeals, in that order. It likes
a pair or a card that uncovers others, and a run in one suit. A careful person does better.

{ours}

## Beside the published figures

The percentages are from Blake and Gent, *The Winnability of Klondike Solitaire and Many Other
Patience Games* (arXiv:1906.12314). Its figures for Spider are for other rules, which let single
cards go to the foundations. Pyramid's and TriPeaks' are samples, from
[mchung94/solitaire-player](https://github.com/mchung94/solitaire-player), so there the two 95%
intervals should overlap. We know of none for the other games. A 95% interval misses now and then,
so a miss is run again on fresh seeds; a second would mean a fault in the rules or in a pruning.

{published}
"""


def table(headings, rows):
    rule = ["---"] * len(headings)
    return "\n".join("| " + " | ".join(map(str, row)) + " |" for row in (headings, rule, *rows))


def interval(rate):
    low, high = rate["interval"]
    return f"{low:.2%} to {high:.2%}"


def fair_share(rate):
    low, high = rate["fair_player_interval"]
    return f"{rate['fair_player_won'] / rate['deals']:.1%} ({low:.1%} to {high:.1%})"


def simple_share(rate):
    return f"{rate['simple_player_won'] / rate['deals']:.1%}"


def rate_of(rates, game, rules=""):
    return next((each for each in rates if (each["game"], each["rules"]) == (game, rules)), None)


def variant_name(rate):
    return rate["game"] + (rate["rules"] and f", `{rate['rules']}`")


def seeds_of(rate):
    return re.search(r"--seeds (\S+)", rate["command"])[1]


def published_row(rate):
    key, (low, high) = (rate["game"], rate["rules"]), rate["interval"]
    if key in SAMPLED:
        figure, (least, most) = "{:,} of {:,}".format(*SAMPLED[key]), wilson(*SAMPLED[key])
    elif key in PUBLISHED:
        figure, least, most = f"{PUBLISHED[key]}%", PUBLISHED[key] / 100, PUBLISHED[key] / 100
    else:
        return None
    return (
        variant_name(rate),
        seeds_of(rate),
        figure,
        "yes" if low <= most and least <= high else "**no**",
        f"{100 * (high - low):.1f}",
        f"{1 - rate['unknown'] / rate['deals']:.1%}",
    )


def rates_page():
    fair = table(
        ("Game", "Fair player, with its 95% interval", "Simple player", "With sight", "Seeds"),
        (
            (
                variant_name(rate),
                fair_share(rate),
                simple_share(rate),
                interval(rate_of(RATES, rate["game"], rate["rules"])),
                seeds_of(rate),
            )
            for rate in FAIR_RATES
        ),
    )
    ours = table(
        ("Game", "Won", "Lost", "Unknown", "Winnable", "Simple player", "Seeds"),
        (
            (
                variant_name(rate),
                *(f"{rate[key]:,}" for key in ("winnable", "unwinnable", "unknown")),
                interval(rate),
                simple_share(rate),
                seeds_of(rate),
            )
            for rate in RATES
        ),
    )
    published = table(
        ("Game", "Seeds", "Published", "In our interval", "Its width, in points", "Decided"),
        filter(None, map(published_row, RATES)),
    )
    return RATES_PAGE.format(fair=fair, ours=ours, published=published)


def game_page(game):
    variant = variant_of(game.name)
    parts = [
        f"# {game.title.en} ({game.title.ru})",
        f"![{game.title.en}, seed {SAMPLE_SEED}](../pictures/{game.name}.svg)",
        f"`patience deal {game.name} --seed {SAMPLE_SEED}`",
        *rules_text(game, variant.rules),
    ]
    if advice := advice_on(variant):
        parts += ["## Advice", "\n".join(f"- {each}" for each in advice)]
    if game.reconstructed:
        parts += ["## Reconstructed", game.reconstructed.en]
    options = ((f"`{o.name}`", o.default, o.takes(), o.about.en) for o in game.options)
    parts += ["## Piles", table(("Piles", "What they are"), pile_names(variant).items())]
    if game.options:
        parts += ["## Options", table(("Option", "Default", "Values", "Meaning"), options)]
    if rate := rate_of(RATES, game.name):
        if fair := rate_of(FAIR_RATES, game.name):
            sentence = (
                f"Seeing only what a person sees, our fair player wins {fair_share(fair)} of "
                f"deals. With sight of every card, {interval(rate)} can be won."
            )
        else:
            sentence = f"No card is hidden, and {interval(rate)} of deals can be won."
        method = "[Win rates](../win-rates.md) has the method, and the other options."
        parts += ["## Win rate", f"{sentence} {method}"]
    return "\n\n".join(parts) + "\n"


def games_index():
    parts = [
        "# Games",
        "Unless a game says otherwise, only a pile's top card moves, nothing moves by itself, and "
        "it is *won* when its foundations are full. A game is *stuck* when it is not won and has "
        "no legal move. `patience rules GAME` prints the same text as these pages.",
    ]
    for family, games in games_by_family().items():
        rows = (
            (f"[{g.title.en}]({g.name}.md)", f"`{g.name}`", g.title.ru, g.summary.en) for g in games
        )
        parts += [f"## {family}", table(("Game", "Name", "In Russian", "In short"), rows)]
    return "\n\n".join(parts) + "\n"


def key_rows(keys):
    for name, key in keys.items():
        default = "needed" if key.needed else "" if key.default is None else json.dumps(key.default)
        words = " ".join(f'`"{word}"`' for word in key.words)
        others = takes(key._replace(words=())) if key.numbers or key.form != "choice" else ""
        yield f"`{name}`", ", or ".join(filter(None, (words, others))), default, key.about


def rule_keys_page():
    """The keys of a rule file, from the very list by which the reader checks them."""
    opening = (
        "# The keys of a rule file\n\n[Rule files](rule-files.md) has examples, and an editor can "
        "[complete these keys](rule-files.md#in-an-editor)."
    )
    headings = ("Key", "Takes", "Default", "Meaning")
    plain = {name: key for name, key in TOP.items() if name not in SECTIONS}
    parts = [opening, "## The top of the file", table(headings, key_rows(plain))]
    for name, keys in SECTIONS.items():
        title = {"table": "[{}]", "tables": "[[{}]]", "named tables": "[{}.NAME]"}[TOP[name].form]
        parts += [f"## `{title.format(name)}`", TOP[name].about, table(headings, key_rows(keys))]
    parts += [
        "## Limits",
        f"A file may be {MOST_BYTES >> 10} KiB, with {MOST_PACKS} packs, {MOST_PILES} piles beside "
        f"the stock and the waste, {MOST_ENTRIES} entries in each list, and {MOST_CHOICES} listed "
        f"values of options in all. A key may name piles by {MOST_PILE_NAMES} words. A dotted key "
        f"or a section's name may have {MOST_DEPTH} parts, and brackets and braces may be nested "
        f"{MOST_DEPTH} deep.",
    ]
    return "\n\n".join(parts) + "\n"


def roff(text):
    return "\\&" + text.replace("\\", "\\e").replace("-", "\\-")


def man_section(command):
    for paragraph in command.help.split("\n\n"):
        lines = paragraph.strip("\n").split("\n")
        as_typed = lines[0] == "\b"
        yield from (".PP", *[".nf"] * as_typed, *map(roff, lines[as_typed:]), *[".fi"] * as_typed)
    for flag in command.params:
        if flag.param_type_name == "option":
            value = "" if flag.is_flag else flag.metavar or "|".join(flag_choices(command, flag))
            yield from (
                ".TP",
                f"\\fB{roff(', '.join(flag.opts))}\\fR {roff(value)}",
                roff(flag.help),
            )


def flag_choices(command, flag):
    usage = flag.get_help_record(typer.Context(command))[0]
    return usage.partition("<")[2].rstrip(">").split("|")


def man_page():
    app = typer.main.get_command(build_app())
    lines = [
        '.\\" Written by make docs: change its source, not this file.',
        ".TH PATIENCE 1",
        ".SH NAME",
        "patience \\- deal, record, check and analyse games of patience",
        ".SH SYNOPSIS",
        "\\fBpatience\\fR [\\fB\\-\\-lang\\fR ru] \\fICOMMAND\\fR [\\fIARGUMENTS\\fR]",
        ".SH DESCRIPTION",
        *man_section(app),
        ".SH COMMANDS",
    ]
    for name, command in app.commands.items():
        arguments = (each.metavar for each in command.params if each.param_type_name == "argument")
        lines += [f".SS {' '.join([name, *arguments])}", *man_section(command)]
    lines += [".SH GAMES", roff(", ".join(game.name for game in all_games()))]
    lines += [".SH ENVIRONMENT", ".TP", ".B PATIENCE_LANG", "The language: en or ru."]
    lines += [".TP", ".B NO_COLOR", "Draw boards without colour."]
    return "\n".join(lines) + "\n"


def files():
    pages = {"games/README.md": games_index(), "win-rates.md": rates_page()}
    pages["rule-keys.md"] = rule_keys_page()
    # A run that was stopped, or measured only some laws, may have saved part of a game's row.
    rows = [laws.row(game, found) for game, found in FAIR_LAWS.items() if found.keys() >= set(LAWS)]
    pages["contributing/fair-laws.md"] = laws.PAGE.format(table=table(laws.HEADINGS, rows))
    pages |= {f"games/{game.name}.md": game_page(game) for game in all_games()}
    made = {name: f"{NOTICE}\n{text}" for name, text in pages.items()}
    for game in all_games():
        view = Scene(from_seed(variant_of(game.name), SAMPLE_SEED), SAMPLE_SEED)
        made[f"pictures/{game.name}.svg"] = svg_board(view)
    return made | {"patience.1": man_page(), "../engine/rules/file/schema.json": schema_text()}


if __name__ == "__main__":
    for file_name, content in files().items():
        (DOCS / file_name).parent.mkdir(exist_ok=True)
        (DOCS / file_name).write_text(content, "utf-8")
