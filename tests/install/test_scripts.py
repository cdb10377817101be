"""The set-up scripts, in a copy, with the system's commands replaced by ones that take notes."""

import os
import re
import shlex
import shutil
import subprocess
import sys

import pytest

from tests.support import ROOT

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="the scripts are for Debian")

FAKE_PYTHON = """
case $* in
*numpy.__version__*) echo 1.24.2 ;;
"-m venv"*) mkdir -p .venv/bin; cp "$0" .venv/bin/python; cp "$0" .venv/bin/pip
    case $* in *--system-site*) shared=true ;; *) shared=false ;; esac
    printf 'home = %s\\ninclude-system-site-packages = %s\\n' "${0%/*}" $shared >.venv/pyvenv.cfg ;;
esac"""


class Machine:
    def __init__(self, top):
        self.top, self.checkout = top, top / "my games"
        shutil.copytree(ROOT / "tools", self.checkout / "tools")
        (self.checkout / "pyproject.toml").write_text("one")
        (top / "bin").mkdir()
        for name in ("apt-get", "raspi-config", "systemctl", "sleep"):
            self.command(name)
        self.command("sudo", '"$@"')
        self.command("id", '[ "$1" = -u ] && echo 1000 || echo pi')
        self.command("getconf", "echo 64")
        self.command("python3", FAKE_PYTHON)
        self.installed(
            "libgl1",
            "libegl1",
            "fonts-noto-color-emoji",
            "libgl1-mesa-dri",
            "libglib2.0-0t64 libglib2.0-0 (= 2.84)",
            "xclip",
        )

    def command(self, name, script=""):
        path = self.top / "bin" / name
        path.write_text(f'#!/bin/sh\necho "{name} $*" >>"{self.top}/notes"\n{script}\n')
        path.chmod(0o755)

    def installed(self, *packages):
        self.command("dpkg-query", f"printf 'installed %s\\n' {shlex.join(packages)}")

    def run(self, script, *arguments):
        (self.top / "notes").write_text("")
        environment = {
            "PATH": f"{self.top / 'bin'}:{os.defpath}",
            "HOME": self.top,
            "BOARD_MODEL_FILE": self.top / "model",
            "SYSTEM_PYTHON": "python3",
            "SYSTEMD_UNITS": self.top,
            "POLKIT_RULES": self.top / "rules.d",
        }
        command = [self.checkout / "tools" / script, *arguments]
        self.done = subprocess.run(command, env=environment, capture_output=True, text=True)
        return (self.top / "notes").read_text()


@pytest.fixture
def machine(tmp_path):
    return Machine(tmp_path)


def test_play_installs_only_what_is_missing_and_only_what_play_needs(machine):
    notes = machine.run("setup.sh", "play")
    assert "sudo apt-get update" in notes
    assert "--no-install-recommends libmtdev1\n" in notes
    assert "python3 -m venv .venv\n" in notes and "--editable .\n" in notes


def test_libraries_are_installed_again_only_when_more_is_needed(machine):
    assert "pip install" in machine.run("setup.sh", "play")
    assert "--editable .[dev]" in machine.run("setup.sh", "test")
    assert "pip install" not in machine.run("setup.sh", "play") + machine.run("setup.sh", "test")
    (machine.checkout / "pyproject.toml").write_text("two")
    assert "pip install" in machine.run("setup.sh", "play")
    machine.checkout = machine.checkout.rename(machine.top / "moved")
    assert "venv --clear" in machine.run("setup.sh", "play")


def test_a_pi_gets_the_systems_camera_and_keeps_the_systems_numpy(machine):
    (machine.top / "model").write_text("Raspberry Pi 5 Model B\0")
    notes = machine.run("setup.sh", "play")
    assert "python3-picamera2 python3-lgpio" in notes
    assert "venv --system-site-packages" in notes and "--editable . numpy==1.24.2" in notes

    machine.command("getconf", "echo 32")
    assert "apt-get" not in machine.run("setup.sh", "play")
    assert machine.done.returncode == 1 and "64-bit" in machine.done.stderr


def test_a_pi_replaces_an_environment_that_was_made_as_on_a_laptop(machine):
    machine.run("setup.sh", "play")
    (machine.top / "model").write_text("Raspberry Pi 5 Model B\0")
    assert "venv --system-site-packages --clear" in machine.run("setup.sh", "play")
    assert "-m venv" not in machine.run("setup.sh", "play")
    settings = machine.checkout / ".venv/pyvenv.cfg"
    settings.write_text("home = /opt/python/bin\ninclude-system-site-packages = true\n")
    assert "--clear" in machine.run("setup.sh", "play")


def test_autostart_on_a_desktop_can_be_undone(machine):
    entry = machine.top / ".config/autostart/quartermaster.desktop"
    assert "do_blanking 1" in machine.run("autostart.sh", "on")
    assert shlex.split(entry.read_text().partition("Exec=")[2]) == [
        f"{machine.checkout}/tools/keep_running.sh",
        f"{machine.checkout}/.venv/bin/quartermaster",
        "--fullscreen",
    ]
    machine.run("autostart.sh", "off")
    assert not entry.exists()


@pytest.mark.parametrize(
    "systemctl", ["echo multi-user.target", 'echo graphical.target; [ "$1" != is-enabled ]']
)
def test_autostart_without_a_desktop_is_a_service_that_may_shut_down(machine, systemctl):
    unit = machine.top / "quartermaster.service"
    rule = machine.top / "rules.d/50-quartermaster.rules"
    machine.command("systemctl", systemctl)
    assert "systemctl enable quartermaster" in machine.run("autostart.sh", "on")
    assert {"User=pi", "Restart=on-failure"} <= set(unit.read_text().splitlines())
    assert re.findall(r'== "(.*?)"', rule.read_text()) == [
        "pi",
        "org.freedesktop.login1.power-off",
        "org.freedesktop.login1.power-off-multiple-sessions",
    ]
    assert "systemctl disable quartermaster" in machine.run("autostart.sh", "off")
    assert not unit.exists() and not rule.exists()


@pytest.fixture
def outdated(machine):
    """An installed clone of a repository that has since changed its dependencies."""

    def git(folder, *arguments):
        author = ["-c", "user.name=Test", "-c", "user.email=test@localhost"]
        subprocess.run(["git", *author, *arguments], cwd=folder, check=True, capture_output=True)

    origin = machine.checkout.rename(machine.top / "origin")
    for step in (["init"], ["add", "."], ["commit", "--no-gpg-sign", "-m", "One"]):
        git(origin, *step)
    git(machine.top, "clone", origin, machine.checkout)
    (origin / "pyproject.toml").write_text("two")
    git(origin, "commit", "--no-gpg-sign", "-am", "Two")
    machine.run("setup.sh", "play")
    machine.command("quartermaster", 'echo "with version $(cat pyproject.toml)" >>"$HOME/notes"')
    shutil.copy(machine.top / "bin/quartermaster", machine.checkout / ".venv/bin")
    return machine


def test_an_update_backs_up_with_the_old_version_and_then_installs_the_new(outdated):
    outdated.command("systemctl", "echo multi-user.target")
    outdated.run("autostart.sh", "on")
    notes = outdated.run("update.sh")
    assert re.search("(?s)quartermaster backup\nwith version one.*pip install.*try-restart", notes)
    assert (outdated.checkout / "pyproject.toml").read_text() == "two"
    assert outdated.done.returncode == 0


def test_an_update_keeps_changes_to_the_code_and_says_why_it_stopped(outdated):
    (outdated.checkout / "pyproject.toml").write_text("mine")
    assert "pip install" not in outdated.run("update.sh")
    assert outdated.done.returncode == 1 and "your own changes" in outdated.done.stderr
    assert (outdated.checkout / "pyproject.toml").read_text() == "mine"


@pytest.mark.parametrize(("deaths", "starts"), [(0, 1), (3, 4), (99, 10)])
def test_the_app_is_restarted_until_it_quits_or_plainly_cannot_start(machine, deaths, starts):
    machine.command("app", f'[ "$(grep -c ^app "$HOME/notes")" -gt {deaths} ] || kill -9 $$')
    assert machine.run("keep_running.sh", "app", "--fullscreen").count("app --full") == starts
