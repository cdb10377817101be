"""A game to play by plain method calls, with every stored change written down."""

from collections import namedtuple

from companion import commands
from companion.commands import TABLE
from companion.live.current_game import CurrentGame
from companion.step import FacesChanged, SightLost

Change = namedtuple("Change", "entries result scored")


class Sitting(CurrentGame):
    """Each method sends one command, as the table unless a `sender` is given."""

    def __init__(self, match, on_mat=None):
        self.changes = []
        super().__init__(match, on_mat, lambda *change: self.changes.append(Change(*change)))

    @property
    def match(self):
        return self.session.match

    def view(self, sender=TABLE):
        return self.session.situation(sender)

    def play(self, intent, **options):
        return self.apply(commands.Play(intent=intent, **options))

    def answer(self, index, **options):
        return self.apply(commands.Choose(index=index, **options))

    def dismiss(self, **options):
        return self.apply(commands.Dismiss(**options))

    def press_next(self, **options):
        return self.apply(commands.Advance(**options))

    def who(self, **options):
        return self.apply(commands.LightNextAnswer(**options))

    def undo(self, **options):
        return self.apply(commands.Undo(**options))

    def redo(self, **options):
        return self.apply(commands.Redo(**options))

    def look_again(self):
        return self.apply(commands.LookAgain())

    def see(self, sighting):
        return self.apply(sighting)

    def lose_sight(self):
        return self.apply(SightLost())

    def use_faces(self, faces):
        return self.apply(FacesChanged(faces))
