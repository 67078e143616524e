import pytest

from starfray.text import find, listed, quoted, unknown


def test_case_spaces_and_hyphens_do_not_count_but_a_minus_sign_does():
    assert find("yt 1300", ["X-Wing", "YT-1300"]) == "YT-1300"
    assert (find("TO:-1", ["to:1", "to:-1"]), find("-1", ["1"])) == ("to:-1", None)


def test_an_unknown_word_gets_the_nearest_or_else_the_choices():
    assert unknown("arc", "frnt", ["front", "rear"]) == 'unknown arc "frnt". Did you mean "front"?'
    assert unknown("arc", "up", ["front", "rear"]) == 'unknown arc "up". Choose from: front, rear.'


def test_a_quoted_value_is_short_and_cannot_drive_the_terminal():
    assert quoted("\x1b[2J") == '"\\x1b[2J"'
    assert len(quoted("x" * 10_000)) == 62


def test_a_list_reads_as_a_sentence():
    assert (listed("A"), listed("ABC")) == ("A", "A, B and C")


@pytest.mark.parametrize(("most", "said"), [(None, "A, B and C"), (3, "A, B and C"), (1, "A and 2 more")])
def test_a_long_list_counts_the_names_that_it_leaves_out(most, said):
    assert listed("ABC", most) == said
