"""The command line. Each command is a module of this package, imported only when it is used."""

import importlib
import pkgutil
from pathlib import Path

import click

from companion.errors import BadInput
from ui.cli._output import BAD_INPUT_EXIT, complain


class _Commands(click.Group):
    def list_commands(self, ctx: click.Context) -> list[str]:
        return [found.name for found in pkgutil.iter_modules(__path__) if found.name[0] != "_"]

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        if cmd_name not in self.list_commands(ctx):
            return None
        command: click.Command = importlib.import_module(f"{__name__}.{cmd_name}").command
        return command

    def invoke(self, ctx: click.Context) -> object:
        try:
            return super().invoke(ctx)
        except BadInput as error:
            complain(str(error))
            ctx.exit(BAD_INPUT_EXIT)


@click.group(cls=_Commands, invoke_without_command=True)
@click.option("--home", type=click.Path(path_type=Path), envvar="QUARTERMASTER_HOME")
def main(home: Path | None) -> None:
    """Score real tabletop games. With no command, open the app."""
