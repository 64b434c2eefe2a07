"""A survey agrees with the compiler, and knows what every name means."""

import re

from support.manual import PAGES, blocks_in
from support.paper import PAPER, for_the_nes
from support.roms import ROOT

from nes_pascal.diagnostics.explanations import explanations
from nes_pascal.editor.changes.formatting import formatting
from nes_pascal.editor.help.completion import CONTEXTUAL_WORDS
from nes_pascal.editor.help.hover import hover
from nes_pascal.editor.help.signatures import SPECIAL, STANDARD
from nes_pascal.editor.reading.meanings import spot_of
from nes_pascal.editor.reading.whole import WholeCheck
from nes_pascal.editor.reading.workspace import Workspace
from nes_pascal.semantics.bodies.builtin_calls import SPECIAL_CONSTRUCTS
from nes_pascal.semantics.bodies.calls import STANDARD as CHECKED


def test_all_that_is_built_in_has_an_entry():
    assert set(STANDARD) == {*CHECKED, "inc", "dec"} and set(SPECIAL) == set(SPECIAL_CONSTRUCTS)


def test_every_name_of_a_sound_program_is_known(tmp_path):
    workspace, path = Workspace(), str(tmp_path / "p.pas")
    workspace.files.edit(str(tmp_path / "paper.pas"), PAPER)
    texts = [for_the_nes(each.read_text()) for each in (ROOT / "tests/data/textbook").glob("*.pas")]
    texts += [each for page in PAGES.values() for each in blocks_in(page, "pascal")]
    unknown = []
    for text in (each for each in texts if not re.search(r"\basm\b|import_metasprite", each)):
        workspace.files.edit(path, text)
        survey = workspace.survey_of(path)
        if not (survey.diagnostics or survey.focus.diagnostics or survey.program.missing):
            names = (e for e in survey.focus.tokens if e.kind == "name")
            lost = (e for e in names if spot_of(e) not in survey.context.mentions)
            unknown += [e.locate() for e in lost if e.key not in {*CONTEXTUAL_WORDS, "string"}]
            meanings = {each.meaning.name: each.at for each in survey.mentions(path)}
            assert all(hover(survey, at, None, True) for at in meanings.values())
    assert not unknown


def test_a_survey_finds_no_error_that_the_compiler_does_not(tmp_path, exhaustive):
    """Over the example of each error, failing and mended."""
    entries = [each for each in explanations().values() if each.has_example]
    for entry in entries if exhaustive else entries[::5]:
        for files in (entry.example(False), entry.example(True)):
            workspace = Workspace()
            for name, text in files.items():
                workspace.files.edit(str(tmp_path / name), text)
            for path in [each for each in workspace.files.open if each.endswith(".pas")]:
                survey = workspace.survey_of(path)
                program = survey.program
                if program.art.interface and not (
                    program.missing or any(m.has_errors for m in program.modules)
                ):
                    assert set(survey.diagnostics) <= set(WholeCheck().run(program, lambda: None))
                    tidy = survey.focus.document.edited(formatting(workspace, path))
                    workspace.files.edit(path, tidy)
                    assert not formatting(workspace, path), tidy
