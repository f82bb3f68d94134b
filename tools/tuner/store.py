"""Reads and writes files of weight sets."""

import json
import tomllib
from pathlib import Path

from patience.engine.solver.tuning import read_sets

HEADING = """\
# Search weights, written by tools/tune.py: see docs/tuning.md. A game gets the first set whose
# traits its rules all have. A set's label only tells what it was tuned on.
"""


def hand_made():
    """By label: starting points, and the mark to beat."""
    text = Path(__file__).with_name("hand-made.toml").read_text(encoding="utf-8")
    return {each.label: each.tactics for each in read_sets(text)}


def table_of(tactics):
    """What `tactics_from` reads back. Within a group, a weight that is left out is 0."""
    return {
        name: {key: weight for key, weight in value._asdict().items() if weight}
        if isinstance(value, tuple)
        else value
        for name, value in tactics._asdict().items()
        if value is not None
    }


def _value(value):
    if not isinstance(value, dict):
        return json.dumps(value)
    pairs = ", ".join(f"{key} = {_value(each)}" for key, each in value.items())
    return f"{{ {pairs} }}" if pairs else "{}"


def text_of(entries):
    lines = []
    for label, entry in entries.items():
        lines += ["", f"[{label}]"]
        lines += [f"{key} = {_value(value)}" for key, value in entry.items() if key != "weights"]
        lines += [f"weights.{key} = {_value(value)}" for key, value in entry["weights"].items()]
    return "\n".join(lines) + "\n"


def save(path, label, entry, order):
    """Replaces one set, and leaves the others as they are."""
    entries = tomllib.loads(path.read_text(encoding="utf-8")) | {label: entry}
    text = HEADING + text_of({each: entries[each] for each in order if each in entries})
    read_sets(text)  # never write a file that the solver would refuse
    spare = path.with_suffix(".new")
    spare.write_text(text, encoding="utf-8", newline="\n")
    spare.replace(path)
