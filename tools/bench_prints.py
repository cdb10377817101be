"""Measure how well and how fast cards are known by their print, beside plain SIFT in the same run.

python -m tools.bench_prints [FOLDER] [--serves 500], where FOLDER/cards has a folder for each real
deck, with cards/, photos/ and truth.json. Times are CPU time on one thread.
"""

import json
import resource
import time
from collections import Counter
from collections.abc import Callable, Iterable, Sequence
from functools import partial
from pathlib import Path
from statistics import median

import click
import cv2

from companion.high_teas.teaching import CARDS_IN_A_BOX
from hw.photos import load_photo
from tools.plain_sift import PlainSift
from tools.scenes import owner
from tools.scenes.decks import STYLES, half_of, library_of
from tools.scenes.films import still, timed
from tools.scenes.printed import make_serve, taught_pictures
from ui.demo.made_up_decks import Style, made_up_deck
from vision.cards.by_print import name_cards
from vision.cards.library import Library, checked_card
from vision.mat.reader import read_mat
from vision.mat.watcher import MatWatcher
from vision.pixels import Pixels

TIMED_SERVES = 5  # of each deck
STILL_FRAMES = 300


def cpu_ms(work: Callable[[], object]) -> float:
    started = time.process_time()
    work()
    return 1000 * (time.process_time() - started)


def real_cards(deck: Path) -> dict[str, Pixels]:
    return {path.stem: load_photo(path) for path in sorted((deck / "cards").iterdir())}


def prepared(cards: dict[str, Pixels]) -> Library:
    library = Library({name: checked_card(picture) for name, picture in cards.items()})
    library.prepare()
    return library


def score_photos(
    deck: Path, cards: Iterable[str], read: Callable[[Pixels], list[str]]
) -> Counter[str]:
    """How many of the taught `cards` lie in a deck's photos, and how many are named or wrong."""
    total: Counter[str] = Counter()
    for file, names in json.loads((deck / "truth.json").read_text(encoding="utf-8")).items():
        photo, wanted = load_photo(deck / file), Counter(name for name in names if name in cards)
        started = time.process_time()
        got = Counter(read(photo))
        total.update(ms=round(1000 * (time.process_time() - started)), cards=wanted.total())
        total.update(named=(got & wanted).total(), wrong=(got - wanted).total())
    return total


def score_ours(deck: Path, cards: dict[str, Pixels]) -> Counter[str]:
    library = prepared(cards)
    return score_photos(deck, cards, lambda photo: name_cards(photo, library)[0])


def real_decks(folder: Path) -> int:
    """Print a line for each deck of real photos, and return the number of wrong names."""
    wrong = 0
    for deck in sorted(path for path in folder.iterdir() if (path / "truth.json").is_file()):
        cards = real_cards(deck)
        ours, plain = score_ours(deck, cards), score_photos(deck, cards, PlainSift(cards).names)
        half = score_ours(deck, dict(list(cards.items())[::2]))
        print(
            f"{deck.name}: {ours['named']} of {ours['cards']} named, {ours['wrong']} wrong,"
            f" {ours['ms']} ms; SIFT {plain['named']} named, {plain['wrong']} wrong,"
            f" {plain['ms']} ms; ratio {ours['ms'] / plain['ms']:.2f} (aim: 0.5);"
            f" half untaught: {half['named']} of {half['cards']}, {half['wrong']} wrong",
            flush=True,
        )
        wrong += ours["wrong"] + half["wrong"]
    return wrong


def verdicts(
    style: Style, library: Library, seeds: Iterable[int], keys: Sequence[str] | None = None
) -> Counter[str]:
    """How seeded serves are read, drawn from the whole box or from `keys`."""
    serves = (make_serve(style, seed, keys) for seed in seeds)
    return Counter(serve.verdict(read_mat(serve.picture, library=library).mat) for serve in serves)


def speed(style: Style, library: Library, pictures: dict[str, Pixels], first: int) -> str:
    plain = PlainSift(pictures)
    frames = [make_serve(style, first + n).picture for n in range(TIMED_SERVES)]
    ours = [cpu_ms(partial(read_mat, frame, library=library)) for frame in frames]
    theirs = [cpu_ms(partial(plain.names, frame)) for frame in frames]
    ratio = median(a / b for a, b in zip(ours, theirs, strict=True))
    return f"{median(ours):.0f} ms, SIFT {median(theirs):.0f} ms, ratio {ratio:.2f} (aim: 0.25)"


def still_table(library: Library | None, picture: Pixels) -> float:
    """The cost of a frame once the table has been read, in milliseconds."""
    watcher, shots = MatWatcher(library=library), list(timed(still(picture, STILL_FRAMES), 30))
    for shot in shots[:30]:
        watcher.feed(*shot)
    return cpu_ms(lambda: [watcher.feed(*shot) for shot in shots[30:]]) / len(shots[30:])


def teaching(style: Style, pictures: dict[str, Pixels]) -> str:
    asked = wrong = 0
    for kind in CARDS_IN_A_BOX:
        own = {key: pictures[key] for key in owner.keys_of(style, kind)}
        answers, faces = owner.teach(style, kind, own)
        asked, wrong = asked + answers, wrong + len(owner.to_correct(style, faces))
    return f"{asked} questions, {wrong} of {len(pictures)} cards to correct"


def made_up_box(style: Style, seeds: range) -> int:
    """Print the figures for one made-up deck, and return the number of wrong serves."""
    pictures, keys = taught_pictures(style, list(made_up_deck(style))), half_of(style)
    whole, half = library_of(style, pictures), library_of(style, {k: pictures[k] for k in keys})
    print(f"{style.name}: prepared in {cpu_ms(whole.prepare):.0f} ms", flush=True)
    print(f"  teaching: {teaching(style, pictures)}", flush=True)
    wrong = 0
    for title, library, some, drawn_from in (
        ("all taught", whole, seeds, None),
        ("half taught, any cards", half, seeds[::3], None),
        ("half taught, those cards", half, seeds[::3], keys),
    ):
        rates = verdicts(style, library, some, drawn_from)
        print(
            f"  {title}: {rates['exact']} of {len(some)} exact, {rates['wrong']} wrong", flush=True
        )
        wrong += rates["wrong"]
    resting = still_table(whole, make_serve(style, seeds[0]).picture)
    peak_mb = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss // 1024
    print(f"  a still frame: {resting:.2f} ms; this benchmark's peak memory so far: {peak_mb} MB")
    print(f"  a serve: {speed(style, whole, pictures, seeds[0])}", flush=True)
    return wrong


@click.command()
@click.argument(
    "folder",
    required=False,
    envvar="QUARTERMASTER_TEST_DATA",
    type=click.Path(exists=True, file_okay=False, path_type=Path),
)
@click.option("--serves", default=500, type=click.IntRange(min=0), help="How many, in all.")
@click.option("--first", default=1000, help="The first seed. Tuning used those below 1000.")
@click.option("--deck", "decks", multiple=True, type=click.Choice(list(STYLES)))
def main(folder: Path | None, serves: int, first: int, decks: tuple[str, ...]) -> None:
    cv2.setNumThreads(1)
    print(f"OpenCV {cv2.__version__}, one thread")
    wrong = 0
    if folder is None:
        print("Real photos skipped: set QUARTERMASTER_TEST_DATA to the folder of reference photos.")
    else:
        wrong += real_decks(folder / "cards")
    decks = decks or tuple(STYLES)
    if seeds := range(first, first + serves // len(decks)):
        wrong += sum(made_up_box(STYLES[name], seeds) for name in decks)
    raise SystemExit(wrong > 0)


if __name__ == "__main__":
    main()
