"""The settings of a running app: changed at once, and written behind the screen."""

import threading

from companion.live.disk import DiskWriter
from companion.settings import Settings
from companion.store.home import Home
from companion.store.settings import load_settings, save_settings


class SettingsFile:
    def __init__(self, home: Home, disk: DiskWriter) -> None:
        self.value = self._written = Settings()
        self._home, self._disk = home, disk
        self._lock = threading.Lock()

    def change(self, **changes: object) -> None:
        def write(home: Home) -> None:
            save_settings(home.settings, settings, self._written)
            if home == self._home:
                self._written = settings

        with self._lock:
            settings = self.value = self.value.replace(**changes)
            self._disk.keep("settings", write)

    def change_display(self, **changes: object) -> None:
        self.change(display=self.value.display.replace(**changes))

    def reload(self) -> None:
        """Take up what is in the file now. A broken file raises BadInput, and changes nothing."""
        self.value = self._written = load_settings(self._home.settings)

    def take_in(self, rescued: Home) -> None:
        """Keep the settings that an earlier run could write only to a spare home."""
        if rescued.settings.exists():
            self.change(**dict(load_settings(rescued.settings)))

    def use_defaults(self) -> None:
        self.value = self._written = Settings()
