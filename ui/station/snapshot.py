"""The snapshot: the one state of the station that every subscriber sees."""

from dataclasses import dataclass
from typing import Any

from pydantic_core import to_jsonable_python

from companion.dice.counting import result
from companion.dice.session import DiceSession
from companion.game import Question, Refusal
from companion.session import Session
from companion.settings import Display
from companion.values import Note
from hw.cameras import Status
from ui.station.phones import Company


@dataclass(frozen=True)
class Snapshot:
    """The game and the machine at one moment. It holds nobody's hand of cards.

    `game_number` changes when another game comes to the table.
    """

    session: Session[Any] | None
    game_number: int
    demo: bool
    camera: Status | None  # None while it is opening
    buttons: bool  # whether they are connected
    saved: bool  # whether all of this is on disk
    notices: tuple[Note, ...]  # faults that the table has yet to tap away
    display: Display
    quitting: bool
    dice: DiceSession | None  # while the Dice screen is open
    company: Company  # the phones

    @property
    def phone_seats(self) -> dict[int, int]:
        """The seat of each phone that has one in this game, by the phone's number."""
        invitation, session = self.company.invitation, self.session
        return invitation.seats(session.match.setup.players) if invitation and session else {}

    def as_json(self) -> dict[str, Any]:
        """Give what anybody at the table may know, in codes. Notices name files, so they stay."""
        shared = {
            "game": self.session and _game(self.session),
            "game_number": self.game_number,
            "demo": self.demo,
            "camera": self.camera,
            "buttons": self.buttons,
            "saved": self.saved,
            "roll": self.dice and _roll(self.dice),
            "phones": [
                {"number": phone.number, "seat": self.phone_seats.get(phone.number)}
                for phone in (self.company.invitation.phones if self.company.invitation else ())
            ],
        }
        plain: dict[str, Any] = to_jsonable_python(shared)
        return plain


def _game(session: Session[Any]) -> dict[str, Any]:
    match, situation = session.match, session.situation()
    return {
        "name": match.game.name,
        "players": match.setup.players,
        "round": match.game.round_of(match.state),
        "scores": match.result.scores,
        "over": match.result.over,
        "winners": match.result.winners,
        "spent": sorted(session.on_mat.spent),
        "serial": session.serial,
        "prompt": situation.prompt,
        "undo": situation.undo,
        "redo": situation.redo,
        "proposal": session.proposal and _question(session.proposal),
        "questions": {
            one.move.sender: _question(one.question) | {"serial": one.serial}
            for one in session.waiting
        },
        "ledger": match.game.ledger(match.state),
    }


def _roll(session: DiceSession) -> dict[str, Any] | None:
    if (roll := session.roll) is None:
        return None
    hits_on = session.setup.hits_on
    return {
        "faces": roll.faces,
        "status": roll.status,
        "dice": [
            {"face": die.face or None, "color": die.color or None, "kept": die.kept}
            for die in roll.dice
        ],
        "throw": session.log.throw,
        "total": roll.total,
        "hits_on": hits_on,
        "hits": hits_on and result(roll.dice, hits_on),
        "serial": session.serial,
    }


def _question(question: Question) -> dict[str, Any]:
    return {
        "note": question.note,
        "refusal": isinstance(question, Refusal),
        "answers": [answer.label for answer in question.answers],
        "default": question.default,
        "exhibit": question.exhibit,
    }
