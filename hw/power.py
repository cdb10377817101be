"""Shutting the Pi down, as whoever sits at its screen may do without sudo."""

import subprocess

from companion.language import _
from hw.board import is_pi

# There is nobody to type a password, so a refusal must come back as one.
COMMAND = ("systemctl", "--no-ask-password", "poweroff")
PATIENCE_S = 20.0


class ShutdownRefused(Exception):
    """The machine stays on. The message is the system's own reason."""


def can_shut_down() -> bool:
    """A laptop has other work open, and a switch of its own."""
    return is_pi()


def shut_down() -> None:
    """Returns once the system has agreed. It then ends this program as it does any other."""
    if not can_shut_down():
        raise ShutdownRefused(_("this is not a Raspberry Pi"))
    try:
        done = subprocess.run(
            COMMAND,
            stdin=subprocess.DEVNULL,
            capture_output=True,
            errors="replace",
            timeout=PATIENCE_S,
            check=False,
        )
    except subprocess.TimeoutExpired:
        raise ShutdownRefused(_("{command} gave no answer").format(command=COMMAND[0])) from None
    except OSError as error:
        raise ShutdownRefused(f"{COMMAND[0]}: {error.strerror}") from error
    if done.returncode:
        reason = done.stderr.strip().partition("\n")[0]
        raise ShutdownRefused(
            reason
            or _("{command} ended with status {returncode}").format(
                command=COMMAND[0], returncode=done.returncode
            )
        )
