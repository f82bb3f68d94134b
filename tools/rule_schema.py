"""The JSON Schema of rule files, made from the keys that the reader checks them by."""

import json

from patience.engine.rules.file.keys import (
    GROUPS,
    MORE_PILES,
    MOST_ENTRIES,
    NUMBERING_PROGRAMS,
    SECTIONS,
    TOP,
)
from patience.engine.translation import LANGUAGES

STRING = {"type": "string"}
TEXT = {"$ref": "#/definitions/text"}
RANK = [STRING, {"type": "integer", "minimum": 2, "maximum": 10}]
# Each form that is neither a section nor a list takes any of these.
FORMS = {
    "choice": [],
    "flag": [{"type": "boolean"}],
    "string": [STRING],
    "text": [TEXT],
    "texts": [TEXT, {"type": "array", "items": TEXT}],
    "piles": [STRING, {"type": "array", "items": STRING}],
    "ranks": [*RANK, {"type": "array", "items": {"anyOf": RANK}}],
    "measure": [{"type": "number"}],
}
WHOLE = {"type": "integer", "minimum": 0}
# Each key of the form `list` is here, with what its list holds.
LISTS = {
    "deal-numbers": {"items": {"enum": list(NUMBERING_PROGRAMS)}},
    "face-down": {"items": WHOLE},
    "face-down-rows": {"items": {**WHOLE, "minimum": 1}},
    "range": {"items": WHOLE, "minItems": 2, "maxItems": 2},
    "shape": {"items": STRING},
    "to-left": {"items": {**WHOLE, "minimum": 1}},
    "values": {"items": {"anyOf": [STRING, WHOLE, {"type": "boolean"}]}},
}


def forms_of(name, key):
    section = {"$ref": f"#/definitions/{name}"}
    if key.form == "table":
        return [section]
    if key.form == "tables":
        return [{"type": "array", "items": section, "maxItems": MOST_ENTRIES}, section]
    if key.form == "named tables":
        return [{"type": "object", "additionalProperties": section, "maxProperties": MOST_ENTRIES}]
    if key.form == "list":
        return [{"type": "array", "maxItems": MOST_ENTRIES, **LISTS[name]}]
    return FORMS[key.form]


def key_schema(name, key):
    takes = [{"enum": list(key.words)}] if key.words else []
    if key.numbers:
        takes.append({"type": "integer", "minimum": key.numbers[0], "maximum": key.numbers[-1]})
    takes += forms_of(name, key)
    # In this draft a reference hides whatever stands beside it, so it is always wrapped.
    is_plain = len(takes) == 1 and "$ref" not in takes[0]
    default = {} if key.default is None else {"default": key.default}
    return {"description": key.about, **default, **(takes[0] if is_plain else {"anyOf": takes})}


def table_schema(keys):
    needed = [name for name, key in keys.items() if key.needed]
    return {
        "type": "object",
        "properties": {name: key_schema(name, key) for name, key in keys.items()},
        **({"required": needed} if needed else {}),
        "additionalProperties": False,
    }


def schema_text():
    definitions = {name: table_schema(keys) for name, keys in SECTIONS.items()}
    kinds = ({"kind": MORE_PILES["kind"]._replace(words=(kind,))} | GROUPS[kind] for kind in GROUPS)
    definitions["piles"] = {"anyOf": list(map(table_schema, kinds))}
    by_language = {
        "type": "object",
        "properties": dict.fromkeys(LANGUAGES, STRING),
        "minProperties": 1,
        "additionalProperties": False,
    }
    definitions["text"] = {"anyOf": [STRING, by_language]}
    schema = {
        "$schema": "http://json-schema.org/draft-07/schema#",
        "$comment": "Written by make docs: change its source, not this file.",
        "title": "A rule file of Patience",
        **table_schema(TOP),
        "definitions": definitions,
    }
    return json.dumps(schema, indent=1) + "\n"
