"""Serves the player's page on the loopback interface, and pushes each build to it.

Everything is served from memory by exact name, so no request can reach the disk.
"""

import asyncio
import json
import os
import threading
from base64 import b64encode
from contextlib import suppress
from pathlib import Path
from typing import Any

from aiohttp import web
from aiohttp.typedefs import Handler

from nes_pascal.build.messages import decode
from nes_pascal.debuginfo.layout import Linked
from nes_pascal.diagnostics import Code, Failure, Location
from nes_pascal.diagnostics.terminal import without_color
from nes_pascal.live.site import POLICY, page_files
from nes_pascal.live.standby import Report

HOST = "127.0.0.1"
OWN_NAMES = (HOST, "localhost")
RETRY_MILLISECONDS = 300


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
    def __init__(self, root: str, port: int) -> None:
        self.root = root
        self.files = page_files(Path(root))
        self.images: dict[str, bytes] = {}
        self.roms: dict[str, dict[str, Any]] = {}
        self.errors = ""
        self.listeners: set[asyncio.Event] = set()
        self.loop = asyncio.new_event_loop()
        app = web.Application(middlewares=[_only_from_our_page])
        app.add_routes([web.get("/events", self.events), web.get("/{name:.*}", self.file)])
        self.runner = web.AppRunner(app, shutdown_timeout=0.1, handler_cancellation=True)
        self.loop.run_until_complete(self.runner.setup())
        try:
            self.loop.run_until_complete(web.TCPSite(self.runner, HOST, port).start())
        except OSError as error:
            message = f"cannot serve the player on port {port}: {os.strerror(error.errno or 0)}"
            hint = "is another `watch --play` running? Stop it, or choose another with --port"
            raise Failure.of(Code.CANNOT_SERVE, Location(root), message, hint) from None
        self.url = f"http://{HOST}:{self.runner.addresses[0][1]}/"
        threading.Thread(target=self.loop.run_forever, daemon=True).start()

    def stop(self) -> None:
        asyncio.run_coroutine_threadsafe(self.runner.cleanup(), self.loop).result()

    def show(self, report: Report) -> None:
        """A ROM that failed to build stays as it was."""
        roms = {} if report.succeeded else dict(self.roms)
        images = {} if report.succeeded else dict(self.images)
        for rom in report.roms:
            path = rom["path"]
            with suppress(OSError, ValueError):  # another build may be replacing it
                linked = decode(Path(rom["linked"]).read_bytes(), Linked)
                images[path], state = linked.image, linked.layout.state
                roms[path] = {"image": b64encode(images[path]).decode(), "state": state}
        errors = "" if report.succeeded else without_color(report.messages) or "The build failed."
        self.loop.call_soon_threadsafe(self.announce, roms, images, errors)

    def announce(
        self, roms: dict[str, dict[str, Any]], images: dict[str, bytes], errors: str
    ) -> None:
        self.roms, self.images, self.errors = roms, images, errors
        for listener in self.listeners:
            listener.set()

    async def file(self, request: web.Request) -> web.Response:
        name = request.match_info["name"] or "index.html"
        if name.startswith("roms/") and name[5:] in self.images:
            return web.Response(body=self.images[name[5:]], content_type="application/octet-stream")
        if name not in self.files:
            raise web.HTTPNotFound
        headers = {"Cache-Control": "no-store", "Content-Security-Policy": POLICY}
        content_type, body = self.files[name]
        return web.Response(body=body, content_type=content_type, charset="utf-8", headers=headers)

    async def events(self, request: web.Request) -> web.StreamResponse:
        """Each event has the list of ROMs, and the chosen one if this page has not had it yet."""
        response = web.StreamResponse(headers={"Content-Type": "text/event-stream"})
        changed, sent = asyncio.Event(), None
        self.listeners.add(changed)
        try:
            await response.prepare(request)
            await response.write(f"retry: {RETRY_MILLISECONDS}\n\n".encode())
            while True:
                wanted = request.query.get("rom", "")
                name = wanted if wanted in self.roms else next(iter(self.roms), "")
                rom = self.roms.get(name)
                event = {"names": list(self.roms), "name": name, "errors": self.errors}
                text, sent = json.dumps(event | {"rom": None if rom == sent else rom}), rom
                await response.write(f"data: {text}\n\n".encode())
                await changed.wait()
                changed.clear()
        except ConnectionError:
            return response
        finally:
            self.listeners.discard(changed)
