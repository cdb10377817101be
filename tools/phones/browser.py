"""Phones that are Chromium at a phone's size, used by touch."""

import shutil
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from playwright.sync_api import Browser, Locator, expect, sync_playwright

PATIENCE_MS = 60_000
PHONE_SIZE = (390, 664)  # what Safari leaves of a usual iPhone's screen
_WIDE_SIZE = (750, 340)

# No voice is installed, so a page's calls to one are written down.
_VOICE = """
window.said = [];
speechSynthesis.speak = ({ text, lang }) => text && said.push(text) && (window.saidIn = lang);
speechSynthesis.cancel = () => said.push(null);
"""
# A tap is answered before its screen comes, and a key of the screen before would be stale.
_CATCH_UP = """async () => {
  const { ask, pause } = await import("./link.js");
  const { value } = await ask(`api/screen?upright=${innerHeight >= innerWidth}`);
  while (Number(document.getElementById("page").dataset.revision) < value.revision) await pause(20);
}"""
_LAYOUT_FAULTS = """() => [...document.querySelectorAll(".words, button")].flatMap((one) => {
  const { width, height, right } = one.getBoundingClientRect();
  const name = one.dataset.name ?? one.textContent;
  if (right > innerWidth + 1) return [`${name} is off the screen`];
  if (one.localName === "button") return Math.min(width, height) < 38 ? [`${name} is small`] : [];
  return one.firstChild.offsetHeight > height + 2 ? [`${name} is cut short`] : [];
})"""


@contextmanager
def chromium() -> Iterator[Browser]:
    program = shutil.which("chromium") or shutil.which("chromium-browser")
    assert program, "the browser tests need Chromium on the PATH"
    quiet = ["--disable-gpu", "--disable-quic", "--disable-background-networking", "--disable-sync"]
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=program, args=quiet)


class BrowserPhone:
    """`faults` lists the script's errors, and `hosts` every host that the page has asked."""

    def __init__(
        self, browser: Browser, link: str, size: tuple[int, int] = PHONE_SIZE, locale: str = "en-GB"
    ) -> None:
        self.context = browser.new_context(
            viewport={"width": size[0], "height": size[1]},
            device_scale_factor=2,
            is_mobile=True,
            has_touch=True,
            locale=locale,
        )
        self.context.set_default_timeout(PATIENCE_MS)
        self.context.add_init_script(_VOICE)
        self.page = self.context.new_page()
        self.faults: list[str] = []
        self.hosts: set[str] = set()
        self.page.on("pageerror", lambda error: self.faults.append(str(error)))
        self.page.on("console", lambda line: self._logged(line.text))
        self.page.on("request", lambda request: self.hosts.add(request.url.split("/")[2]))
        self.page.goto(link)

    def _logged(self, line: str) -> None:
        if "Content Security Policy" in line:
            self.faults.append(line)

    def find(self, name: str) -> Locator:
        return self.page.locator(f'[data-name="{name}"]').first

    def tap(self, *names: str) -> None:
        """Press each key as a screen reader does, which the guard against double taps lets by."""
        for name in names:
            key = f'main:not([inert]) button[data-name="{name}"]:enabled'
            with self.page.expect_response("**/api/inputs"):
                self.page.locator(key).first.dispatch_event("click", {"detail": 0})
            self.page.evaluate(_CATCH_UP)

    def turn(self) -> None:
        """Lay the phone on its side, where the browser's bars leave it less height."""
        with self.page.expect_request(lambda request: "upright=false&run=" in request.url):
            self.page.set_viewport_size({"width": _WIDE_SIZE[0], "height": _WIDE_SIZE[1]})
        self.page.evaluate(_CATCH_UP)

    def photograph(self, photo: bytes) -> None:
        with self.page.expect_file_chooser() as choosing:
            self.find("take-photo").tap()
        choosing.value.set_files({"name": "a.jpg", "mimeType": "image/jpeg", "buffer": photo})

    def sees(self, words: str, name: str | None = None) -> None:
        part = self.find(name) if name else self.page.locator("#page, #status, #refusal")
        expect(part.filter(has_text=words).first).to_be_visible(timeout=PATIENCE_MS)

    def layout_faults(self) -> list[str]:
        return list(self.page.evaluate(_LAYOUT_FAULTS))

    def shot(self, path: Path) -> None:
        """Save a screenshot, once every picture has come."""
        missing = self.page.locator("#page img:not([src])")
        expect(missing).to_have_count(0, timeout=PATIENCE_MS)
        self.page.screenshot(path=path, full_page=True)
