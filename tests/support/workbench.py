"""Works the player's page as a user does, with the game paused so that every frame is counted."""

from playwright.sync_api import expect

from support.serving import Served

TIMEOUT = 60_000  # milliseconds


class Workbench:
    def __init__(self, page, served: Served | None = None):
        self.page, self.served = page, served

    def build(self, text, name="game", **settings):
        self.served.build(settings=settings, **{name: text})
        arrival = f"Build {self.served.player.build.number} "
        expect(self.page.locator("#build")).to_contain_text(arrival, timeout=TIMEOUT)

    def start(self, text, **settings):
        self.page.check("#restart")
        self.build(text, **settings)
        assert self.page.is_hidden("#errors"), self.page.inner_text("#errors")
        self.page.evaluate("() => { restart.checked = false; step.click(); reset.click() }")

    def step(self, frames, *keys):
        for key in keys:
            self.page.keyboard.down(key)
        self.page.evaluate("frames => { while (frames--) step.click() }", frames)
        for key in keys:
            self.page.keyboard.up(key)
        return self

    def cell(self, name):
        return self.page.locator(f'[data-name="{name}"]')

    def __getitem__(self, name):
        return self.cell(name).text_content()

    def edit(self, name, text):
        """Gives the page's complaint, if it has one."""
        self.cell(name).dispatch_event("click")
        self.page.keyboard.press("Delete")
        self.page.keyboard.insert_text(text)
        self.page.keyboard.press("Enter")
        complaint = self.page.evaluate("editor.hidden ? '' : hint.textContent")
        if complaint:
            self.page.keyboard.press("Escape")
        return complaint

    def rewind(self, frames):
        for _ in range(frames):
            self.page.keyboard.press("Backspace")

    def picture(self, canvas="screen"):
        return self.page.evaluate("id => document.getElementById(id).toDataURL()", canvas)

    def wait_for_the_replay(self):
        expect(self.page.locator("#pause")).to_have_text("Play", timeout=TIMEOUT)

    def make_test(self):
        self.page.dispatch_event("#make-test", "click")
        self.page.wait_for_selector("#test.done, #test.failed", timeout=TIMEOUT)
        return self.page.text_content("#test-result")
