"""Reads and writes the profiles' files. The fitter names a weight by its path: `tableau.loose`."""

import json
import tomllib

HEADING = "# tools/fit.py writes all but the `chosen` keys: see docs/contributing/tuning.md.\n"


def by_path(weights):
    """Return a `Tactics`, or a family's weights, as one flat table with the groups last."""
    table = weights if isinstance(weights, dict) else weights._asdict()
    own = {name: value for name, value in table.items() if isinstance(value, int)}
    return own | {
        f"{group}.{name}": value
        for group, values in table.items()
        if isinstance(values, tuple)
        for name, value in values._asdict().items()
    }


def as_table(weights):
    """Return flat weights as a profile has them. A group leaves out those that are 0."""
    table = {}
    for path, value in weights.items():
        group, _, name = path.rpartition(".")
        if group:
            table.setdefault(group, {}).update({name: value} if value else {})
        else:
            table[name] = value
    return table


def _key(name):
    return json.dumps(name) if " " in name else name


def _value(value):
    if not isinstance(value, dict):
        return json.dumps(value)
    pairs = ", ".join(f"{key} = {_value(each)}" for key, each in value.items())
    return f"{{ {pairs} }}" if pairs else "{}"


def text_of(parts):
    lines = []
    for part, entry in parts.items():
        lines += ["", f"[{part}]"]
        for key, value in entry.items():
            if isinstance(value, dict):
                lines += [f"{key}.{_key(name)} = {_value(each)}" for name, each in value.items()]
            else:
                lines += [f"{key} = {_value(value)}"]
    return HEADING + "\n".join(lines) + "\n"


def read(folder, name):
    return tomllib.loads((folder / f"{name}.toml").read_text(encoding="utf-8"))


def save(folder, name, part, **changes):
    """Change some keys of one part of a profile, and leave the rest of its file as it is."""
    parts = read(folder, name)
    parts[part] |= changes
    (folder / f"{name}.toml").write_text(text_of(parts), encoding="utf-8", newline="\n")
