"""`quartermaster serve`"""

import mimetypes
import time
from collections.abc import Callable, Iterable
from functools import cache
from pathlib import Path
from typing import get_args

import click

from companion.errors import BadInput
from companion.high_teas.cards import CardSet
from companion.high_teas.laid import Laid, read_laid
from companion.high_teas.serving import MAX_CARDS, Guest, Serve, judge_serve
from companion.store.card_sets import Sets
from companion.store.card_sets.choice import set_choices
from companion.store.files import open_file
from companion.store.home import Home
from companion.values import Note
from ui.cli._json_inputs import read_inputs
from ui.cli._output import Printout, answer_each, files_argument, json_option
from ui.cli._set_notices import load_set
from ui.text import _
from ui.text.serves import ServeVoice, doubloons, spelled_sum

_VOICE = ServeVoice()
_HEAD_BYTES = 64
_BEFORE_JSON = b"\xef\xbb\xbf\xfe\xff\0 \t\r\n"  # byte order marks and blanks, also in UTF-16


@click.command(help=_("Judge serves, from JSON files or photos of cards."))
@files_argument
@click.option("--set", "set_name", help=_("The card set in a photo, if you have several."))
@click.option(
    "--to", type=click.Choice(get_args(Guest)), help=_("Who is served, where a file does not say.")
)
@json_option
@click.pass_obj
def command(
    home: Home, files: tuple[Path, ...], set_name: str | None, to: Guest | None, as_json: bool
) -> None:
    reader = cache(lambda: _photo_reader(_chosen_set(home, set_name)))

    def answer(path: Path) -> Iterable[Printout | BadInput]:
        if _is_photo(path):
            return [_judge_photo(path, *reader()(path), to or "captain")]
        too_many = _("a serve holds at most {limit} cards").format(limit=MAX_CARDS)
        return (
            serve if isinstance(serve, BadInput) else _judge_file(serve, to)
            for serve in read_inputs(path, Serve, too_many)
        )

    answer_each(files, answer, as_json)


def _judge_file(serve: Serve, to: Guest | None) -> Printout:
    return _judge(serve if to is None or "to" in serve.model_fields_set else serve.replace(to=to))


def _is_photo(path: Path) -> bool:
    """By its content. Only a file that is neither JSON nor a known photo goes by its name."""
    with open_file(path) as file:
        head = file.read(_HEAD_BYTES)
    if head.lstrip(_BEFORE_JSON).startswith((b"{", b"[")):
        return False  # without waiting for the picture libraries to load
    from hw.photos import PHOTO_SUFFIXES, begins_like_a_photo

    suffix = path.suffix.lower()
    named_so = suffix in PHOTO_SUFFIXES or mimetypes.types_map.get(suffix, "").startswith("image/")
    return begins_like_a_photo(head) or named_so


def _chosen_set(home: Home, name: str | None) -> CardSet | None:
    """The set that cards other than practice cards belong to, or None if there are several."""
    if name is None:
        sets = Sets(home.sets)
        name, *others = set_choices(sets)
        if others or name not in sets.names():
            return None if others else CardSet(name, {})
    return load_set(home, name)


def _photo_reader(card_set: CardSet | None) -> Callable[[Path], tuple[Laid, float]]:
    """What reads a photo with this set, and says how many milliseconds the reading took."""
    from hw.photos import load_photo
    from ui.card_library import library_for
    from vision.mat.reader import read_mat

    library = library_for(card_set) if card_set and card_set.pictures else None
    if library:
        library.prepare()

    def read(path: Path) -> tuple[Laid, float]:
        photo = load_photo(path)
        started = time.perf_counter()
        laid = read_laid(read_mat(photo, library=library).mat, card_set.cards if card_set else {})
        fault = laid.why_incomplete and laid.why_incomplete.code
        if card_set is None and fault == "unknown-sticker":
            raise BadInput(_("there are several stickered sets: name one with --set"))
        return laid, round((time.perf_counter() - started) * 1000, 1)

    return read


def _judge(serve: Serve, /, **more: object) -> Printout:
    verdict = judge_serve(serve)
    reason = _VOICE.say(verdict.refusal) if verdict.refusal else None
    text = _("Refused. {reason}").format(reason=reason)
    if verdict.payout:
        text = f"{doubloons(verdict.doubloons)}: {spelled_sum(verdict.payout, verdict.bounty)}"
    if verdict.captains:
        text = _("{text}. Captains: {cards}").format(text=text, cards=", ".join(verdict.captains))
    keys = {
        "legal": verdict.legal,
        "bounty": verdict.bounty,
        "doubloons": verdict.doubloons,
        "captains": verdict.captains,
        "reason": reason,
        "code": verdict.refusal and verdict.refusal.code,
    }
    return Printout(text, keys | more)


def _judge_photo(path: Path, laid: Laid, ms: float, to: Guest) -> Printout:
    if laid.why_incomplete is not None:
        return _not_sure(laid.why_incomplete, path, ms)
    serve = laid.serve(to)
    cards = serve.model_dump(mode="json", exclude_none=True)
    return _judge(serve, sure=True, file=str(path), serve=cards, ms=ms)


def _not_sure(why_incomplete: Note, path: Path, ms: float) -> Printout:
    reason = _VOICE.say(why_incomplete)
    keys: dict[str, object] = {
        "legal": None,
        "bounty": None,
        "doubloons": 0,
        "captains": [],
        "reason": reason,
        "code": why_incomplete.code,
        "sure": False,
        "file": str(path),
        "serve": None,
        "ms": ms,
    }
    return Printout(_("Not scored. {reason}").format(reason=reason), keys)
