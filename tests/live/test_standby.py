"""The process that builds for `watch`, `run` and game tests."""

from nes_pascal.live.standby import Standby

# As CPython's streams for a Windows console, which fail once a file is put in their place.
CONSOLE = """import io, os, sys
class Console(io.FileIO):
    def write(self, data):
        if os.fstat(2).st_ino != original:
            raise OSError("The handle is invalid")
        return super().write(data)
original = os.fstat(2).st_ino
sys.stderr = sys.__stderr__ = io.TextIOWrapper(Console(2, "w", closefd=False), write_through=True)
"""
WARNED = "program P; var A, Value: byte; begin Value := A + 4; { café } nes.run end."


def test_messages_survive_a_windows_console_and_its_code_page(project, tmp_path, monkeypatch):
    project.write(tmp_path / "site" / "sitecustomize.py", CONSOLE)
    monkeypatch.setenv("PYTHONPATH", str(tmp_path / "site"))
    monkeypatch.setenv("PYTHONIOENCODING", "cp1252")
    project.write("a.pas", WARNED)
    project.append("SConstruct", 'print("déjà vu")\nCommand("zz", "a.nes", "exit 1")\n')
    standby = Standby(str(project.root))
    try:
        report = standby.build(["--silent"])
    finally:
        standby.stop()
    assert report.messages.startswith("déjà vu\na.pas:1:47: warning W1000")
    assert "{ café }" in report.messages and report.messages.endswith("[zz] Error 1\n")
    assert [rom["path"] for rom in report.roms] == ["a.nes"]
