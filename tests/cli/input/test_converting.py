"""A value that is kept away from Pydantic comes out as Typer itself would have converted it."""

import pytest
import typer

from patience.cli.app import build_app
from patience.cli.input.typer_internals import Context, convert_only_if_needed

TYPED = ("", " a ", "json", "hard", "0", "1", "007", "1024", "1025", "-1", "1.5", "٣", "9" * 30)
GROUP = typer.main.get_command(build_app())


def outcome(converter, value, parameter, ctx):
    try:
        return repr(converter.coerce(value, param=parameter, ctx=ctx))
    except typer.BadParameter as error:
        return error.message


@pytest.mark.parametrize("command", [GROUP, *GROUP.commands.values()], ids=lambda each: each.name)
def test_every_parameter_converts_as_typer_does(command):
    ctx = Context(command)
    for parameter in command.params:
        typers = parameter.get_runtime_param()
        convert_only_if_needed(parameter)
        ours = parameter.get_runtime_param()
        assert ours is not typers
        is_list = parameter.multiple or parameter.nargs == -1
        typed = (*TYPED, *(parameter.type_descriptor.choices or ()))
        for value in [typed] if is_list else [None, parameter.default, *typed]:
            assert outcome(ours, value, parameter, ctx) == outcome(typers, value, parameter, ctx)
