"""All visible text goes through gettext."""

import ast
import re

from tests.support import ROOT

SOURCES = sorted((ROOT / "ui").rglob("*.py"))
SHOWS_ITS_FIRST_ARGUMENT = {"Text", "Key", "toggle", "frame", "labelled", "text", "paragraph"}


def bare_words(node):
    """String literals with words in them, other than those inside a call or a look-up."""
    if isinstance(node, ast.Constant) and isinstance(node.value, str):
        yield from re.findall(r"[A-Za-z]{2,}.*", node.value)
    elif isinstance(node, ast.IfExp):
        yield from (*bare_words(node.body), *bare_words(node.orelse))
    elif not isinstance(node, ast.Call | ast.Subscript):
        for child in ast.iter_child_nodes(node):
            yield from bare_words(child)


def test_no_widget_page_or_sentence_is_given_untranslated_words():
    found = []
    for path in SOURCES:
        for node in ast.walk(ast.parse(path.read_text(encoding="utf-8"))):
            shown = []
            if isinstance(node, ast.Call) and node.args:
                callee = getattr(node.func, "id", None) or getattr(node.func, "attr", None)
                shown = node.args[:1] if callee in SHOWS_ITS_FIRST_ARGUMENT else []
            elif isinstance(node, ast.FunctionDef) and node.name.startswith("say_"):
                shown = [n.value for n in ast.walk(node) if isinstance(n, ast.Return) and n.value]
            found += [f"{path.name}: {words}" for part in shown for words in bare_words(part)]
    assert found == []


def test_no_sentence_is_translated_on_import_where_a_change_of_language_would_miss_it():
    def on_import(node):
        if isinstance(node, ast.Call) and getattr(node.func, "id", "") in ("_", "ngettext"):
            yield node.lineno
        if not isinstance(node, ast.FunctionDef | ast.Lambda):
            for child in ast.iter_child_nodes(node):
                yield from on_import(child)

    trees = {path: ast.parse(path.read_text(encoding="utf-8")) for path in SOURCES}
    found = [(path, *on_import(tree)) for path, tree in trees.items() if "cli" not in path.parts]
    assert [lines for lines in found if lines[1:]] == []
