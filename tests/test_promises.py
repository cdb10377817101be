"""What programs may rely on. These lists may grow; nothing in them may change or go."""

import hashlib
import inspect

import click

import companion
import vision
from companion.high_teas.practice import PRACTICE
from ui.cli import main

SIGNATURES = {
    companion.judge_serve: ["serve"],
    companion.best_serve: ["teas", "hand", "to"],
    vision.read_markers: ["image", "dictionary"],
    vision.read_dice: ["image", "taught"],
}
FIELDS = {
    companion.Tea: "flavor fleet flavor_bounty fleet_bounty combo_bounty parrot deck",
    companion.Dish: "flavors fleet value parrot",
    companion.Serve: "tea dishes to temperature",
    companion.Verdict: "legal bounty doubloons captains refusal",
    companion.Offer: "tea temperature",
    vision.FoundMarker: "id corners",
    vision.Roll: "faces sure dice unread",
    vision.Die: "face box confidence color",
    vision.Unread: "box",
}
FLAGS = {
    "": "--camera --demo --fullscreen --home --phones --version",
    "backup": "--json",
    "best": "--json",
    "cards": "--deck --json",
    "dice": "--camera --draw --expect --forget --json --teach --watch",
    "doctor": "--bench --camera --json",
    "export": "--bgstats --csv --json --output -o",
    "history": "--csv --json --players",
    "markers": "--dictionary --json",
    "print": "--game --output --paper --set --sheet -o",
    "replay": "--json",
    "restore": "--json",
    "rolls": "--json",
    "serve": "--json --set --to",
    "sets": "",
    "sets bring-back": "--json",
    "sets export": "--output --pictures -o",
    "sets import": "--json --name",
    "sets list": "--json --missing",
    "simulate": "--game --games --json --log --players --seed",
}


def test_the_public_names_are_exactly_these():
    promised = {thing.__name__ for thing in (*SIGNATURES, *FIELDS, companion.BadInput)}
    assert {*companion.__all__, *vision.__all__} == promised


def test_functions_keep_their_arguments_and_values_their_fields():
    assert {call: list(inspect.signature(call).parameters) for call in SIGNATURES} == SIGNATURES
    for kind, fields in FIELDS.items():
        assert set(fields.split()) <= {*dir(kind), *kind.__annotations__}, kind


def flags_of(command, name=""):
    options = [option for option in command.params if isinstance(option, click.Option)]
    yield name, " ".join(sorted(flag for o in options for flag in (*o.opts, *o.secondary_opts)))
    if isinstance(command, click.Group):
        context = click.Context(command)
        for child in command.list_commands(context):
            yield from flags_of(command.get_command(context, child), f"{name} {child}".strip())


def test_commands_keep_their_flags():
    assert dict(flags_of(main)) == FLAGS


def test_printed_practice_cards_keep_their_faces():
    """People have printed these, so an id that changed its face would score wrongly, unseen."""
    fields = FIELDS[companion.Tea].split() + FIELDS[companion.Dish].split()
    faces = [
        (marker, *(getattr(card, field, None) for field in fields))
        for marker, card in zip(map(int, PRACTICE.cards), PRACTICE.cards.values(), strict=True)
    ]
    assert hashlib.sha256(repr(faces).encode()).hexdigest()[:16] == "17f4cca0975e938a"
