"""Read the example photos on emulated arm64, and compare with this machine's answers.

Usage: python -m tools.check_arm64 FOLDER, where `tools/pi_stack.sh arm64` built the folder.
"""

import json
import subprocess
import sys
from pathlib import Path

_CHECKOUT = Path(__file__).resolve().parent.parent
_MAIN = ["-c", "from ui.cli import main; main()"]
_CHECKS = [
    ("serve", "docs/examples/mat.jpg", ("sure", "legal", "bounty", "doubloons")),
    ("dice", "docs/examples/dice.jpg", ("sure", "faces")),
]


def _answer(python: list[str], command: str, photo: str, keys: tuple[str, ...]) -> object:
    printed = subprocess.check_output([*python, *_MAIN, command, photo, "--json"], cwd=_CHECKOUT)
    answer = json.loads(printed)
    if not answer["sure"]:
        sys.exit(f"{command} is not sure of {photo}")
    return {key: answer[key] for key in keys}


def main(stack: Path) -> None:
    emulated = [
        *("qemu-aarch64-static", "-L", str(stack / "root")),
        *("-E", f"PYTHONPATH={stack / 'site'}", str(stack / "root/usr/bin/python3.11")),
    ]
    for check in _CHECKS:
        here, there = _answer([sys.executable], *check), _answer(emulated, *check)
        print(f"{check[0]} on arm64: {there}")
        if there != here:
            sys.exit(f"but this machine answers {here}")


if __name__ == "__main__":
    main(Path(sys.argv[1]).resolve())
