"""Bringing a running app into line with a backup that has just been restored."""

from typing import Any

from companion.match import Match
from companion.store.journal import GameHeader
from companion.store.settings import Settings
from ui.runtime import Runtime
from ui.runtime.eyes import camera_lock


def follow_restore(
    runtime: Runtime, last_game: tuple[Match[Any], GameHeader] | None, before: Settings
) -> None:
    """The game, the camera and the buttons were all set up from what has now been replaced."""
    if last_game:
        runtime.take_up(*last_game)
    else:
        runtime.put_game_away()
    settings, eyes = runtime.records.settings.value, runtime.eyes
    if settings.camera != before.camera:
        runtime.use_camera(settings.camera)
    else:
        eyes.feed.unlock()
        eyes.rig = camera_lock(eyes.feed, runtime.records)
    if settings.pins != before.pins:
        runtime.connect_buttons()
