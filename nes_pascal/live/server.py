"""Serves the player's page on the loopback interface, and pushes each build to it.

Everything is served from memory by exact name. A request reaches the disk only to add a recorded
test, whose name it does not choose.
"""

import asyncio
import hashlib
import json
import os
import threading
from collections.abc import Coroutine
from pathlib import Path
from typing import Any

from aiohttp import web
from aiohttp.typedefs import Handler
from msgspec import DecodeError, to_builtins
from msgspec.json import decode

from nes_pascal.build.messages import Report
from nes_pascal.diagnostics import Code, Failure, Location
from nes_pascal.live.builds import Build
from nes_pascal.live.recording import Recording, Refusal, TestWriter, Written
from nes_pascal.live.site import POLICY, page_files

HOST = "127.0.0.1"
OWN_NAMES = (HOST, "localhost")
LARGEST_REQUEST = 8 << 20


@web.middleware
async def _only_from_our_page(request: web.Request, handler: Handler) -> web.StreamResponse:
    """Another site can make a browser send requests here, and can point its own name here too."""
    host = request.headers.get("Host", "")
    name, _, port = host.partition(":")
    is_ours = name.lower() in OWN_NAMES and (not port or port.isdecimal())
    if not is_ours or request.headers.get("Origin", f"http://{host}") != f"http://{host}":
        raise web.HTTPForbidden(text="This server answers only its own page.")
    return await handler(request)


class Player:
    def __init__(self, root: str, port: int, write_test: TestWriter) -> None:
        self.root, self.write_test = Path(root), write_test
        # Projects share an address and ROM names, so this is how an open page tells them apart.
        self.project = hashlib.sha256(os.fsencode(os.path.realpath(root))).hexdigest()
        self.files = page_files(Path(root))
        self.build = Build()
        self.listeners: set[asyncio.Event] = set()
        app = web.Application(middlewares=[_only_from_our_page], client_max_size=LARGEST_REQUEST)
        app.add_routes([web.post("/tests", self.tests)])
        app.add_routes([web.get("/events", self.events), web.get("/{name:.*}", self.file)])
        self.runner = web.AppRunner(app, shutdown_timeout=0.1, handler_cancellation=True)
        self.loop = asyncio.new_event_loop()
        self.thread = threading.Thread(target=self.loop.run_forever, daemon=True)
        self.thread.start()
        try:
            self.wait_for(self.listen(port))
        except OSError as error:
            self.stop()
            message = f"cannot serve the player on port {port}: {os.strerror(error.errno or 0)}"
            hint = "is another `watch --play` running? Stop it, or choose another with --port"
            raise Failure.of(Code.CANNOT_SERVE, Location(root), message, hint) from None
        self.url = f"http://{HOST}:{self.runner.addresses[0][1]}/"

    def wait_for(self, work: Coroutine[Any, Any, None]) -> None:
        asyncio.run_coroutine_threadsafe(work, self.loop).result()

    async def listen(self, port: int) -> None:
        await self.runner.setup()
        await web.TCPSite(self.runner, HOST, port).start()

    def stop(self) -> None:
        self.wait_for(self.runner.cleanup())
        self.loop.call_soon_threadsafe(self.loop.stop)
        self.thread.join()
        self.loop.close()

    def show(self, report: Report) -> None:
        self.build = self.build.followed_by(report)
        self.loop.call_soon_threadsafe(self.wake_listeners)

    def wake_listeners(self) -> None:
        for listener in self.listeners:
            listener.set()

    async def file(self, request: web.Request) -> web.Response:
        name = request.match_info["name"] or "index.html"
        if name.startswith("roms/") and (rom := self.build.roms.get(name[5:])):
            return web.Response(body=rom.game.image, content_type="application/octet-stream")
        if name not in self.files:
            raise web.HTTPNotFound
        headers = {"Cache-Control": "no-store", "Content-Security-Policy": POLICY}
        content_type, body = self.files[name]
        return web.Response(body=body, content_type=content_type, charset="utf-8", headers=headers)

    async def tests(self, request: web.Request) -> web.Response:
        try:
            recording = decode(await request.read(), type=Recording)
        except DecodeError as error:
            raise web.HTTPBadRequest(text=str(error)) from None
        try:
            written = await asyncio.to_thread(self.make_test, recording)
        except Refusal as refusal:
            return web.json_response({"refusal": str(refusal)})
        return web.json_response(to_builtins(written))

    def make_test(self, recording: Recording) -> Written:
        rom = self.build.roms.get(recording.name)
        if not rom or not rom.is_current:
            raise Refusal("The game does not build just now. Mend its errors, and try again.")
        return self.write_test(self.root, rom.linked, recording)

    async def events(self, request: web.Request) -> web.StreamResponse:
        """Each event tells of the latest build, with the chosen ROM unless this page has had it."""
        response = web.StreamResponse(headers={"Content-Type": "text/event-stream"})
        changed, name, sent = asyncio.Event(), request.query.get("rom", ""), None
        self.listeners.add(changed)
        try:
            await response.prepare(request)
            while True:
                build = self.build
                name = build.choose(name)
                game = build.roms[name].game if name in build.roms else None
                event = {
                    "project": self.project,
                    "name": name,
                    "build": build.summary(name),
                    "rom": None if (name, game) == sent else game,
                }
                sent = name, game
                await response.write(f"data: {json.dumps(to_builtins(event))}\n\n".encode())
                await changed.wait()
                changed.clear()
        except ConnectionError:
            return response
        finally:
            self.listeners.discard(changed)
