import pytest

PROGRAM = b"\x7fELF\x02\x01\x00\x00\x81\x8d\xff\n" * 20


@pytest.mark.parametrize(
    ("command", "content", "cause"),
    [
        ("check", PROGRAM, "as plain text"),
        ("import --rules osr", PROGRAM, "no ship"),
        ("import --rules osr", b"", "no ship"),
        ("open", PROGRAM, "neither a battle"),
        ("check", b'```toml\nrules = "osr"\n```', "mark it as code"),
        ("list battles --data", b"", "Name a folder"),
    ],
)
def test_the_wrong_kind_of_file_is_refused_in_one_line(starfray, tmp_path, caplog, command, content, cause):
    (file := tmp_path / "thing").write_bytes(content)
    result = starfray(*command.split(), file)
    assert (result.code, cause in result.err, result.err.count("\n"), caplog.text) == (2, True, 1, "")


def test_a_sweep_with_nowhere_to_go_stops_before_it_starts(starfray, tmp_path):
    result = starfray("sweep", "osr-duel", "--vary", "Empire.count=1,2", "--csv", tmp_path / "no" / "x.csv")
    assert (result.code, result.out, "there is no folder" in result.err) == (2, "", True)


def test_a_sweep_names_the_setting_that_was_meant(starfray):
    assert 'Did you mean "move_order"?' in starfray("sweep", "osr-duel", "--vary", "move_ordr=1,2").err
