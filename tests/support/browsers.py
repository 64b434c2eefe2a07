"""Chromium and Firefox behind one small interface, each with a profile that outlasts it.

All but this machine's own addresses go to `proxy`, so neither can reach a network.
"""

import json
import os
import re
import shutil
import subprocess
import time
from base64 import b64decode
from contextlib import ExitStack
from tempfile import TemporaryDirectory

from playwright.sync_api import sync_playwright
from websockets.sync.client import connect

PATIENCE_SECONDS = 30
ON_THE_GAME, BESIDE_THE_FRAME = (60, 60), (850, 300)


class Browser(ExitStack):
    """`evaluate` runs in the innermost frame. `touch` is given every finger that is now down."""

    def expect(self, expression, wanted=True):
        end = time.monotonic() + PATIENCE_SECONDS
        while (found := self.evaluate(expression)) != wanted and time.monotonic() < end:
            time.sleep(0.03)
        assert found == wanted, f"{expression} is {found}, not {wanted}"

    def press(self, key):
        self.key(key, True)
        self.key(key, False)


class Chromium(Browser):
    def __init__(self, profile, proxy, size, is_phone=False, is_offline=False):
        super().__init__()
        self.context = self.enter_context(sync_playwright()).chromium.launch_persistent_context(
            profile,
            executable_path=shutil.which("chromium"),
            # Playwright turns off the storage that a player's Chromium gives to frames.
            args=[f"--proxy-server={proxy}", "--disable-features=MediaRouter"],
            viewport=dict(zip(("width", "height"), size, strict=True)),
            has_touch=is_phone,
            is_mobile=is_phone,
            offline=is_offline,
        )
        self.callback(self.context.close)
        self.page = self.context.pages[0]
        self.tools = self.context.new_cdp_session(self.page)

    def open(self, url):
        self.page.goto(url)

    def resize(self, width, height):
        self.page.set_viewport_size({"width": width, "height": height})

    def evaluate(self, expression):
        return self.page.frames[-1].evaluate(expression)

    def click(self):
        self.page.screenshot()  # until it is painted, a frame from another site gets no clicks
        self.page.mouse.click(*ON_THE_GAME)

    def click_beside_the_frame(self):
        self.page.mouse.click(*BESIDE_THE_FRAME)

    def key(self, key, is_down):
        (self.page.keyboard.down if is_down else self.page.keyboard.up)(key)

    def touch(self, *fingers):
        points = [{"x": x, "y": y, "id": n} for n, (x, y) in enumerate(fingers)]
        kind = "touchStart" if points else "touchEnd"
        self.tools.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": points})

    def screenshot(self):
        return self.page.screenshot()


_KEYS = {"Enter": "\ue006", "Shift": "\ue008", "Escape": "\ue00c", "ArrowLeft": "\ue012"}
_KEYS |= {"ArrowUp": "\ue013", "ArrowRight": "\ue014", "ArrowDown": "\ue015"}


class Firefox(Browser):
    """Through WebDriver BiDi, since Playwright needs a build of its own."""

    def __init__(self, profile, proxy, size, is_phone=False, is_offline=False):
        super().__init__()
        self._start(profile, proxy, is_phone)
        self._call("session.new", capabilities={})
        self.callback(self._call, "browser.close")
        self.tab = self._call("browsingContext.create", type="tab")["context"]
        self.fingers = 0
        self.resize(*size)
        if is_offline:
            conditions = {"networkConditions": {"type": "offline"}, "contexts": [self.tab]}
            self._call("emulation.setNetworkConditions", **conditions)

    def _start(self, profile, proxy, is_phone):
        host, port = re.findall(r"//(.+):(\d+)", proxy)[0]
        settings = {"network.proxy.type": 1, "network.proxy.failover_direct": False}
        settings |= {"network.proxy.allow_bypass": False, "network.trr.mode": 5}
        settings["remote.prefs.recommended"] = False  # they would give all files one storage
        for scheme in ("http", "ssl"):
            settings |= {f"network.proxy.{scheme}": host, f"network.proxy.{scheme}_port": int(port)}
        if is_phone:
            settings |= {"dom.w3c_touch_events.enabled": 1, "ui.primaryPointerCapabilities": 1}
        profile.mkdir(exist_ok=True)
        lines = (f'user_pref("{key}", {json.dumps(value)});\n' for key, value in settings.items())
        (profile / "user.js").write_text("".join(lines))
        program = shutil.which("firefox-esr") or shutil.which("firefox")
        assert program, "these tests need Firefox, which `scripts/test --exhaustive` installs"
        flags = ["--headless", "--no-remote", "--remote-debugging-port=0", "--profile", profile]
        variables = os.environ | self._silent_speaker()
        with (log := profile / "log").open("w") as file:
            process = subprocess.Popen([program, *flags], stdout=file, stderr=file, env=variables)
        self.callback(process.kill)
        end = time.monotonic() + 2 * PATIENCE_SECONDS
        while not (address := re.search(r"(ws://\S+)\n", log.read_text())):
            assert time.monotonic() < end, log.read_text()
            time.sleep(0.1)
        self.callback(process.wait, PATIENCE_SECONDS)
        self.socket = self.enter_context(
            connect(f"{address[1]}/session", proxy=None, max_size=None)
        )

    def _silent_speaker(self):
        """Without one Firefox plays no sound. Gives the variable that leads to it."""
        if not (program := shutil.which("pulseaudio")):
            return {}
        folder = self.enter_context(TemporaryDirectory())
        listening = f"module-native-protocol-unix socket={folder}/socket auth-anonymous=1"
        flags = ["-n", "--exit-idle-time=-1", "--use-pid-file=no", "-L", "module-null-sink"]
        variables = {"HOME": folder, "XDG_RUNTIME_DIR": folder}
        command = [program, *flags, "-L", listening]
        process = subprocess.Popen(command, stderr=subprocess.DEVNULL, env=variables)
        self.callback(self.enter_context(process).terminate)
        return {"PULSE_SERVER": f"unix:{folder}/socket"}

    def _call(self, method, **params):
        self.socket.send(json.dumps({"id": 1, "method": method, "params": params}))
        answer = json.loads(self.socket.recv(2 * PATIENCE_SECONDS))
        assert answer["type"] == "success", answer
        return answer["result"]

    def _innermost(self):
        (tab,) = self._call("browsingContext.getTree", root=self.tab)["contexts"]
        return [tab, *tab["children"]][-1]["context"]

    def _act(self, *sources, context=None):
        self._call("input.performActions", context=context or self._innermost(), actions=sources)

    def open(self, url):
        self._call("browsingContext.navigate", context=self.tab, url=url, wait="complete")

    def resize(self, width, height):
        size = {"width": width, "height": height}
        self._call("browsingContext.setViewport", context=self.tab, viewport=size)

    def evaluate(self, expression):
        target = {"context": self._innermost()}
        text = f"JSON.stringify(({expression}) ?? null)"
        answer = self._call("script.evaluate", expression=text, target=target, awaitPromise=False)
        assert answer["type"] == "success", answer
        return json.loads(answer["result"]["value"])

    def click(self):
        self._act(_pointer("mouse", 0, _to(*ON_THE_GAME), _DOWN, _UP))

    def click_beside_the_frame(self):
        self._act(_pointer("mouse", 0, _to(*BESIDE_THE_FRAME), _DOWN, _UP), context=self.tab)

    def key(self, key, is_down):
        action = {"type": "keyDown" if is_down else "keyUp", "value": _KEYS.get(key, key)}
        self._act({"type": "key", "id": "keyboard", "actions": [action]})

    def touch(self, *fingers):
        moves = [[_to(*at), *[_DOWN] * (n >= self.fingers)] for n, at in enumerate(fingers)]
        moves += [[_UP]] * (self.fingers - len(fingers))
        self._act(*(_pointer("touch", n, *actions) for n, actions in enumerate(moves)))
        self.fingers = len(fingers)

    def screenshot(self):
        return b64decode(self._call("browsingContext.captureScreenshot", context=self.tab)["data"])


_DOWN, _UP = ({"type": kind, "button": 0} for kind in ("pointerDown", "pointerUp"))


def _to(x, y):
    return {"type": "pointerMove", "x": round(x), "y": round(y)}


def _pointer(kind, number, *actions):
    source = {"type": "pointer", "id": f"{kind} {number}", "actions": actions}
    return source | {"parameters": {"pointerType": kind}}
