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
MAT_ROW_MM = 88.0  # from the middle to either row of markers
MAT_MARKER_CENTRES_MM = {
    marker: (-120.0 + 48.0 * (marker % _PER_EDGE), MAT_ROW_MM * (-1 if marker < _PER_EDGE else 1))
    for marker in marker_ids.MAT
}
MAT_GAP_CENTRES_MM = (-96.0, -48.0, 0.0, 48.0, 96.0)
# Between those markers are icons, a title and hints: each one's centre, and its half size.
MAT_PICTURES_MM = (
    *(((x, -MAT_ROW_MM - 1), (7.0, 7.0)) for x in MAT_GAP_CENTRES_MM if x),
    ((0.0, -MAT_ROW_MM - 0.5), (12.5, 6.5)),
    *(((x, MAT_ROW_MM - 0.5), (12.0, 7.5)) for x in MAT_GAP_CENTRES_MM),
)

CARD_SIZE_MM = (63.0, 88.0)
CARD_MARKER_MM = 12.0
STICKER_MM = 15.0
CARD_MARKER_CENTRE_MM = (31.5, 9.5)  # on practice cards; a sticker may sit anywhere on the strip
STRIP_MM = 19.0  # how much of each covered card a fan shows

COLUMN_CENTRES_MM = (-100.5, -33.5, 33.5, 100.5)  # the tea, then the three dishes
COLUMN_TOP_MM = -73.0  # the top edge of a column's first card; fans grow downward
