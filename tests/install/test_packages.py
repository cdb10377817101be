import json
import os
import shutil
import subprocess
import sys

import pytest
from PIL import ImageGrab

from tests.install.registry import uv
from tests.store.helpers import wait_until
from tests.support import ROOT
from tools.catalogues import TRANSLATIONS
from tools.phones.client import PlainPhone, request
from tools.window.driver import virtual_display

PACKAGES = ["calibration", "companion", "hw", "ui", "vision"]
FOR_DEVELOPERS_ONLY = {".pyc", ".po", ".pot", ".md"}


def files_in(top):
    found = (file for package in PACKAGES for file in (top / package).rglob("*"))
    return {
        f.relative_to(top) for f in found if f.is_file() and f.suffix not in FOR_DEVELOPERS_ONLY
    }


@pytest.fixture
def checkout(tmp_path):
    """A copy, because a build leaves litter, and litter can hide a file that was left out."""
    copy = tmp_path / "checkout"
    for package in PACKAGES:
        shutil.copytree(ROOT / package, copy / package, ignore=shutil.ignore_patterns("*.pyc"))
    for name in ("pyproject.toml", "README.md", ".gitignore"):
        shutil.copy(ROOT / name, copy)
    return copy


def as_wheel(checkout):
    uv("build", "--wheel", checkout)
    return next(checkout.glob("dist/*.whl"))


def as_git_address(checkout):
    author = ["-c", "user.name=Test", "-c", "user.email=test@localhost"]
    for step in (["init"], ["add", "."], ["commit", "--no-gpg-sign", "-m", "All"]):
        subprocess.run(["git", *author, *step], cwd=checkout, check=True, capture_output=True)
    return f"git+{checkout.as_uri()}"


@pytest.mark.parametrize("route", [as_wheel, as_git_address])
def test_an_install_carries_every_file_and_runs_away_from_the_checkout(checkout, tmp_path, route):
    expected, site = files_in(checkout), tmp_path / "site"
    pip = [sys.executable, "-m", "pip", "install", "--quiet", "--no-deps", "--no-compile"]
    subprocess.run([*pip, "--target", site, route(checkout)], check=True)
    shutil.rmtree(checkout)
    assert files_in(site) == expected

    environment = os.environ | {"PYTHONPATH": str(site)}

    def run(*command):
        return subprocess.check_output(command, cwd=tmp_path, env=environment, text=True)

    assert run(sys.executable, "-c", "import ui; print(ui.__file__)").startswith(str(site))
    listed = run(site / "bin" / "quartermaster", "sets", "list", "--json")
    assert json.loads(listed) == {"name": "practice", "teas": 30, "dishes": 72}
    run(site / "bin" / "quartermaster", "print", "mat", "-o", "mat.pdf")
    assert (tmp_path / "mat.pdf").read_bytes().startswith(b"%PDF")

    with (
        virtual_display() as display,
        subprocess.Popen(
            [site / "bin" / "quartermaster", "--camera", "none", "--phones", "127.0.0.1:0"],
            cwd=tmp_path,
            env=environment | {"DISPLAY": display, "SDL_AUDIODRIVER": "dummy"},
            stdout=subprocess.PIPE,
            text=True,
        ) as app,
    ):
        try:
            link = app.stdout.readline().strip()
            assert request(link, "/phone.js")[0] == request(link, "/")[0] == 200
            spoken = {PlainPhone(link, None, code).words() for code in ("en", *TRANSLATIONS)}
            assert len(spoken) == 1 + len(TRANSLATIONS)
            wait_until(lambda: ImageGrab.grab(xdisplay=display).getcolors() is None)  # over 256
            assert app.poll() is None
        finally:
            app.kill()


@pytest.mark.parametrize(("python", "numpy"), [("3.11", "1.24.2"), ("3.13", "2.2.4")])
def test_every_dependency_has_a_wheel_for_the_pi(tmp_path, python, numpy):
    (tmp_path / "system.txt").write_text(f"numpy=={numpy}")
    resolved = uv(
        *("pip", "compile", ROOT / "pyproject.toml", tmp_path / "system.txt"),
        *("--python-version", python, "--python-platform", "aarch64-manylinux_2_36"),
        *("--only-binary", ":all:"),
    )
    assert f"numpy=={numpy}" in resolved
    assert "kivy==2." in resolved and "opencv-python==4.1" in resolved
