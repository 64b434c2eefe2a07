"""The JSON Schema takes the manifests that a build takes, and knows the same slips."""

import json

import pytest
import tomli
from jsonschema import Draft7Validator
from support.manual import PAGES, blocks_in
from support.projects import NES_PASCAL, execute
from support.roms import ROOT

from nes_pascal.build.asset_options import KEYS
from nes_pascal.build.manifest import manifest_in
from nes_pascal.build.settings import RomSettings
from nes_pascal.diagnostics import Failure, Source

VALUES = (
    '0 1 4 300 -1 0.5 true "" "a" "MMC3" "#00ff00" [] [1] [1,2] [1,2,3,4] ["a"] {} {a=1} {a=[1]}'
)


@pytest.fixture(scope="module")
def validator():
    schema = json.loads(execute([*NES_PASCAL, "schema"], ROOT).out)
    Draft7Validator.check_schema(schema)
    return Draft7Validator(schema)


def test_it_takes_every_manifest_here(validator):
    examples = [each for page in PAGES.values() for each in blocks_in(page, "toml")]
    for text in ((ROOT / "nes-pascal.toml").read_text(), *examples):
        validator.validate(tomli.loads(text))


def test_it_agrees_with_the_build(validator):
    """But for the rules that it leaves out, where it must be the more lenient."""
    keys = [*RomSettings._fields[1:], "nonsense"]
    keys += [f"{kind}.a.{key}" for kind, own in KEYS.items() for key in (*own, "nonsense")]
    for key in keys:
        kind, is_an_option, _ = key.partition(".")
        opening = '[rom.a]\nsource = "a.pas"\n' + (
            f'{kind}.a.file = "a.png"\n' if is_an_option else ""
        )
        for value in VALUES.split():
            is_valid = validator.is_valid(tomli.loads(text := f"{opening}{key} = {value}"))
            try:
                manifest_in(Source("nes-pascal.toml", text.encode()))
                assert is_valid, text
            except Failure as failure:
                is_about_one_value = any(
                    w in failure.diagnostics[0].message for w in ("must be", "known key")
                )
                assert not (is_valid and is_about_one_value) or value == "{}", text
