import re

from hypothesis import given
from hypothesis import strategies as st

from fatebox.bowls.protocol import BadSample, Decoder, Gap, Greeting, Sample, encode
from tests.tools import REPOSITORY

LINES = [encode(n, 100 * n, "A", str(1000 + n)) for n in range(5)]
SAMPLES = [Sample(0, 100 * n, 1000 + n) for n in range(5)]


def test_the_manuals_example_lines_are_sound():
    page = (REPOSITORY / "docs/protocol.md").read_text()
    lines = re.findall(r"^\$\d.*$", page, re.MULTILINE)
    assert Decoder().feed("\r\n".join([*lines, ""]).encode()) == [
        Greeting(1, "1.0.0"),
        Sample(0, 401, 183204),
        Sample(1, 403, -51877),
        BadSample(1, "saturated"),
    ]


@given(st.integers(1, 40))
def test_lines_may_arrive_in_any_pieces(size):
    data, decoder = b"".join(LINES), Decoder()
    pieces = [data[start : start + size] for start in range(0, len(data), size)]
    assert [message for piece in pieces for message in decoder.feed(piece)] == SAMPLES


@given(st.binary(max_size=300))
def test_noise_before_a_line_does_not_cost_it(noise):
    assert Decoder().feed(LINES[0] + noise + b"".join(LINES[1:])) == SAMPLES


def test_no_flipped_bit_gets_a_wrong_sample_through():
    for bit in range(8 * (len(LINES[1]) - 2)):
        damaged = bytearray(LINES[1])
        damaged[bit // 8] ^= 1 << bit % 8
        decoder = Decoder()
        assert decoder.feed(LINES[0] + damaged + LINES[2]) == [SAMPLES[0], SAMPLES[2]]
        assert decoder.lost == 1


@given(
    st.sampled_from(["A", "B", "HELLO", "AB", "C"]),
    st.binary(max_size=90).map(lambda b: b.decode("latin-1")),
)
def test_any_value_with_a_right_checksum_leaves_the_next_line_readable(subject, value):
    assert Decoder().feed(encode(0, 0, subject, value) + LINES[1])[-1] == SAMPLES[1]


def test_numbers_wrap_and_a_long_loss_is_a_gap():
    decoder = Decoder()
    assert Gap() not in decoder.feed(encode(65535, 10, "A", "1") + encode(65536, 20, "A", "2"))
    assert decoder.lost == 0
    assert decoder.feed(encode(30, 1500, "A", "3")) == [Gap(), Sample(0, 1500, 3)]
    assert decoder.lost == 29


def test_a_later_firmware_may_add_lines_and_fields():
    data = encode(0, 0, "HELLO", "fatebox-bowls,1,1.4.0,more") + encode(1, 5, "HEAT", "21")
    assert Decoder().feed(data) == [Greeting(1, "1.4.0")]
