"""The frequency of the mains, at which lamps flicker, from where the system says that it is."""

import os
import re
import zoneinfo
from pathlib import Path
from typing import Literal

MainsSetting = Literal["auto", 50, 60]

_SIXTY_HZ_COUNTRIES = re.findall(
    r"\w\w",
    "AG AI AS AW BM BR BS BZ CA CO CR CU DO EC FM GT GU GY HN HT KN KR KY LR MH MP MS MX NI PA PE "
    "PF PH PR PW SA SR SV SX TC TT TW UM US VE VG VI",
)
_BOTH = "JP"  # 50 Hz in the east and 60 Hz in the west, with one time zone


def mains_hz(setting: MainsSetting) -> int | None:
    """The setting or for "auto" what the time zone or else the locale implies. None if unknown."""
    if setting != "auto":
        return setting
    country = _country_of_time_zone() or _country_of_locale()
    if country in (None, _BOTH):
        return None
    return 60 if country in _SIXTY_HZ_COUNTRIES else 50


def _country_of_time_zone() -> str | None:
    zone = os.environ.get("TZ", "").removeprefix(":") or "/etc/localtime"
    for folder in map(Path, zoneinfo.TZPATH):
        try:
            table = (folder / "zone.tab").read_text("utf-8")
        except OSError:
            continue
        rows = (line.split("\t") for line in table.splitlines() if not line.startswith("#"))
        countries = {row[2]: row[0] for row in rows}
        # Link by link, as US/Eastern leads to a listed zone, and a listed zone may lead abroad.
        file = folder / zone
        for _link in range(4):
            if country := countries.get(os.path.normpath(file).partition("zoneinfo/")[2]):
                return country
            if not file.is_symlink():
                break
            file = file.parent / file.readlink()
    return None


def _country_of_locale() -> str | None:
    found = re.match(r"[a-z]+_([A-Z]{2})", os.environ.get("LC_ALL") or os.environ.get("LANG", ""))
    return found[1] if found else None
