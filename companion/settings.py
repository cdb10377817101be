"""The settings as values. Each description becomes a comment in the settings file."""

from typing import Annotated, Literal

from pydantic import ConfigDict, Field, ValidationInfo, field_validator

from companion.language import _
from companion.values import Record

_Pin = Annotated[int, Field(ge=0, le=27)]


class Pins(Record):
    model_config = ConfigDict(validate_default=True)

    next: _Pin = Field(17, description="BCM pin numbers. Wire each button from its pin to ground.")
    undo: _Pin = 27
    who: _Pin = 22
    led: _Pin = Field(23, description="Wire the LED through 330 ohms to ground.")

    @field_validator("*")
    @classmethod
    def _check(cls, pin: int, earlier: ValidationInfo) -> int:
        if taken := [name for name, its_pin in earlier.data.items() if its_pin == pin]:
            raise ValueError(
                _("each needs a pin of its own, and {taken} has pin {pin} too").format(
                    taken=taken[0], pin=pin
                )
            )
        return pin


class Display(Record):
    rotation: Literal[0, 90, 180, 270] = Field(0, description="Degrees: 0, 90, 180 or 270.")
    dim_after_minutes: int = Field(10, ge=0, description="0 never dims the screen.")
    sound: bool = True
    language: str = Field("auto", description='"en", "de", "fr", "es", or "auto" for the system’s.')


class HighTeasRules(Record):
    serve_twice_round: Literal[5, 6] = Field(6, description="When Serve Twice is lifted: 5 or 6.")
    captain_per_serve: bool = Field(
        False, description="A captain's reward for every serve, not one per player per round."
    )
    limits_in_last_round: bool = Field(True, description="Hand limits apply in round 9 too.")
    call_turns: bool = Field(
        False, description="Tap the pirates in ship order to have turns called."
    )


class DuelRules(Record):
    doubloon_pair: bool = Field(True, description="Two doubloons are a pair of any kind.")
    ghost_deserts: bool = Field(True, description="Desertion beats a lone ghost.")
    ghost_scores: bool = Field(True, description="At an early end the ghost scores 2, not 0.")


class Settings(Record):
    version: Literal[2] = Field(2, description="The format of this file. Leave it as it is.")
    camera: str = Field("auto", description='"auto", "none", "pi", "usb:0", or a video or photo.')
    mains_hz: Literal["auto", 50, 60] = Field(
        "auto", description='Cancels lamp flicker: 50, 60, or "auto" to go by the time zone.'
    )
    display: Display = Display()
    pins: Pins = Pins()
    high_teas: HighTeasRules = HighTeasRules()
    duel: DuelRules = DuelRules()
