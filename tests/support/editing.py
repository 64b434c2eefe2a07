"""An editor in miniature. It speaks to `nes-pascal lsp` over stdio, and shares no code with it."""

import json
import queue
import re
import subprocess
import tempfile
import threading
from pathlib import Path
from urllib.parse import urlparse
from urllib.request import url2pathname

from support.projects import NES_PASCAL

CURSOR = "‸"
PATIENCE = 120  # seconds
CODECS = {"utf-8": ("utf-8", 1), "utf-16": ("utf-16-le", 2), "utf-32": ("utf-32-le", 4)}


class Refused(Exception):
    pass


def path_of(uri):
    return Path(url2pathname(urlparse(uri).path))


class Editor:
    def __init__(self, encoding="utf-16"):
        self.encoding, self.texts, self.versions, self.count = encoding, {}, {}, 0
        self.published, self.messages = {}, queue.Queue()
        self.log = tempfile.TemporaryFile()  # noqa: SIM115
        pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "stderr": self.log}
        self.process = subprocess.Popen([*NES_PASCAL, "lsp"], **pipes)
        threading.Thread(target=self._listen, daemon=True).start()
        able = {
            "general": {"positionEncodings": [encoding]},
            "workspace": {"workspaceEdit": {"resourceOperations": ["rename"]}},
        }
        opening = {"capabilities": able, "initializationOptions": {"pictures": True}}
        self.capabilities = self.request("initialize", **opening)["capabilities"]
        self.notify("initialized")

    def __enter__(self):
        return self

    def __exit__(self, *_):
        try:
            self._send({"id": 0, "method": "shutdown"})
            self._until(lambda message: message.get("id") == 0)
            self._send({"method": "exit"})
            self.process.stdin.close()
            assert self.process.wait(PATIENCE) == 0
        finally:
            self.process.kill()
        self.check_log()

    def check_log(self):
        self.log.seek(0)
        assert not (said := self.log.read()), said.decode()

    def _listen(self):
        while header := self.process.stdout.readline():
            length = int(re.fullmatch(rb"Content-Length: (\d+)\r\n", header)[1])
            while self.process.stdout.readline().strip():
                pass
            self.messages.put(json.loads(self.process.stdout.read(length)))
        self.messages.put(None)

    def _send(self, message):
        body = json.dumps({"jsonrpc": "2.0", **message}).encode()
        self.process.stdin.write(b"Content-Length: %d\r\n\r\n%s" % (len(body), body))
        self.process.stdin.flush()

    def _until(self, is_awaited):
        while True:
            message = self.messages.get(timeout=PATIENCE)
            if message is None:
                self.check_log()
                raise AssertionError("the server has ended")
            if message.get("method") == "textDocument/publishDiagnostics":
                self.published[path_of(message["params"]["uri"])] = message["params"]
            if is_awaited(message):
                return message

    def notify(self, method, **params):
        self._send({"method": method, "params": params})

    def request(self, method, **params):
        self.count += 1
        self._send({"id": self.count, "method": method, "params": params})
        reply = self._until(lambda each: each.get("id") == self.count and "method" not in each)
        if error := reply.get("error"):
            assert error["code"] == -32803, error
            raise Refused(error["message"])
        return reply["result"]

    def text_of(self, path):
        return self.texts[path] if path in self.texts else path.read_bytes().decode("utf-8-sig")

    def position(self, text, index):
        *above, line = re.split(r"\r\n|\r|\n", text[:index])
        codec, width = CODECS[self.encoding]
        return {"line": len(above), "character": len(line.encode(codec)) // width}

    def index(self, text, position):
        start = [0, *(each.end() for each in re.finditer(r"\r\n|\r|\n", text))][position["line"]]
        codec, width = CODECS[self.encoding]
        rest = text[start:][: position["character"]].encode(codec)
        return start + len(rest[: position["character"] * width].decode(codec))

    def quoted(self, path, span):
        text = self.text_of(path)
        return text[self.index(text, span["start"]) : self.index(text, span["end"])]

    def type(self, path, marked=None):
        """Opens or changes the file, and gives the place of its cursor."""
        marked = self.text_of(path) if marked is None else marked
        text, uri = marked.replace(CURSOR, ""), path.as_uri()
        version = self.versions[path] = self.versions.get(path, 0) + 1
        document = {"uri": uri, "version": version}
        if path in self.texts:
            changes = [{"text": text}]
            self.notify("textDocument/didChange", textDocument=document, contentChanges=changes)
        else:
            document |= {"languageId": "pascal", "text": text}
            self.notify("textDocument/didOpen", textDocument=document)
        self.texts[path] = text
        position = self.position(text, max(marked.find(CURSOR), 0))
        return {"textDocument": {"uri": uri}, "position": position}

    def at(self, path, marked):
        """The place in the file where this text is, at its cursor."""
        text = self.text_of(path)
        index = text.index(marked.replace(CURSOR, "")) + marked.index(CURSOR)
        return {"textDocument": {"uri": path.as_uri()}, "position": self.position(text, index)}

    def close_all(self):
        while self.texts:
            self.notify(
                "textDocument/didClose", textDocument={"uri": self.texts.popitem()[0].as_uri()}
            )

    def ask(self, method, place, **more):
        place = {"textDocument": {"uri": place.as_uri()}} if isinstance(place, Path) else place
        return self.request(f"textDocument/{method}", **place, **more)

    def offers(self, place):
        return [each["label"] for each in self.ask("completion", place)["items"]]

    def first_diagnostics(self, path, is_awaited=lambda _: True):
        """Those that follow its last change, without being asked for."""

        def have_come(_=None):
            latest = self.published.get(path, {})
            return latest.get("version") == self.versions[path] and is_awaited(
                latest["diagnostics"]
            )

        if not have_come():
            self._until(have_come)
        return self.published[path]["diagnostics"]

    def diagnostics(self, path):
        self.request("workspace/executeCommand", command="nes-pascal.check", arguments=[])
        return self.published.get(path, {}).get("diagnostics", [])

    def problems(self, path):
        return [(each["code"], self.quoted(path, each["range"])) for each in self.diagnostics(path)]

    def edited(self, path, edits):
        text = result = self.text_of(path)
        spans = [
            (*(self.index(text, e["range"][end]) for end in ("start", "end")), e) for e in edits
        ]
        limit = len(text)
        for start, end, edit in sorted(spans, key=lambda each: each[:2], reverse=True):
            assert end <= limit, "edits overlap"
            result, limit = result[:start] + edit["newText"] + result[end:], start
        return result

    def formatted(self, path):
        options = {"tabSize": 4, "insertSpaces": True}
        return self.edited(path, self.ask("formatting", path, options=options) or [])

    def rename(self, place, name):
        """Saves the files that it changes, and gives their paths."""
        edit = self.ask("rename", place, newName=name)
        steps = edit.get("documentChanges") or [
            {"textDocument": {"uri": uri}, "edits": own} for uri, own in edit["changes"].items()
        ]
        changed = []
        for step in steps:
            if step.get("kind") == "rename":
                path_of(step["oldUri"]).rename(path_of(step["newUri"]))
                continue
            changed.append(path := path_of(step["textDocument"]["uri"]))
            path.write_bytes((text := self.edited(path, step["edits"])).encode())
            if path in self.texts:
                self.type(path, text)
        return changed

    def names(self, path):
        """The semantic tokens: each one's position, text, type and modifiers."""
        legend = self.capabilities["semanticTokensProvider"]["legend"]
        data, line, column, found = self.ask("semanticTokens/full", path)["data"], 0, 0, []
        for lines, columns, length, kind, bits in zip(*[iter(data)] * 5, strict=True):
            line, column = line + lines, columns + (0 if lines else column)
            start, end = ({"line": line, "character": column + n} for n in (0, length))
            modifiers = {m for bit, m in enumerate(legend["tokenModifiers"]) if bits >> bit & 1}
            text = self.quoted(path, {"start": start, "end": end})
            found.append((start, text, legend["tokenTypes"][kind], modifiers))
        return found
