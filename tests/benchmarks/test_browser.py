"""The browser game on a slow phone: Chromium with the processor slowed fourfold.

Chromium slows only the page's own thread, and not its workers. So the time that a worker takes is
measured too, and counted four times. The start ends once the cards are on the screen and the page's
thread is free for a tap.
"""

import statistics
from itertools import islice

import pytest

import simple_simon as ss
from web.driving import Tab, browser, page_file  # noqa: F401
from web.games import played

pytestmark = pytest.mark.benchmark(group="experiments")

SLOWDOWN = 4

STOPWATCHES = """
    window.searching = 0;
    window.Worker = class extends Worker {
        constructor() {
            const timed = `
                const post = postMessage;
                let asked;
                addEventListener("message", () => asked = performance.now());
                postMessage = reply => post({ ...reply, took: performance.now() - asked });
            `;
            super(URL.createObjectURL(new Blob([timed, document.getElementById("worker").text])));
            this.addEventListener("message", ({ data }) => {
                if (!this.isAwaited) return;
                window.searching += data.took - this.counted;
                this.counted = data.took;
            });
        }
        postMessage(message) {
            this.isAwaited = ["hint", "drawQuickly", "annotate"].some(name => name in message);
            this.counted = 0;
            super.postMessage(message);
        }
    };
    window.shown = selector => new Promise((done, fail) => {
        setTimeout(() => fail(new Error(`no ${selector}`)), 60_000);
        new MutationObserver((_, observer) => {
            if (!document.querySelector(selector)) return;
            observer.disconnect();
            document.querySelector("[data-card] b").setAttribute("elementtiming", "card");
            const searched = searching;
            requestAnimationFrame(() => setTimeout(() => done([performance.now(), searched])));
        }).observe(document, { attributes: true, subtree: true });
    });
    const onScreen = new Promise(done => new PerformanceObserver(
        seen => done(seen.getEntries()[0].renderTime)).observe({ type: "element" }));
    window.ready = Promise.all([shown("body.ready"), onScreen]).then(
        ([[free, searched], seen]) => [Math.max(free, seen), searched]);
    ready.finally(() => console.log("ready"));
"""

HINT = """async () => {
    const [start, searched] = [performance.now(), searching];
    document.getElementById("hint").click();
    const [end, total] = await shown("#message[data-state=said]");
    return [end - start, total - searched];
}"""

REVIEW = """async () => {
    const [start, searched] = [performance.now(), searching];
    const ends = [shown("[data-cost]"), shown("#review[aria-busy=false]")];
    document.getElementById("open-review").click();
    return (await Promise.all(ends)).map(([end, total]) => [end - start, total - searched]);
}"""


@pytest.fixture
def slow_phone(browser):  # noqa: F811
    def visit(address):
        size = {"width": 360, "height": 640}
        context = browser.new_context(viewport=size, has_touch=True, is_mobile=True)
        context.add_init_script(STOPWATCHES)
        tab = Tab(context, is_phone=True)
        tab.page.wait_for_timeout(2000)  # Until Chromium has built its own new window.
        tab.devtools.send("Emulation.setCPUThrottlingRate", {"rate": SLOWDOWN})
        # To wait for an element, Playwright would run a large script on the thread being timed.
        with tab.page.expect_console_message(lambda message: message.text == "ready"):
            tab.page.goto(page_file().as_uri() + address)
        return tab

    return visit


def median(times):
    """Of pairs of milliseconds: all that was waited, and the worker's part of it."""
    slowed = [waited + (SLOWDOWN - 1) * searched for waited, searched in times]
    return f"{statistics.median(slowed):.0f} ms at the median of {len(slowed)}"


@pytest.mark.parametrize("address", ["#deal=24", ""], ids=["a link", "a first visit"])
def test_until_it_can_be_played(slow_phone, once, figure, address):
    def start():
        tab = slow_phone(address)
        took = tab.page.evaluate("ready")
        tab.page.context.close()
        return took

    times = once(lambda: [start() for _ in range(5)])
    figure(f"browser, until {address or 'a first visit'} can be played", median(times))


def test_hints(slow_phone, once, figure):
    tab = slow_phone("#deal=1")

    def hint(deal):
        tab.open(f"#deal={deal}").page.wait_for_function(
            "id => document.title.includes(id) && !document.getAnimations().length", arg=str(deal)
        )
        return tab.page.evaluate(HINT)

    times = once(lambda: [hint(deal) for deal in range(2_000_001, 2_000_016)])
    assert any(searched for _, searched in times)
    figure("browser, a hint", median(times))
    figure("browser, the file", f"{page_file().stat().st_size / 1000:.0f} kB")


def test_reviews(slow_phone, once, figure):
    """Each is a page's first, of a win with some wasted moves."""
    deals = ss.find_deals(difficulty="medium", seed=1)
    games = [played(deal) for deal, *_ in islice(deals, 9)]

    def review(game):
        tab = slow_phone("#deal=1")
        tab.paste(game.to_text("json"))
        tab.page.wait_for_function("!document.getElementById('facts').innerText.includes('…')")
        times = tab.page.evaluate(REVIEW)
        tab.page.context.close()
        return times

    first, last = zip(*once(lambda: [review(game) for game in games]), strict=True)
    figure("browser, a review's first numbers", median(first))
    figure("browser, a review's last numbers", median(last))
