"""Which DICT_6X6_250 ids mean what. Printed paper is a stored format: these never change."""

MAT = range(12)
PRACTICE_HIGH_TEAS = range(12, 114)
PRACTICE_DUEL = range(114, 122)
DUEL_STICKERS = range(122, 130)
STICKERS = range(130, 250)
