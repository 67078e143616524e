import json


def test_export_prints_a_log_names_files_and_replaces_none(starfray, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    starfray("play", "osr-duel", "--seed", 1, typed=["", ""])
    assert "Round 1" in starfray("export", 1).out
    assert starfray("export", 1, "--as", "PNG").code == starfray("export", 1, "-o", "fight.html").code == 0
    assert (tmp_path / "one-x-wing-two-ties.png").read_bytes().startswith(b"\x89PNG")
    assert "replay</title>" in (tmp_path / "fight.html").read_text()
    again = starfray("export", 1, "--as", "sheets", "-o", "fight.html")
    assert (again.code, "is there already" in again.err) == (2, True)


def test_a_scenarios_sheets_can_be_printed_before_it_is_played(starfray, tmp_path):
    starfray("export", "osr-duel", "-o", tmp_path / "sheets.html")
    assert "<h1>TIE Fighter 2</h1>" in (tmp_path / "sheets.html").read_text()


def test_a_battle_goes_to_another_machine_and_is_played_on(starfray, tmp_path):
    file, elsewhere = tmp_path / "night.starfray", ("--data", tmp_path / "elsewhere")
    starfray("play", "osr-duel", "--seed", 1, typed=["", ""])
    starfray("export", 1, "-o", file)
    assert json.loads(starfray("open", file, *elsewhere, "--format", "json").out)["battle"] == 1
    assert "The battle is over." in starfray("play", "--resume", *elsewhere, typed=["auto"]).out
