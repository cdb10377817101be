"""Every visible word goes through here, so that the app can be translated."""

import gettext
from pathlib import Path

_translation = gettext.translation(
    "quartermaster", Path(__file__).with_name("locale"), fallback=True
)
_ = _translation.gettext
ngettext = _translation.ngettext
