"""Time and peak memory of the commands on the worst files, against a small good one.

python -m tools.bench_files. Each figure is one run of the real command, start-up included: its CPU
time and its peak resident memory. The run fails only if a command gives the wrong exit status.
"""

import json
import os
import shutil
import subprocess
import sys
import tempfile
import zipfile
from collections.abc import Iterator
from concurrent.futures import ProcessPoolExecutor
from itertools import cycle, islice
from pathlib import Path
from typing import Any, NamedTuple

EXAMPLES = Path(__file__).resolve().parent.parent / "docs" / "examples"
GOOD = "a small good file"
_TEXT_BYTES = 5 * 2**20 - 1000


class Case(NamedTuple):
    command: str
    what: str
    path: Path
    status: int = 0


def _compact(value: object) -> str:
    return json.dumps(value, separators=(",", ":"))


def _filled(item: str, around: str = "[%s]") -> str:
    return around % ",".join([item] * (_TEXT_BYTES // (len(item) + 1)))


def _texts() -> Iterator[tuple[str, str, str, int]]:
    serve, hand = ((EXAMPLES / name).read_text() for name in ("serve.json", "hand.json"))
    yield "serve", GOOD, serve, 0
    yield "serve", "5 MB of good serves", _filled(_compact(json.loads(serve))), 0
    yield "serve", "5 MB of empty serves", _filled("{}"), 2
    yield "serve", "5 MB of nested lists", _filled("[" * 100 + "]" * 100), 2
    yield "best", GOOD, hand, 0
    yield "best", "5 MB of empty cards", _filled("{}", '{"teas":[],"hand":[%s]}'), 2
    yield "sets import", GOOD, "flavor,fleet,value\nsalt,pink,1\n", 0
    yield "sets import", "5 MB of blank lines", "\n" * _TEXT_BYTES, 2
    yield "sets import", "5 MB in one row", _filled("ab", "%s"), 2
    yield from _logs(json.loads(serve))


def _logs(serve: object) -> Iterator[tuple[str, str, str, int]]:
    from companion.games import game_named
    from companion.match import simulate
    from companion.store.logs import MAX_EVENTS, log_text

    def played(name: str) -> str:
        return log_text(simulate(game_named(name), game_named(name).player_counts[0], 0))

    def log(name: str, first: Any, *repeated: Any) -> str:
        header = json.loads(played(name).partition("\n")[0]) | {"entries": MAX_EVENTS}
        lines = [_compact({"entry": "play", "events": [event]}) for event in (first, *repeated)]
        return "\n".join([_compact(header), lines[0], *islice(cycle(lines[1:]), MAX_EVENTS - 1)])

    payment = {"reason": "serve", "seat": 0, "round": 1, "doubloons": 15}
    paid, passed = {"kind": "paid", "payment": payment}, {"kind": "passed", "seat": 0}
    amended = paid | {"kind": "amended", "line": 0}
    served = paid | {"payment": payment | {"serve": serve}}
    yield "replay", GOOD, played("high-teas"), 0
    yield "replay", "100,000 payments", log("high-teas", paid, paid), 0
    yield "replay", "100,000 amendments", log("solo", paid, amended), 0
    yield "replay", "100,000 duel turns", log("duel", passed, passed), 0
    yield "replay", "100,000 serves with cards", log("high-teas", served, served), 0
    yield "replay", "the same, cut short", log("high-teas", served, served)[:-9], 2


def _photos(folder: Path) -> Iterator[Case]:
    import numpy as np
    from PIL import Image

    with Image.open(EXAMPLES / "mat.jpg") as mat:
        large = mat.resize((9232, 6924), Image.Resampling.BILINEAR)
    large.save(folder / "large.jpg")
    large.save(folder / "large.webp", method=0)
    (folder / "cut.jpg").write_bytes((folder / "large.jpg").read_bytes()[:-9000])
    noise = np.random.default_rng(0).integers(0, 256, (3000, 4000), np.uint8)
    Image.fromarray(noise).save(folder / "noise.jpg")
    for command in ("serve", "dice", "markers"):
        yield Case(command, GOOD, EXAMPLES / "mat.jpg")
        yield Case(command, "64-megapixel JPEG", folder / "large.jpg")
    yield Case("markers", "the same, cut short", folder / "cut.jpg", 2)
    yield Case("markers", "64-megapixel WebP", folder / "large.webp")
    yield Case("markers", "12 megapixels of noise", folder / "noise.jpg")


def _backups(folder: Path) -> Iterator[Case]:
    from companion.store.backups import back_up
    from companion.store.home import Home
    from companion.store.journal import Journal

    good, _ = back_up(Home(folder / "empty"), Journal(None), folder)
    names = [f"sets/set-{number}.json" for number in range(200)]
    with zipfile.ZipFile(good) as archive:
        manifest = json.loads(archive.read("manifest.json")) | {"files": names}
    with zipfile.ZipFile(folder / "big.zip", "w", zipfile.ZIP_DEFLATED, compresslevel=1) as archive:
        archive.writestr("manifest.json", _compact(manifest))
        for name in (*names, "journal.sqlite3"):
            archive.writestr(name, bytes(_TEXT_BYTES))
    yield Case("restore", GOOD, good)
    yield Case("restore", "1,000 MB unpacked, damaged", folder / "big.zip", 2)


def write_cases(folder: Path) -> list[Case]:
    cases = []
    for number, (command, what, text, status) in enumerate(_texts()):
        cases.append(Case(command, what, folder / f"{number}.json", status))
        cases[-1].path.write_text(text, encoding="utf-8")
    return [*cases, *_photos(folder), *_backups(folder)]


def measure(case: Case, home: Path) -> tuple[int, float, float]:
    """The exit status, seconds and megabytes."""
    program = Path(sys.executable).with_name("quartermaster")
    line = [str(program), "--home", str(home), *case.command.split(), str(case.path)]
    with subprocess.Popen(line, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL) as child:
        _, status, used = os.wait4(child.pid, 0)
    shutil.rmtree(home, ignore_errors=True)
    return os.waitstatus_to_exitcode(status), used.ru_utime + used.ru_stime, used.ru_maxrss / 1024


def main() -> None:
    failed = False
    with tempfile.TemporaryDirectory() as folder:
        # A child's peak starts from its parent's, so this process imports and holds little.
        with ProcessPoolExecutor(1) as writer:
            cases = writer.submit(write_cases, Path(folder)).result()
        print(f"{'':40}exit{'CPU time':>12}{'ratio':>7}{'peak':>10}{'ratio':>7}")
        for case in cases:
            status, seconds, megabytes = measure(case, Path(folder, "home"))
            if case.what == GOOD:
                good_seconds, good_megabytes = seconds, megabytes
            failed |= status != case.status
            time = f"{seconds:10.2f} s{seconds / good_seconds:7.1f}"
            peak = f"{megabytes:7.0f} MB{megabytes / good_megabytes:7.1f}"
            print(f"{case.command:12}{case.what:28}{status:4}{time}{peak}", flush=True)
    sys.exit(failed)


if __name__ == "__main__":
    main()
