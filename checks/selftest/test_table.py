import re

import pytest

from checks.scenarios import table
from checks.scenarios.table import read_table

X, Y = [[1.5, -2.0], [0.25, 3000.0], [7.0, 0.001]], [0, 1, 1]


@pytest.fixture
def read(tmp_path):
    def read(content, label="y"):
        path = tmp_path / "données 1.csv"
        path.write_bytes(content if isinstance(content, bytes) else content.encode())
        return read_table(path, label)

    return read


@pytest.mark.parametrize(
    "text",
    [
        "a,b,y\n1.5,-2,0\n0.25,3000,1\n7,1e-3,1\n",
        "\ufeffY;a;b\r\n0;1.5;-2\r\n\r\n;;\r\n1;0.25;3000\r\n1;7;.001",
        "a\tb\t y \r1.5\t-2\t-1\r0.25\t3000\t+1\r7\t1E-03\t1.0\r",
        "a;b;y\n1,5;−2;FALSE\n0,25;3000;TRUE\n7;0,001;True\n",
        'a, b, y,,\n"1,5", -2, no,,\n"0,25", 3000, "yes",\n7,"0,001",yes\n',
        "Results; 2024,,\n\na,b,y\n1.5,-2,-\n0.25,3000,+\n7,0.001,+\n",
        "sep=|\na|b|y\n1.5|-2|2\n0.25|3000|10\n7|0.001|10\n",
        ',who,a,b,y\n0,"Lee,\nBo",1.5,-2,B\n1,007,0.25,3000,M\n2,Cy,7,0.001,M\n',
    ],
)
def test_every_spelling_gives_the_same_sample(read, text):
    found = read(text)
    assert (found.sample.x.tolist(), found.sample.y.tolist()) == (X, Y)
    assert found.features == ["a", "b"]


def test_every_choice_is_noted(read):
    notes = read("Title\n;<b>x</b>;day;a;y\n0;p;1.2.2024;1,5;ill\n1;q;2.2.2024;2;healthy\n").notes
    assert notes == [
        "The header is row 2; what is above it is left out.",
        "In column 'y', 'ill' is label 1 and 'healthy' is label 0.",
        "Left out: column 1 (no name, like a row index), column '<b>x</b>' (text, such as 'p'), "
        "column 'day' (text, such as '1.2.2024').",
        "In numbers, ',' is read as the decimal mark.",
        "2 rows. Features: 'a'.",
    ]


def test_three_decimals_throughout_are_decimals(read):
    assert read("a;y\n1.250;0\n12.500;1\n").sample.x.tolist() == [[1.25], [12.5]]


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("a,y\n1,0\n\n,1\n", "row 4, column 'a': the cell is a missing value"),
        ("a,y\nNA,0\nNA,1\n2,1\n", "row 2, column 'a': 'NA' is a missing value"),
        ("a,y\nlow,0\nlow,1\n2,1\n", "row 2, column 'a': 'low' is not a plain number"),
        ("a,b,y\n1,5%,0\n2,6%,1\n", "row 2, column 'b': '5%' is not a plain number"),
        ("a,y\n1,0\n1_0,1\n", "row 3, column 'a': '1_0' is not a plain number"),
        ("a,y\n1,0\n1e999,1\n", "row 3, column 'a': '1e999' is too large"),
        ("y,a\n0,1,5\n1,2,5\n", "row 2 goes on past the last column"),
        ("y,a,b\n0,1,5\n1,2\n", "row 3 ends before column 'b'"),
        ("a;y\n987;0\n1.234;1\n", "row 3, column 'a': '1.234' could be 1234 or 1.2340"),
        ('a,y\n"2,000",0\n"1,234",1\n', "row 2, column 'a': '2,000' could be 2000 or"),
        ("a;y\n0.5;0\n0,5;1\n", "row 3, column 'a': '0,5' does not use '.'"),
        ('a,y\n1,0\n"2,1\n3,1\n', "row 3 has a stray quote"),
        ("a,y\n1,0\n2,\n", "row 3, column 'y': the cell is a missing label"),
        ("a,y\n1,0\n2,0.0\n", "one class only"),
        ("a,y\n1,0\n2,1\n3,2\n", "row 4, column 'y': '2' is a third class"),
        ("a,y\n1,1\n2,unknown\n", "row 3, column 'y': 'unknown' is text"),
        ("1,y\n2,n\n3,y\n", "row 3, column 'y': 'y' is also the column's name"),
        ("1,n\n2,y\n3,n\n", "the header must be the first full row"),
        ("a,y,y\n1,0,1\n2,1,0\n", "columns 2 and 3 are both named 'y'"),
        ("a;b\n1;0\n", "no column is named 'y'; row 1 has 'a', 'b'"),
        ("a,y\np,0\nq,1\n", "no column of numbers"),
        ("a y\n1 0\n", "one column only"),
        ("a,y\n", "no rows below the header"),
        ("\n\n", "empty"),
        (b"a,y\n1,0\n2,\xe9\n", "line 3 is not UTF-8"),
    ],
)
def test_what_cannot_be_read_is_named(read, text, message):
    with pytest.raises(ValueError, match=re.escape(message)):
        read(text)


@pytest.mark.parametrize("limit", ["MOST_BYTES", "MOST_ROWS", "MOST_COLUMNS", "MOST_CELLS"])
def test_limits(read, monkeypatch, limit):
    monkeypatch.setattr(table, limit, 2)
    with pytest.raises(ValueError, match="over the limit"):
        read("a,b,y\n1,2,0\n3,4,1\n5,6,1\n")


@pytest.mark.parametrize("width", [20_000, 200_000])
def test_a_very_wide_table_is_refused_for_its_width(read, width):
    with pytest.raises(ValueError, match="over the limit of 2,000"):
        read("gene_0001," * width + "y\n" + "1," * width + "0\n")


def test_a_missing_file_is_bad_input(tmp_path):
    with pytest.raises(ValueError, match=r"absent\.csv: No such file"):
        read_table(tmp_path / "absent.csv", "y")
