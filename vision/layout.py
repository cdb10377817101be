"""Mat, card and sticker geometry: one source for the reader, the PDFs and the virtual table.

Millimetres, x to the right and y downward. The mat's origin is its centre, which is also the
centre of an A4 or Letter sheet; a card's origin is its top left corner. Printed paper is a
stored format, so marker places and sizes never change.
"""

from companion import marker_ids

DICTIONARY = "DICT_6X6_250"
MARKER_CELLS = 8  # six bits and a black border; one more cell of white goes all round

MAT_SIZE_MM = (268.0, 198.0)  # fits A4 and Letter inside a printer's margins
MAT_MARKER_MM = 16.0
_PER_EDGE = len(marker_ids.MAT) // 2
MAT_MARKER_CENTRES_MM = {
    marker: (-120.0 + 48.0 * (marker % _PER_EDGE), -88.0 if marker < _PER_EDGE else 88.0)
    for marker in marker_ids.MAT
}
# Between those markers are icons, a title and hints: each one's centre, and its half size.
MAT_PICTURES_MM = (
    *(((x, -89.0), (7.0, 7.0)) for x in (-96.0, -48.0, 48.0, 96.0)),
    ((0.0, -88.5), (12.5, 6.5)),
    *(((x, 87.5), (12.0, 7.5)) for x in (-96.0, -48.0, 0.0, 48.0, 96.0)),
)

CARD_SIZE_MM = (63.0, 88.0)
CARD_MARKER_MM = 12.0
STICKER_MM = 15.0
CARD_MARKER_CENTRE_MM = (31.5, 9.5)  # on practice cards; a sticker may sit anywhere on the strip
STRIP_MM = 19.0  # how much of each covered card a fan shows

COLUMN_CENTRES_MM = (-100.5, -33.5, 33.5, 100.5)  # the tea, then the three dishes
COLUMN_TOP_MM = -73.0  # the top edge of a column's first card; fans grow downward
