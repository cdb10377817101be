import csv
import io

import pytest
from hypothesis import given
from hypothesis import strategies as st

from companion.errors import BadInput
from companion.high_teas.cards import (
    FLAVOR_PATTERNS,
    FLAVORS,
    FLEET_PATTERNS,
    FLEETS,
    CardSet,
    Dish,
    Tea,
)
from companion.high_teas.practice import PRACTICE
from companion.store.card_sets.spreadsheet import from_csv, to_csv
from companion.store.files import read_text
from tests.fuzzing import changed_bytes, changed_values

HEADER = "kind,sticker,flavor,fleet,value,flavor_bounty,fleet_bounty,combo_bounty,parrot,deck"
PLAIN = f"""{HEADER}
dish,130,salt+salt+fruit,pink,1,,,,2,
dish,140,chocolate,green,0,,,,,
tea,202,one-of-each,different,,2,3,12,1,hearts
"""
CARDS = {
    "130": Dish(flavors=("salt", "salt", "fruit"), fleet="pink", value=1, parrot=2),
    "140": Dish(flavors=("chocolate",), fleet="green", value=0),
    "202": Tea(
        flavor="one-of-each",
        fleet="different",
        flavor_bounty=2,
        fleet_bounty=3,
        combo_bounty=12,
        parrot=1,
        deck="hearts",
    ),
}
ROWS = [line.split(",") for line in PLAIN.splitlines()]


def written(rows, **dialect):
    text = io.StringIO()
    csv.writer(text, **dialect).writerows(rows)
    return text.getvalue()


WAYS = {
    "plain": PLAIN,
    "semicolons": written(ROWS, delimiter=";"),
    "tabs": written(ROWS, delimiter="\t"),
    "all quoted": written(ROWS, delimiter=";", quoting=csv.QUOTE_ALL),
    "old Mac lines": written(ROWS, lineterminator="\r"),
    "sep line": "sep=~\r\n" + written(ROWS, delimiter="~"),
    "capitals": PLAIN.upper(),
    "columns reversed": written(row[::-1] for row in ROWS),
    "starts at B3": written([[], [""] * 12, *(["", *row, ""] for row in ROWS)]),
    "blank rows": PLAIN.replace("\n", "\n\n,,,,\n  \n"),
    "title": "Zoë’s box, 2nd printing – teas; dishes\n\n" + written(ROWS, delimiter=";"),
    "comments": "# typed on a Sunday\n" + PLAIN + "# the end\n",
    "flavour": PLAIN.replace("flavor", "Flavour").replace("_", " "),
    "other headings": PLAIN.replace("kind", "Type").replace("parrot", "Parrot (if known)"),
    "spaces": PLAIN.replace(",", " ,\xa0"),
    "short rows": "\n".join(line.rstrip(",") for line in PLAIN.splitlines()),
    "dashes": written([cell or "-" for cell in row] for row in ROWS),
    "zeros where a figure does not apply": PLAIN.replace("1,,,,", "1,0,0,0,"),
    "decimal commas": written([c + ",00" if c.isdigit() else c for c in row] for row in ROWS),
    "numbers as text": written([f'="{c}"' if c.isdigit() else c for c in row] for row in ROWS),
    "exponents": PLAIN.replace("130", "1.30E+02"),
    "no kind column": written(row[1:] for row in ROWS),
    "header twice": written([*ROWS[:3], ROWS[0], ROWS[3]]),
    "notes": written([[*ROWS[0], "Notes"], *([*row, 'crème, "brûlée"\n½ €'] for row in ROWS[1:])]),
    "icons counted": PLAIN.replace("salt+salt+fruit", "2 Salt and fruit"),
    "icons multiplied": PLAIN.replace("salt+salt+fruit", '"salt x2, fruit"'),
    "patterns in words": PLAIN.replace("one-of-each,different", "1 of each,All different"),
}


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
def test_every_everyday_way_of_saving_gives_the_same_cards(tmp_path, encoding):
    for way, text in WAYS.items():
        (tmp_path / "set.csv").write_bytes(text.encode(encoding))
        assert from_csv(read_text(tmp_path / "set.csv")).card_set.cards == CARDS, way


@pytest.mark.parametrize(
    ("old", "new", "complaint"),
    [
        ("green", "teal", 'row 3, column fleet: "teal" is not one of pink, purple, green, orange'),
        ("green,0", "green,", "row 3, column value: is missing"),
        ("green,0", "green,1.5", "row 3, column value"),
        ("green,0", "green,-1", "row 3, column value"),
        ("green,0", "green,1.000", "row 3, column value"),
        ("green,0", "green,1e999", "row 3, column value"),
        ("green,0,", "green,0,4", "row 3, column flavor_bounty.*does not belong on a dish"),
        ("140", "130", "row 3, column sticker.*already on the card in row 2"),
        ("140", "12", "row 3, column sticker.*130 to 249"),
        ("chocolate", "chocolate?!", "row 3, column flavor"),
        ("chocolate", "chocolate 2", "row 3, column flavor"),
        ("chocolate", "13 salt", "row 3, column flavor.*limit of 12"),
        ("chocolate", '"chocolate', "row 3: a quote"),
        ("hearts", "hearts" + ",7" * 200, "row 4: over the limit of 200 columns"),
        ("hearts", "hearts,7", "row 4, column 11"),
        ("\ntea", "\n\n\ncoffee", "row 6, column kind"),
        ("parrot", "parot", 'row 1, column "parot": did you mean "parrot"'),
        ("deck", "flavour", "row 1, column flavor: the header has it twice"),
        (HEADER, "", "no header row"),
        (PLAIN, HEADER, "no cards"),
        ("hearts\n", "hearts\n" + "dish,,salt,pink,1\n" * 200, "row 122: over the limit of 120"),
    ],
    ids=lambda text: text[:20],
)
def test_a_fault_names_its_row_and_column(old, new, complaint):
    with pytest.raises(BadInput, match=complaint):
        from_csv(PLAIN.replace(old, new))


def test_cards_without_a_sticker_get_the_lowest_free_ones():
    imported = from_csv(
        "flavor,fleet,value,copies,sticker,name\nsalt,pink,1,2,,Pretzel\nfruit,pink,2,,131,Tart\n"
    )
    values = {sticker: dish.value for sticker, dish in imported.card_set.cards.items()}
    assert values == {"130": 1, "131": 2, "132": 1}
    assert (imported.new_stickers, imported.ignored_columns) == (["130", "132"], ["name"])


def test_the_practice_set_exports_as_a_set_to_sticker():
    cards = from_csv(to_csv(PRACTICE)).card_set.cards
    assert list(cards) == [*map(str, range(130, 232))]
    assert list(cards.values()) == list(PRACTICE.cards.values())


figures = st.integers(0, 999)
dishes = st.builds(
    Dish,
    flavors=st.lists(st.sampled_from(FLAVORS), max_size=12).map(tuple),
    fleet=st.sampled_from(FLEETS),
    value=figures,
    parrot=st.none() | figures,
)
teas = st.builds(
    Tea,
    flavor=st.sampled_from(FLAVOR_PATTERNS),
    fleet=st.sampled_from(FLEET_PATTERNS),
    flavor_bounty=figures,
    fleet_bounty=figures,
    combo_bounty=figures,
    parrot=st.none() | figures,
    deck=st.sampled_from([None, "hearts", "stars"]),
)


@given(st.dictionaries(st.integers(130, 249).map(str), dishes | teas, min_size=1))
def test_export_then_import_loses_nothing(cards):
    assert from_csv(to_csv(CardSet("mine", cards))).card_set.cards == cards


def read_or_refuse(folder, data):
    """Whatever is accepted must be a set that can be exported and read again."""
    (folder / "fuzzed.csv").write_bytes(data)
    try:
        cards = from_csv(read_text(folder / "fuzzed.csv")).card_set.cards
    except BadInput as error:
        assert len(str(error).splitlines()) == 1
    else:
        assert from_csv(to_csv(CardSet("mine", cards))).card_set.cards == cards


@given(st.sampled_from(list(WAYS.values())), st.sampled_from(["utf-8", "utf-16"]), st.data())
def test_a_sheet_with_any_bytes_changed_is_read_or_refused(tmp_path_factory, text, encoding, data):
    read_or_refuse(tmp_path_factory.getbasetemp(), data.draw(changed_bytes(text.encode(encoding))))


@given(changed_values(list(csv.reader(io.StringIO(PLAIN)))))
def test_a_sheet_with_any_cell_or_row_changed_is_read_or_refused(tmp_path_factory, rows):
    text = io.StringIO()
    csv.writer(text).writerows(row if isinstance(row, list) else [row] for row in rows)
    read_or_refuse(tmp_path_factory.getbasetemp(), text.getvalue().encode())
