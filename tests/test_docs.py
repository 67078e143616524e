"""The manual says what the product does."""

import re
import shlex
from pathlib import Path

import pytest

from starfray.engine.homebrew import models
from starfray.engine.registry import rule_set, rule_set_ids
from starfray.files.scenarios import check_file
from starfray.files.sources import Sources
from starfray.render.reference_page import reference_page
from starfray.render.rulebook import rulebook

ROOT = Path(__file__).parents[1]
PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").rglob("*.md"))]


def examples(page, language):
    return re.findall(rf"```{language}\n(.*?)```", page.read_text(encoding="utf-8"), re.DOTALL)


@pytest.mark.parametrize("rules", rule_set_ids())
def test_each_rule_reference_is_what_the_data_says(rules):
    page = (ROOT / "docs" / "reference" / f"{rules}.md").read_text(encoding="utf-8")
    assert page == reference_page(rulebook(rule_set(rules))) + "\n", "run `make docs`"


@pytest.mark.parametrize(
    "page", [page for page in PAGES if examples(page, "toml")], ids=lambda page: page.name
)
def test_each_example_file_is_valid(page, tmp_path):
    for example in examples(page, "toml"):
        (tmp_path / "example.toml").write_text(example, encoding="utf-8")
        assert check_file(tmp_path / "example.toml", Sources())


def test_the_readmes_python_example_fights_a_battle_to_its_end(capsys):
    (example,) = examples(PAGES[0], "python")
    exec(example, {})
    assert "Victory for" in capsys.readouterr().out


def test_the_readmes_commands_run(starfray, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "picket.toml").write_text(examples(PAGES[0], "toml")[0], encoding="utf-8")
    lines = [
        shlex.split(line, comments=True) for block in examples(PAGES[0], "sh") for line in block.splitlines()
    ]
    # With no command it serves until it is stopped, which the browser tests cover.
    commands = [words[1:] for words in lines if words[0] == "starfray" and words[1:]]
    assert len(commands) >= 4
    for command in commands:
        result = starfray(*command)
        assert (result.code, bool(result.out)) == (0, True), command


def test_the_homebrew_manual_has_every_key_and_its_commands_run(starfray):
    page = ROOT / "docs" / "homebrew.md"
    quoted = set(
        re.findall(r"[\w-]+", " ".join(re.findall(r"`([^`\n]+)`", page.read_text(encoding="utf-8"))))
    )
    kinds = (
        models.Result,
        models.Check,
        models.When,
        models.Action,
        models.Trait,
        models.Row,
        models.RefereeTable,
    )
    keys = {key for each in kinds for key in each.__struct_fields__}
    assert {*keys, *models.Moment, *models.Difficulty} - quoted == set()
    for line in examples(page, "sh")[0].splitlines():
        assert starfray(*shlex.split(line)[1:]).code == 0, line


def test_every_link_leads_somewhere_and_the_readme_leads_to_every_page():
    linked = set()
    for page in PAGES:
        for target in re.findall(r"\]\((?!https?:)([^)]+)\)", page.read_text(encoding="utf-8")):
            name, _, anchor = target.partition("#")
            path = (page.parent / name).resolve() if name else page
            assert path.exists(), f"{page.name}: {target}"
            if anchor:
                headings = re.findall(r"^#+ (.*)", path.read_text(encoding="utf-8"), re.MULTILINE)
                assert anchor in [re.sub(r"[^\w -]", "", h).lower().replace(" ", "-") for h in headings], (
                    target
                )
            if page == PAGES[0]:
                linked.add(path)
    assert set(PAGES[1:]) - linked == set()
