"""Programs that talk, and a player who reads what they say."""

from nes_pascal import testing
from nes_pascal.build.messages import encode
from support.nestopia_game import NestopiaGame
from support.roms import Rom

SOURCE = """program Talker;
uses Dialogue;
var Talks, IsOver: boolean; Updates: byte;
{declare}
task Script;
var I: byte;
begin
    IsOver := false;
    {script};
    CloseBox;
    IsOver := true;
end;
var Talk: Script;
procedure Update;
begin
    inc(Updates);
    {update};
    if Talks then start(Talk);
    Talks := false;
    resume(Talk);
    {finish};
end;
begin
    {setup};
    nes.on_update(Update);
    nes.run;
end."""


def talker(script, declare="", update="", setup="", finish=""):
    return SOURCE.format(script=script, declare=declare, update=update, setup=setup, finish=finish)


def story(folder, text, name="story.txt", **options):
    (folder / name).write_bytes(text if isinstance(text, bytes) else text.encode())
    return {"texts": {"story": {"file": folder / name, **options}}}


def started(rom: Rom, folder, kind=NestopiaGame):
    (path := folder / "linked").write_bytes(encode(rom.linked))
    return kind(testing.Rom(path)).run(2)


def waiting(game, *buttons):
    """What the boxes show when they next wait for the player."""
    for _ in range(400):
        if (shown := game.run(4, *buttons).dialogue) and shown.is_waiting:
            return game.run(1).dialogue
        if game["IsOver"]:
            return None
    raise AssertionError(f"nothing waits for the player: {game.dialogue}")


def press(game, button):
    game.run(1, button).run(3)


def begin(game):
    game["Talks"] = True
    return game.run(2)


def pages(game):
    """Reads a conversation to its end."""
    found = []
    begin(game)
    while shown := waiting(game):
        found.append(shown.text)
        press(game, "a")
    return found
