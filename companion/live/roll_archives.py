"""Where the Dice screen keeps its rolls and choices: in the home or, for a demo, nowhere."""

from concurrent.futures import Future
from datetime import datetime
from functools import partial
from pathlib import Path
from typing import Protocol

from companion.dice.logbook import Logbook, Series
from companion.dice.rolls import LoggedRoll
from companion.dice.setup import SETUP_MEMO, DiceSetup
from companion.language import _
from companion.live.storage import Storage
from companion.store.journal import Journal
from companion.store.roll_tallies import (
    EarlierRolls,
    KeepRoll,
    OpenedBook,
    earlier_rolls,
    open_book,
)
from companion.store.rolls import encode_roll, export_rolls, stored_rolls
from companion.taught_faces import TAUGHT_FACES_MEMO, TaughtFaces


class RollArchive(Protocol):
    setup: DiceSetup
    taught: TaughtFaces

    def open(self, series: int) -> Future[OpenedBook]: ...

    def recall(self, number: int, series: Series) -> Future[EarlierRolls]: ...

    def keep(self, roll: LoggedRoll) -> None: ...

    def export(self, folder: Path) -> Path:
        """Save every series as CSV, or raise OSError. The call is slow."""


class HomeArchive:
    """The archive of a home. All reading is done in the pool, so it holds up no saving."""

    def __init__(self, storage: Storage) -> None:
        self._storage, self._disk = storage, storage.disk

    @property
    def setup(self) -> DiceSetup:
        return self._storage.memos.get(SETUP_MEMO, DiceSetup) or DiceSetup()

    @setup.setter
    def setup(self, setup: DiceSetup) -> None:
        self._storage.memos.keep(SETUP_MEMO, setup)

    @property
    def taught(self) -> TaughtFaces:
        return self._storage.taught_faces

    @taught.setter
    def taught(self, taught: TaughtFaces) -> None:
        self._storage.memos.keep(TAUGHT_FACES_MEMO, taught)

    def open(self, series: int) -> Future[OpenedBook]:
        job = partial(open_book, series=series, unsaved=self._unsaved())

        def open_and_keep_tallies() -> OpenedBook:
            opened = self._disk.read(job)
            if opened.counted:
                self._disk.write(opened.counted, wait=False)
            return opened

        return self._storage.pool.submit(open_and_keep_tallies)

    def recall(self, number: int, series: Series) -> Future[EarlierRolls]:
        return self._disk.look_up(partial(earlier_rolls, number=number, series=series))

    def keep(self, roll: LoggedRoll) -> None:
        self._disk.write(KeepRoll(roll.key, encode_roll(roll)))

    def export(self, folder: Path) -> Path:
        unsaved = {write.key: write.body for write in self._unsaved()}

        def save(journal: Journal) -> Path | OSError:
            rolls = (r for r in stored_rolls(journal, unsaved) if isinstance(r, LoggedRoll))
            try:
                return export_rolls(rolls, folder, datetime.now())
            except OSError as error:  # which would otherwise be blamed on the journal
                return error

        if isinstance(outcome := self._disk.read(save), OSError):
            raise outcome
        return outcome

    def _unsaved(self) -> list[KeepRoll]:
        return [write for write in self._disk.unwritten() if isinstance(write, KeepRoll)]


class DemoArchive:
    """The archive of a demo, which begins empty and stores nothing."""

    def __init__(self) -> None:
        self.setup, self.taught = DiceSetup(), TaughtFaces()

    def open(self, series: int) -> Future[OpenedBook]:
        opened: Future[OpenedBook] = Future()
        opened.set_result(OpenedBook(Logbook(), 0, None))
        return opened

    def recall(self, number: int, series: Series) -> Future[EarlierRolls]:
        recalled: Future[EarlierRolls] = Future()
        recalled.set_result(EarlierRolls(number, {}, series.first_place))
        return recalled

    def keep(self, roll: LoggedRoll) -> None:
        """A demo's rolls live only in its logbook."""

    def export(self, folder: Path) -> Path:
        raise OSError(_("the demo stores nothing"))
