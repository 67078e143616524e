"""Help that names arguments as the manual does, without Python's types."""

from typing import Any

from typer.core import TyperCommand


class PlainCommand(TyperCommand):
    def collect_usage_pieces(self, ctx: Any) -> list[str]:
        pieces = ["[OPTIONS]"]
        for argument in self._of_kind("argument", ctx):
            name = _name(argument) if argument.required else f"[{_name(argument)}]"
            pieces.append(name + ("..." if argument.nargs != 1 else ""))
        return pieces

    def format_options(self, ctx: Any, formatter: Any) -> None:
        arguments = [(_name(each), each.help) for each in self._of_kind("argument", ctx) if each.help]
        options = [row for each in self._of_kind("option", ctx) if (row := each.get_help_record(ctx))]
        for heading, rows in (("Arguments", arguments), ("Options", options)):
            if rows:
                with formatter.section(heading):
                    formatter.write_dl(rows)

    def _of_kind(self, kind: str, ctx: Any) -> list[Any]:
        return [each for each in self.get_params(ctx) if each.param_type_name == kind]


def _name(argument: Any) -> str:
    return str(argument.metavar or argument.name).upper()
