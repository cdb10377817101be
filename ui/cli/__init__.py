"""The command line. Each command is a module of this package, imported only when it is used."""

import gettext
import importlib
import io
import os
import pkgutil
import sys
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

import click

from companion.errors import BadInput, clipped
from companion.language import CATALOGUES, DOMAIN
from companion.store.files import cause_of
from companion.store.home import Home
from hw.memory import OutOfMemory, is_out_of_memory
from ui.cli._output import BAD_INPUT_EXIT, complain
from ui.text import _

if CATALOGUES.language != "en":  # Click looks for its own words in the default catalogue
    gettext.bindtextdomain(DOMAIN, CATALOGUES.folder)
    gettext.textdomain(DOMAIN)


class _Commands(click.Group):
    def list_commands(self, ctx: click.Context) -> list[str]:
        return [found.name for found in pkgutil.iter_modules(__path__) if found.name[0] != "_"]

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        if cmd_name not in self.list_commands(ctx):
            return None
        os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")  # idle threads would spin
        command: click.Command = importlib.import_module(f"{__name__}.{cmd_name}").command
        return command

    def parse_args(self, ctx: click.Context, args: list[str]) -> list[str]:
        if isinstance(sys.stdout, io.TextIOWrapper):  # its encoding may lack the letters of a name
            sys.stdout.reconfigure(errors="backslashreplace")
        with _faults_as_one_line(ctx):
            return super().parse_args(ctx, args)

    def invoke(self, ctx: click.Context) -> object:
        with _faults_as_one_line(ctx):
            return super().invoke(ctx)


@contextmanager
def _faults_as_one_line(ctx: click.Context) -> Iterator[None]:
    """A mistyped command line, or a path that the system refuses, is bad input like any other."""
    try:
        yield
    except click.exceptions.NoArgsIsHelpError:
        raise
    except click.UsageError as error:
        cause = " ".join(error.format_message().split())
        complain(
            _("{cause} (see {command_path} --help)").format(
                cause=cause, command_path=(error.ctx or ctx).command_path
            )
        )
        ctx.exit(BAD_INPUT_EXIT)
    except BadInput as error:
        complain(str(error))
        ctx.exit(BAD_INPUT_EXIT)
    except BrokenPipeError:  # which click deals with
        raise
    except OSError as error:
        complain(f"{error.filename}: {cause_of(error)}" if error.filename else cause_of(error))
        if error.filename is None:  # the output's own disk, of which Python would complain at exit
            with suppress(OSError):
                sys.stdout.close()
        ctx.exit(BAD_INPUT_EXIT)
    except Exception as error:
        if not is_out_of_memory(error):
            raise
        complain(str(OutOfMemory()))
        ctx.exit(BAD_INPUT_EXIT)


def _address(
    _ctx: click.Context, _option: click.Parameter, given: str | None
) -> tuple[str | None, int | None] | None:
    """Split HOST:PORT. A part that is left out is None."""
    if not given:
        return None if given is None else (None, None)
    host, colon, port = given.rpartition(":")
    if not (colon and port.isdecimal() and len(port) <= 5 and int(port) < 2**16):
        raise click.BadParameter(
            _("{given!r} is not HOST:PORT, as in 192.168.1.20:8765").format(given=clipped(given))
        )
    return host.strip("[]") or None, int(port)


@click.group(
    cls=_Commands,
    invoke_without_command=True,
    help=_("Score real tabletop games. With no command, open the app."),
)
@click.option(
    "--home",
    type=click.Path(file_okay=False, path_type=Path),
    envvar="QUARTERMASTER_HOME",
    show_envvar=True,
    help=_("The folder for all stored data."),
)
@click.option(
    "--camera", metavar="SOURCE", help=_("auto, none, pi, usb:N, or a video, photo or folder.")
)
@click.option("--demo", is_flag=True, help=_("Open a game on the virtual table."))
@click.option("--fullscreen", is_flag=True, help=_("Fill the screen, as the app does on a Pi."))
@click.option(
    "--phones",
    metavar="[HOST:PORT]",
    is_flag=False,
    flag_value="",
    callback=_address,
    help=_("Invite phones, and print the link. The default is this machine's local address."),
)
@click.version_option(package_name="quartermaster-companion")
@click.pass_context
def main(
    ctx: click.Context,
    home: Path | None,
    camera: str | None,
    demo: bool,
    fullscreen: bool,
    phones: tuple[str | None, int | None] | None,
) -> None:
    ctx.obj = Home.at(home)
    if ctx.invoked_subcommand is None:
        from ui.launch import run

        run(ctx.obj, camera=camera, demo=demo, fullscreen=fullscreen, phones=phones)
