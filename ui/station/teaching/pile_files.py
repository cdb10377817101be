"""A pile's pictures as files, so that cards which are not yet checked outlast a restart."""

from collections.abc import Mapping
from contextlib import suppress
from hashlib import sha256

from companion.card_keys import printed_key
from companion.high_teas.teaching import Kind
from companion.live.storage import Storage
from companion.store.files import write_atomically
from companion.store.home import Home
from ui.station.teaching.pile import Pile

_FOLDER = "unchecked"


def stored_pile(storage: Storage, set_name: str, kind: Kind) -> Pile:
    """Take up a set's pile. A file's name is its checksum, so a damaged one is passed over."""
    own_home = storage.home
    folder = own_home.folder / _FOLDER / f"{sha256(set_name.encode()).hexdigest()[:10]}-{kind}"

    def keep(pictures: Mapping[str, bytes]) -> None:
        def write(home: Home) -> None:
            if home != own_home:  # a spare home holds only what cannot be laid out again
                return
            for file in folder.glob("*.jpg"):
                if file.stem not in pictures:
                    file.unlink()
            for key, picture in pictures.items():
                if not (file := folder / f"{key}.jpg").exists():
                    write_atomically(file, picture)

        storage.disk.keep(f"pile {folder.name}", write)

    pile, taught = Pile(kind, keep), storage.sets.faces(set_name)
    for file in sorted(folder.glob("*.jpg")):
        with suppress(OSError):
            if printed_key(picture := file.read_bytes()) == file.stem and file.stem not in taught:
                pile.pictures[file.stem] = picture
    return pile
