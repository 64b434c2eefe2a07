import pytest
from support.projects import Project


@pytest.fixture(autouse=True)
def private_cache(tmp_path, monkeypatch):
    monkeypatch.setenv("NES_PASCAL_CACHE", str(tmp_path / "cache"))


@pytest.fixture
def project(tmp_path):
    return Project(tmp_path / "project")


@pytest.fixture
def exhaustive(request):
    return request.config.getoption("--exhaustive")


def pytest_addoption(parser):
    parser.addoption("--programs", type=int, default=6, help="random programs for each test")
    parser.addoption(
        "--exhaustive", action="store_true", help="every pair of bytes, and longer play"
    )
    parser.addoption("--first-seed", type=int, default=0)
    parser.addoption("--one-level", action="store_true", help="for each random program")


def pytest_generate_tests(metafunc):
    first, count = (metafunc.config.getoption(name) for name in ("--first-seed", "--programs"))
    if "program_seed" in metafunc.fixturenames:
        metafunc.parametrize("program_seed", range(first, first + count))
    if "edit_seed" in metafunc.fixturenames:  # each makes many edits
        metafunc.parametrize("edit_seed", range(first, first + max(count // 7, 1)))
    if "sparse_seed" in metafunc.fixturenames:  # such programs vary less
        metafunc.parametrize("sparse_seed", range(first, first + max(count // 3, 1)))
