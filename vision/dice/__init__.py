"""Reads six-sided dice: in one picture here, and as they are thrown in `watcher`.

Pips are read with no set-up. Anything else that is like a die is listed in `Roll.unread`, and the
roll is then not sure. A logo or a numeral can be taught from such a box:

    taught = TaughtFaces()
    roll = read_dice(picture, taught)
    taught = teach_face(taught, picture, roll.unread[0].box, 1)
    read_dice(picture, taught)  # now has that die, and every die with the same face, as a 1

`teach_face` needs the picture that the box was found in. It returns a new value, and raises
`Unteachable` where the box shows no whole logo or numeral, as for a die in glare or under a finger.
The value of such a die holds for one roll only. Teaching a face again replaces its value, and an
empty `TaughtFaces()` forgets them all.

`TaughtFaces` is a versioned record from `companion.taught_faces`, at 2 kB a face. The app keeps it
as the memo named `TAUGHT_FACES_MEMO`, where the `dice` command finds it too. A `RollWatcher` reads
with the value in its `taught` attribute, which may be changed at any time.
"""

from companion.taught_faces import TAUGHT_FACES_MEMO, TaughtFaces
from vision.dice.reader import read_dice
from vision.dice.teaching import Unteachable, teach_face

__all__ = ["TAUGHT_FACES_MEMO", "TaughtFaces", "Unteachable", "read_dice", "teach_face"]
