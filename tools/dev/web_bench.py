"""Measures the static site: its size, and the time from navigation to `30:00` in Chromium."""

import gzip
import os
import shutil
import statistics
import tempfile
from dataclasses import dataclass
from pathlib import Path

import click
from playwright.sync_api import Browser

from dev.web.browser import host, launch
from dev.web.build import build_site
from safeprop.errors import UserError

SIZE_BUDGET = 1_000_000  # bytes
READY_BUDGET_MS = 2000

# Timed inside the page, so that Playwright's own polling does not count.
_NOTE_READY = """
window.ready = new Promise((resolve) => new MutationObserver(() => {
  if (document.querySelector("[role=timer]")?.textContent === "30:00") resolve(performance.now());
}).observe(document, { subtree: true, childList: true }));
"""


@dataclass(frozen=True)
class Figures:
    size: int  # bytes of every file
    gzipped: int
    ready_ms: list[float]  # of each first visit

    @property
    def within_budget(self) -> bool:
        return self.size < SIZE_BUDGET and statistics.median(self.ready_ms) < READY_BUDGET_MS


def measure(visits: int = 7) -> Figures:
    """Build the site and visit it over loopback, each time with an empty profile."""
    names = (os.environ.get("CHROMIUM", ""), "chromium", "chromium-browser", "google-chrome")
    chromium = next(filter(None, map(shutil.which, names)), None)
    if chromium is None:
        raise UserError("The site's benchmark needs Chromium. Install it, or set CHROMIUM.")
    with tempfile.TemporaryDirectory() as folder:
        contents = build_site(Path(folder)).values()
        with host(Path(folder)) as url, launch(chromium) as browser:
            ready_ms = [_first_visit(browser, url) for _ in range(visits)]
    gzipped = sum(len(gzip.compress(content)) for content in contents)
    return Figures(sum(map(len, contents)), gzipped, ready_ms)


def _first_visit(browser: Browser, url: str) -> float:
    with browser.new_context(viewport={"width": 390, "height": 844}) as context:
        page = context.new_page()
        page.add_init_script(_NOTE_READY)
        page.goto(url)
        page.get_by_text("Ready to break").wait_for()
        return float(page.evaluate("window.ready"))


@click.command(help=__doc__)
def main() -> None:
    figures = measure()
    times = figures.ready_ms
    click.echo(
        f"Site size: {figures.size / 1000:.0f} kB, or {figures.gzipped / 1000:.0f} kB gzipped "
        f"(budget {SIZE_BUDGET / 1000:.0f} kB)\n"
        f"Site ready: {statistics.median(times):.0f} ms, the median of {len(times)} first visits, "
        f"from {min(times):.0f} to {max(times):.0f} ms (budget {READY_BUDGET_MS} ms)"
    )
    if not figures.within_budget:
        raise click.ClickException("The site is over budget.")


if __name__ == "__main__":
    main()
