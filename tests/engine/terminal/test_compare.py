import os
import sys
import tracemalloc

import pytest

from bot import main
from tests.support.command import croupier

BLACK, WHITE = "2H 3D 5S 9C KD", "2C 3H 4S 8C AH"
DEAL, RESULT = f"{BLACK} {WHITE}\n", "White wins - high card: Ace\n"


@pytest.fixture
def judge_file(tmp_path, capsys):
    def judge(content):
        (tmp_path / "deals").write_bytes(
            content if isinstance(content, bytes) else content.encode()
        )
        return main(["compare", "--file", str(tmp_path / "deals")]), *capsys.readouterr()

    return judge


@pytest.mark.parametrize(
    "words",
    [
        [BLACK, WHITE],
        [f"Black: {BLACK} White: {WHITE}"],
        DEAL.split(),
        [BLACK, "--ranking", "standard", WHITE],
        [f"Input: Black: {BLACK} White: {WHITE}"],
        ["Input:", f"Black: {BLACK} White: {WHITE}"],
        [f"input: {BLACK}", WHITE],
    ],
)
def test_only_the_result_line_is_printed(words):
    done = croupier("compare", *words)
    assert (done.returncode, done.stdout, done.stderr) == (0, RESULT, "")


def test_the_ranking_applies_and_a_shared_card_is_noted_on_standard_error():
    done = croupier("compare", "2H 7H 3H 5H JH", WHITE, "--ranking", "Category")
    assert (done.returncode, done.stdout) == (0, "Black wins - flush\n")
    assert "3♥️ is in both hands" in done.stderr


@pytest.mark.parametrize(
    ("words", "cause"),
    [
        ([BLACK, "2C 3H 4S 8C AX"], 'White: "AX" is not a card'),
        ([BLACK, ""], "White needs 5 cards, not 0"),
        ([], "Give either two hands"),
        ([BLACK, WHITE, "--file", "-"], "Give either two hands"),
        (["--file", "no such file"], "Cannot read no such file"),
        (["--", "-x"], '"-x" is not a card'),
        (["--file", "."], "Cannot read ."),
        (["--file", "-"], "no deals"),
    ],
)
def test_bad_input_gets_one_line_and_exit_2(words, cause):
    done = croupier("compare", *words)
    assert (done.returncode, done.stdout, done.stderr.count("\n")) == (2, "", 1)
    assert cause in done.stderr


def test_a_bad_line_is_reported_by_number_and_the_rest_go_on():
    lines = [DEAL, "\n", "nonsense\n", DEAL, "2H " * 2000 + "\n", BLACK + "\n", DEAL.strip()]
    done = croupier("compare", "--file", "-", typed="".join(lines))
    assert (done.returncode, done.stdout) == (2, RESULT * 3)
    third, fifth, sixth = done.stderr.splitlines()
    assert 'line 3: "nonsense"' in third
    assert "line 5: That line is too long" in fifth
    assert "line 6: A deal needs 10 cards" in sixth


@pytest.mark.parametrize("newline", ["\n", "\r\n", "\r"])
@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be"])
def test_a_file_is_read_as_editors_save_it(encoding, newline, judge_file):
    text = f"Friday's deals\n\nBlack;White\n{DEAL};;\n{DEAL.replace('H', '♥️')}\n"
    assert judge_file(text.replace("\n", newline).encode(encoding))[:2] == (0, RESULT * 2)


@pytest.mark.parametrize(
    "headings",
    [
        "White,Black",
        "White\tBlack\nfirst\tsecond",
        "White       Black",
        "White's hand;Black's hand",
        "White (5 cards), Black (5 cards), Notes",
        "White1 White2 Black1 Black2",
    ],
)
def test_column_headings_that_put_white_first_are_followed(headings, judge_file):
    status, out, err = judge_file(f"{headings}\n{WHITE},{BLACK}\nBlack: {BLACK} White: {WHITE}")
    assert (status, out) == (0, RESULT * 2)
    assert "line 1 puts White's hand first" in err


def test_a_line_may_begin_as_the_examples_do(judge_file):
    text = f"Input: Black: {BLACK}  White: {WHITE}\n  INPUT:{DEAL}**Input:** {DEAL}"
    assert judge_file(text) == (0, RESULT * 3, "")


@pytest.mark.parametrize(
    ("headings", "row"),
    [
        ("black,white,notes", "{black},{white},a close one"),
        ("No.;White hand;Date;Black hand", "7;{white};1.2.2024;{black}"),
        ("Notes\tBLACK\tWHITE", "Black: AS KS White: 2D\t{black}\t{white}"),
        ('"black","white","notes"', '"{black}","{white}","said ""no"", then\n\n{black}"'),
        ("black, notes, white", '{black}, "one, two", {white}'),
        ("Black,White,Notes", "{black},{white},unquoted, with commas"),
        ("Black,White,Notes", "{black},{white}"),
        ("Black,White,Notes", "{black},{white}," + "long " * 1000),
        ("Black,White,Black wins,White score", "{black},{white},no,3"),
        ("Black,White,black_cards,WhiteCards", "North,South,{black},{white}"),
        ("White player,Black player,White (theirs),Black (ours)", "North,South,{white},{black}"),
        ("3D,4H,5S,6C,Black,White", "1,2,3,4,{black},{white}"),
        ("Black,White," + "another column," * 100, "{black},{white}"),
        ("| # | White | Black |\n|---|---|---|", "| 1 | {white} | {black} |"),
        ("a\nb\nc\nid,White,Black", "1,{white},{black}"),
        (
            "id," + ",".join(f"{side} {n}" for side in ("White", "Black") for n in range(5)),
            f"1,{WHITE.replace(' ', ',')},{BLACK.replace(' ', ',')}",
        ),
        ("White,Black,Notes", f"{WHITE} {BLACK}".replace(" ", ",")),
        ("White,Black", "{white} {black},"),
        ("White,Black", ",{white},{black}"),
        ("Black;White;Black cards", "{black};{white};"),
        ("Black hand;White", "{black};{white}"),
    ],
    ids=lambda text: text[:40],
)
def test_the_two_hand_columns_are_judged_whatever_the_others_hold(headings, row, judge_file):
    row = row.format(black=BLACK, white=WHITE)
    assert judge_file(f"{headings}\n{row}\n{row}\n")[:2] == (0, RESULT * 2)


@pytest.mark.parametrize(
    ("row", "cause"),
    [
        (f"{BLACK},,{WHITE}", "White needs 5 cards, not 0"),
        ("2H 3D 5S,9C KD 2C 3H 4S 8C AH,", "Black needs 5 cards, not 3"),
        ("none,none,first", 'Black: "none" is not a card'),
        (f",,{DEAL.strip()}", "Black needs 5 cards, not 0"),
        (f"{BLACK},{WHITE},{'x' * 20_000}", "That line is too long: the limit is 20,000"),
    ],
    ids=lambda text: text[:40],
)
def test_a_bad_row_is_never_made_up_from_other_columns(row, cause, judge_file):
    status, out, err = judge_file(f"black,white,notes\n{row}\n{BLACK},{WHITE},\n")
    assert (status, out) == (2, RESULT)
    assert f"line 2: {cause}" in err


def test_rows_keep_their_line_numbers_and_an_unclosed_quote_swallows_none(judge_file):
    deal = f"{BLACK},{WHITE}"
    rows = ["black,white,notes", f'{deal},"two\nlines"', f'{deal},"open', "x,y,", deal, ",,Total"]
    status, out, err = judge_file("\n".join(rows))
    assert (status, out) == (2, RESULT * 3)
    assert "croupier: line 5: " in err
    assert "Note: line 7 has no hands" in err


def test_each_of_two_joined_exports_follows_its_own_headings(judge_file):
    text = f"black,white,id\n{BLACK},{WHITE},1\nid;white;black\n2;{WHITE};{BLACK}\n"
    assert judge_file(text)[:2] == (0, RESULT * 2)


@pytest.mark.parametrize(
    "titles", ["White to act first, then Black", "Whiteboard blackjack", "White,Black\nBlack,White"]
)
def test_other_titles_leave_blacks_hand_first(titles, judge_file):
    assert judge_file(f"{titles}\n{DEAL}")[:2] == (0, RESULT)


@pytest.mark.parametrize(
    ("start", "cause"),
    [
        (b"2H 3D 5S 9C KD 2C 3H 4S 8C AX\n", 'line 1: "AX"'),
        (b"Black,2H 3D 5S 9C,White,2C 3H 4S 8C AH\n", "line 1: Black needs 5 cards"),
        (b"x" * 1001 + b"\n", "line 1: That line is too long"),
        (b"words\n" * 4, 'line 4: "words"'),
        (DEAL.replace(" ", "\xa0").encode("cp1252"), "Save it as UTF-8"),
    ],
    ids=["mistyped", "labels in cells", "long", "prose", "another encoding"],
)
def test_a_bad_start_does_not_pass_for_a_title(start, cause, judge_file):
    status, out, err = judge_file(start + DEAL.encode())
    assert (status, out) == (2, RESULT)
    assert cause in err


def test_a_line_may_have_a_thousand_characters_and_no_more(judge_file):
    status, out, err = judge_file(DEAL.rjust(1001) + DEAL.rjust(1002) + DEAL)
    assert (status, out, err.count("\n")) == (2, RESULT * 2, 1)
    assert "line 2: That line is too long" in err


def test_memory_does_not_grow_with_the_file_or_its_longest_line(tmp_path, monkeypatch):
    def peak(text):
        (tmp_path / "deals").write_text(text)
        tracemalloc.start()
        try:
            main(["compare", "--file", str(tmp_path / "deals")])
            return tracemalloc.get_traced_memory()[1]
        finally:
            tracemalloc.stop()

    with open(os.devnull, "w") as nowhere:  # noqa: PTH123
        monkeypatch.setattr(sys, "stdout", nowhere)
        peak(DEAL)  # loads the modules
        assert peak(DEAL * 3_000 + "2H" * 2_000_000) < peak(DEAL * 300) + 100_000


@pytest.mark.parametrize("headings", ["Black;White;Black cards", "White hand;Black;White"])
def test_headings_that_name_two_columns_for_one_hand_are_refused(headings, judge_file):
    status, output, errors = judge_file(f"{headings}\n" + f"{BLACK};{WHITE};AS KS QS JS TS\n" * 2)
    assert (status, output) == (2, "")
    assert errors.count("line 1: The headings name two columns for one hand.") == 1


def test_other_columns_under_unknown_headings_are_explained(judge_file):
    status, _, errors = judge_file(f"Hand 1;Hand 2;x\n{BLACK};{WHITE};7\n")
    assert (status, "headings on line 1 must be Black and White" in errors) == (2, True)
    status, output, errors = judge_file(f"Hand 1;Hand 2\n{BLACK};{WHITE}\n{BLACK};7\n")
    assert (status, output, "headings" in errors) == (2, RESULT, False)


def test_a_bad_row_with_a_note_of_two_lines_is_reported_like_any_other(judge_file):
    status, output, errors = judge_file(f'Black,White,notes\nx,y,"black\nwhite"\n{DEAL}')
    assert (status, output, 'line 2: Black: "x" is not a card' in errors) == (2, RESULT, True)


EXAMPLES = """\
Input: Black: 2H 3D 5S 9C KD  White: 2C 3H 4S 8C AH
Output: White wins. - with high card: Ace

Input: Black: 2H 4S 4C 2D 4H  White: 2S 8S AS QS 3S
Output: Black wins. - with full house: 4 over 2
"""


@pytest.mark.parametrize(
    "text",
    [
        EXAMPLES,
        f"```text\n{EXAMPLES}```\n".replace(" ", "\xa0"),
        f"~~~\n{EXAMPLES}~~~\n" + "```\n```\n" * 3,
        f"```{EXAMPLES.strip()}```",
        EXAMPLES.replace("put: ", "put:\n"),
        EXAMPLES.replace("\nOutput", " Output"),
        EXAMPLES.replace("Output:", "**Expected output:**").replace("Input:", "**Input:**"),
    ],
)
def test_the_examples_are_read_as_they_are_pasted(text):
    done = croupier("compare", "--file", "-", typed=text)
    assert (done.returncode, done.stderr) == (0, "")
    assert [line.split()[0] for line in done.stdout.splitlines()] == ["White", "Black"]


def test_a_deal_that_runs_on_after_an_output_is_not_dropped_in_silence():
    done = croupier("compare", "--file", "-", typed=EXAMPLES.replace("\n\n", " "))
    assert (done.returncode, done.stderr[:17]) == (2, "croupier: line 2:")
