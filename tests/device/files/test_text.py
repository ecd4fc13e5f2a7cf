"""Scripts read the same in every form, whole or a line at a time."""

import io

import pytest

from fatebox.files import decode
from fatebox.typed.lines import read_lines

LATIN = [
    "# Zoë’s game",
    "game fate",
    "seat “Zoë O’Neil”",
    "seat ÉÈ",
    "note £5 – ½",
    "undo",
    "seat Øy",
]
WIDE = [*LATIN, "seat Иван", "seat 上", "note č 👩‍👩‍👧", "skip"]


class Pipe:
    """Gives one write to each read."""

    def __init__(self, writes):
        self.writes = list(writes)

    def read1(self, most):
        return self.writes.pop(0) if self.writes else b""


@pytest.mark.parametrize("end", ["\n", "\r\n", "\r"])
@pytest.mark.parametrize(
    ("mark", "encoding"),
    [("", "cp1252")]
    + [(m, e) for m in ("", "\ufeff") for e in ("utf-8", "utf-16-le", "utf-16-be")],
)
def test_each_line_is_read_right_before_the_next_is_sent(mark, encoding, end):
    lines = LATIN if encoding == "cp1252" else WIDE
    writes = [(line + end).encode(encoding) for line in (mark + lines[0], *lines[1:])]
    assert decode(b"".join(writes)).splitlines() == lines
    pipe = Pipe(writes)
    read = [(line, len(pipe.writes)) for line in read_lines(pipe) if line]
    assert read == list(zip(lines, reversed(range(len(lines))), strict=True))


@pytest.mark.parametrize("encoding", ["cp1252", "utf-8", "utf-8-sig", "utf-16"])
def test_a_short_line_alone_is_read_right(encoding):
    for letter in bytes(range(128, 256)).decode("cp1252", "ignore"):
        for line in (f"Zo{letter}", f"seat {letter}", f"seat Zo{letter}", f"seat Z{letter}e"):
            for end in ("", "\n", "\r\n"):
                read = read_lines(Pipe([(line + end).encode(encoding)]))
                assert list(filter(None, read)) == [line]


@pytest.mark.parametrize("encoding", ["utf-16-le", "utf-16-be"])
@pytest.mark.parametrize("text", ["\n", "a", "#\n", "é\n", "Zoë", "undo", "€5\n", "undo\n"])
def test_utf_16_with_no_mark_is_read_right_however_short(text, encoding):
    assert decode(text.encode(encoding)) == text


@pytest.mark.parametrize("encoding", ["cp1252", "utf-8"])
def test_one_accent_at_the_end_of_a_large_file_is_read_right(encoding):
    text = "# A comment\n" * 50_000 + 'name = "Zoë"\n'
    assert decode(text.encode(encoding)) == text


@pytest.mark.parametrize("encoding", ["utf-16-le", "utf-16-be"])
def test_a_mark_holds_for_the_shortest_line_after_it(encoding):
    lines = ["\ufeffgame fate", "", "é", "上" * 200]
    pipe = Pipe(f"{line}\r\n".encode(encoding) for line in lines)
    assert list(filter(None, read_lines(pipe))) == ["game fate", "é", "上" * 200]


@pytest.mark.parametrize("encoding", ["utf-8", "utf-16"])
def test_a_long_script_and_an_endless_line_cost_no_other_line(encoding):
    lines = ["game fate", *WIDE * 1500, "note " + "é€" * 70_000, *WIDE]
    stream = io.BufferedReader(io.BytesIO("\r\n".join(lines).encode(encoding)))
    read = [line if len(line) < 2000 else "long" for line in read_lines(stream) if line]
    assert read == [line if len(line) < 2000 else "long" for line in lines]


@pytest.mark.parametrize("junk", [b"\x81\x8d\n", b"a\x1b[2J\n", b"\xff\xfe\xfd\n", b"a\0b\n"])
@pytest.mark.parametrize("before", [[], [b"game dread-fate\n"]])
def test_a_line_of_junk_costs_only_itself(before, junk):
    read = list(filter(None, read_lines(Pipe([*before, junk, "seat Zoë\n".encode()]))))
    assert (len(read), read[-1]) == (len(before) + 2, "seat Zoë")
