import re
from pathlib import Path

import starfray
from starfray.engine.registry import rule_set_ids

SOURCE = Path(starfray.__file__).parent


def test_no_code_outside_the_rule_sets_names_a_game():
    names = re.compile(rf"\b({'|'.join(rule_set_ids())})\b", re.IGNORECASE)
    files = [path for path in SOURCE.rglob("*") if path.suffix in (".py", ".js", ".css", ".toml", ".html")]
    outside = [path for path in files if "rulesets" not in path.relative_to(SOURCE).parts]
    assert outside
    assert [path.name for path in outside if names.search(path.read_text(encoding="utf-8"))] == []
