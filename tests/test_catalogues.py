"""Each language has every sentence, and is spoken where it is asked for."""

import json
import os
import string
import subprocess
import sys
from functools import cache

import pytest
from click.testing import CliRunner

from companion.language import CATALOGUES
from tests.pages import at_the_table
from tests.support import ROOT
from tools import catalogues
from tools.catalogues import TRANSLATIONS, compiled, po_file, read_catalogue
from ui.text.dice import roll_count
from ui.text.languages import LocalNumber

sentences = cache(catalogues.source_sentences)
each_language = pytest.mark.parametrize("language", TRANSLATIONS)


def forms(words):
    return [words] if isinstance(words, str) else list(words)


def placeholders(sentence):
    return {field[1:] for field in string.Formatter().parse(sentence) if field[1] is not None}


def test_there_are_four_languages():
    assert {"de", "es", "fr"} <= set(TRANSLATIONS)


@each_language
def test_no_sentence_is_missing_or_left_over(language):
    done = {
        (message.id, message.context)
        for message in read_catalogue(language)
        if message.id and all(forms(message.string)) and not message.fuzzy
    }
    assert done == {(message.id, message.context) for message in sentences() if message.id}


@each_language
def test_translations_keep_their_placeholders(language):
    for message in filter(lambda message: message.id, read_catalogue(language)):
        english = [placeholders(form) for form in forms(message.id)]
        *singular, plural = (placeholders(form) for form in forms(message.string))
        assert plural == english[-1], message.id
        assert all(form <= english[0] | english[-1] for form in singular), message.id


@each_language
def test_the_compiled_catalogue_is_up_to_date(language):
    assert po_file(language).with_suffix(".mo").read_bytes() == compiled(read_catalogue(language))


def test_a_new_language_starts_with_every_sentence_to_translate(tmp_path, monkeypatch):
    monkeypatch.setattr(catalogues, "LOCALE", tmp_path)
    monkeypatch.setattr(catalogues, "TRANSLATIONS", ())
    monkeypatch.setattr(catalogues, "source_sentences", sentences)
    said = CliRunner().invoke(catalogues.main, ["it"]).output
    assert said == f"it: {len(sentences())} sentences, {len(sentences())} to translate\n"
    assert (tmp_path / "it" / "LC_MESSAGES" / "quartermaster.mo").exists()


@pytest.mark.parametrize(
    ("language", "rolls", "share"),
    [
        ("en", "12,000 rolls", "16.7%"),
        ("de", "12.000 Würfe", "16,7%"),
        ("fr", "12\u00a0000 jets", "16,7%"),
    ],
)
def test_numbers_have_the_marks_of_the_language(language, rolls, share):
    CATALOGUES.choose(language)
    assert (roll_count(12_000), f"{LocalNumber(1 / 6):.1%}") == (rolls, share)


def command(*arguments, **variables):
    spoken = ("LANGUAGE", "LC_ALL", "LC_MESSAGES", "LANG")
    environment = {name: value for name, value in os.environ.items() if name not in spoken}
    program = [sys.executable, "-c", "from ui.cli import main; main()", *arguments]
    return subprocess.run(
        program,
        cwd=ROOT,
        env=environment | variables | {"PYTHONIOENCODING": "utf-8"},
        capture_output=True,
        encoding="utf-8",
    )


@pytest.mark.parametrize(
    ("variables", "language"),
    [
        ({"LANG": "de_AT.UTF-8"}, "de"),
        ({"LANGUAGE": "it:fr", "LANG": "de_DE.UTF-8"}, "fr"),
        ({"LC_ALL": "es_MX.UTF-8", "LANG": "de_DE.UTF-8"}, "es"),
    ],
)
def test_commands_speak_the_systems_language(variables, language):
    catalogue = read_catalogue(language)
    assert command("history", **variables).stdout == catalogue["No games yet."].string + "\n"
    assert command("history", "--help", **variables).stdout.startswith(catalogue["Usage:"].string)


def test_a_language_that_we_lack_is_english():
    assert command("history", LANG="ja_JP.UTF-8").stdout == "No games yet.\n"


def test_keys_codes_and_headings_are_the_same_in_any_language(tmp_path):
    serve = json.loads((ROOT / "docs/examples/serve.json").read_text())
    short = tmp_path / "short.json"
    short.write_text(json.dumps(serve | {"dishes": serve["dishes"][:2]}))
    english, german = (
        json.loads(command("serve", short, "--json", LANGUAGE=language).stdout)
        for language in ("en", "de")
    )
    assert english.pop("reason") != german.pop("reason")
    assert english == german
    for table in (("sets", "export", "practice"), ("history", "--csv"), ("rolls",)):
        assert command(*table, LANGUAGE="de").stdout == command(*table, LANGUAGE="en").stdout != ""


def test_a_language_is_chosen_by_touch_and_remembered(home):
    with at_the_table(home) as table:
        table.tap("settings", "tab-device", "language", "language-fr", "back", "back")
        assert table.text("history") == read_catalogue("fr")["History"].string
    with at_the_table(home) as table:
        assert table.text("history") == read_catalogue("fr")["History"].string
        table.tap("settings", "tab-device", "language", "language-auto", "back", "back")
        assert table.text("history") == "History"
