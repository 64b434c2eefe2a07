"""The player's server and the commands around it, without a browser."""

import http.client
import json
import socket
import sys
from base64 import b64encode
from contextlib import closing

from support.projects import source
from support.roms import Rom
from support.serving import Served


def test_what_the_server_refuses(project):
    def get(path, **headers):
        connection = http.client.HTTPConnection(host)
        connection.request("GET", path, headers=headers)
        return connection.getresponse()

    with closing(Served(project.root)) as served:
        served.build(a=source(1))
        host = served.url.split("/")[2]
        assert get("/roms/a.nes").read() == Rom(source(1), {}).image
        assert (
            get("/", Origin=f"http://{host}").status == get("/", Host="localhost:1").status == 200
        )
        for path in (
            "/a.pas",
            "/roms/a.pas",
            "/roms/../a.pas",
            "/%2e%2e/server.py",
            f"/{project / 'a.pas'}",
        ):
            assert get(path).status == 404
        for path in ("/", "/events", "/roms/a.nes"):
            for name in ("example.org", "localhost.example.org", "localhost:1@example.org", ""):
                assert get(path, Host=name).status in (400, 403)
            for origin in ("http://example.org", "null", "http://127.0.0.1:1"):
                assert get(path, Origin=origin).status == 403


def test_a_recording_must_be_of_the_latest_rom_and_end_as_it_does(project):
    def post(origin=None, frames=2, text=None, value=1):
        rom, memory = Rom(text or source(1), {}), bytearray(0x8000)
        memory[rom.layout.state["leaves"][0]["address"]] = value
        recording = {
            "name": "a.nes",
            "image": b64encode(rom.image).decode(),
            "saves": None,
            "stretches": [{"edits": [], "pads": [0, 0], "frames": frames, "isLate": False}],
            "memory": b64encode(memory).decode(),
            "wasReloaded": False,
        }
        with closing(http.client.HTTPConnection(host)) as connection:
            headers = {"Origin": origin or f"http://{host}"}
            connection.request("POST", "/tests", json.dumps(recording), headers)
            return connection.getresponse().read().decode()

    with closing(Served(project.root)) as served:
        served.build(a=source(1))
        host = served.url.split("/")[2]
        assert "only its own page" in post(origin="null")
        assert "at most 36000 frames" in post(frames=36001)
        assert "newer build" in post(text=source(2))
        assert "Value ends as 1, not 9" in post(value=9)
        assert not (project / "tests").exists()
        assert json.loads(post())["path"] == "tests/test_recorded_1.py"


def test_a_busy_port(project):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        port = str(taken.getsockname()[1])
        message = project.command("watch", "--play", "--no-browser", "--port", port, status=1).err
    assert f"E6040: cannot serve the player on port {port}: Address already in use" in message


def test_running_an_emulator(project):
    project.declare(a=1, b=2)
    project.write("my emulator.py", "import sys; print('emulating', sys.argv[1:])")
    command = f'"{sys.executable}" "my emulator.py"'
    assert (
        f"emulating {[str(project / 'b.nes')]}"
        in project.command("run", "b", "--emulator", command).out
    )
    project.append("nes-pascal.toml", f"[run]\nemulator = '{command}'")
    assert f"emulating {[str(project / 'a.nes')]}" in project.command("run").out
    assert "E6041" in project.command("run", status=1, NES_PASCAL_EMULATOR="no-such-emulator").err
    project.write("a.pas", source("Oops"))
    assert "emulating" not in project.command("run", "a", status=1).out
