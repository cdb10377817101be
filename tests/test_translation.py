"""All visible text goes through gettext."""

import ast
import re
import subprocess
import symtable
import sys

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
    paths = (path.relative_to(ROOT).with_suffix("").parts for path in SOURCES)
    modules = [".".join(parts) for parts in paths if parts[1] not in ("app", "cli")]
    program = f"""
import importlib, companion.language
companion.language._translations = None  # so that translating raises
for module in {modules}:
    importlib.import_module(module.removesuffix(".__init__"))
"""
    subprocess.run([sys.executable, "-c", program], cwd=ROOT, check=True)


def test_no_function_hides_gettext_behind_a_variable_of_its_own():
    """mypy lets `kept, _ = ...` pass, and the next `_("...")` in that function then raises."""

    def scopes(table):
        yield table
        for child in table.get_children():
            yield from scopes(child)

    packages = ("ui", "companion", "vision", "hw", "calibration")
    found = [
        f"{path.name}: {scope.get_name()}"
        for path in (path for package in packages for path in (ROOT / package).rglob("*.py"))
        if "_(" in (source := path.read_text(encoding="utf-8"))
        for scope in scopes(symtable.symtable(source, str(path), "exec"))
        if scope.get_type() == "function" and "_" in scope.get_identifiers()
        if (name := scope.lookup("_")).is_free() or (name.is_local() and name.is_referenced())
    ]
    assert found == []
