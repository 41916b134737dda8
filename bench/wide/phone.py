"""The page in Chromium, slowed to Lighthouse's phone: a quarter of the CPU, and slow 4G."""

from collections.abc import AsyncIterator
from statistics import median

from playwright.async_api import Browser, Page

from bench.stand import next_move
from bench.wide.sizes import Row, Setting
from rejoinder_client import Seat, connect
from rejoinder_events.prompts import Choice
from tests.support.browser import PHONE, chromium

HEADING = "Throttled phone: ms"

_NETWORK = {"offline": False, "latency": 150, "downloadThroughput": 200_000, "uploadThroughput": 93_750}
_CPU_SLOWDOWN = 4
_TAPS = 7

_WATCHER = """
const painted = () => new Promise((done) => requestAnimationFrame(() => setTimeout(done)));
window.whenPainted = (holds) => new Promise((done) => {
  const observer = new MutationObserver(() => {
    if (!holds()) return;
    observer.disconnect();
    painted().then(() => done(performance.now()));
  });
  observer.observe(document, { childList: true, characterData: true, subtree: true });
});
window.loaded = whenPainted(() => document.querySelector("#choices"));
"""
_TAP = """async (label) => {
  const told = () => document.querySelector(".chronicle").textContent;
  const buttons = [...document.querySelectorAll("button.choice")];
  const button = buttons.find((each) => each.textContent.includes(label));
  const [before, started] = [told(), performance.now()];
  const shown = whenPainted(() => told() !== before || !button.isConnected);
  button.click();
  return (await shown) - started;
}"""


async def rows(setting: Setting) -> AsyncIterator[Row]:
    links = setting.links
    with setting.stand.serving():
        async with connect(links.gm) as gm, connect(links.player) as player, chromium() as browser:
            page = await _slow_page(browser)
            await page.goto(links.player)
            yield Row("First load, to the table painted", await page.evaluate("loaded") / 1000)
            await page.get_by_role("button", name="On with the game").click()
            await page.reload()
            yield Row("Reload", await page.evaluate("loaded") / 1000)
            taps = [
                await page.evaluate(_TAP, (await _next_turn(gm, player, page)).label) for _ in range(_TAPS)
            ]
            yield Row("Tap, to its result painted (median)", median(taps) / 1000)


async def _slow_page(browser: Browser) -> Page:
    context = await browser.new_context(viewport=PHONE, is_mobile=True, has_touch=True)
    page = await context.new_page()
    await page.add_init_script(_WATCHER)
    tools = await context.new_cdp_session(page)
    await tools.send("Network.enable")
    await tools.send("Network.emulateNetworkConditions", _NETWORK)
    await tools.send("Emulation.setCPUThrottlingRate", {"rate": _CPU_SLOWDOWN})
    return page


async def _next_turn(gm: Seat, player: Seat, page: Page) -> Choice:
    """Play on for the others until the next move is the player's, and the page has come to rest."""
    while True:
        await player.until(lambda seat: seat.view.public.position == gm.view.public.position)
        move = next_move(gm)
        for choice in player.choices:
            if choice.command == move.command and not (choice.confirm or choice.asks):
                await page.wait_for_timeout(700)
                return choice
        await gm.submit(move)
