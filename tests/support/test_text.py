import pytest

from grfscope.support.errors import InputError
from grfscope.support.text import decode


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252", "latin-1"])
@pytest.mark.parametrize(
    "text", ["-g", "\x1b[1mé\x1b[0m", "mov r1 r2\n" * 50_000 + "// é\n"], ids=len
)
def test_text_reads_back_in_every_encoding(text, encoding):
    assert decode(text.encode(encoding), "k.asm") == text


def test_an_empty_file_logs_nothing(caplog):
    assert (decode(b"", "k.asm"), caplog.records) == ("", [])


def test_line_ends_and_the_compilers_closing_nul_make_no_difference():
    assert decode(b"a\r\nb\rc\n\0", "k.cl") == "a\nb\nc\n"


@pytest.mark.parametrize(("data", "line"), [(b"a\n\xff\0b", 2), ("ab".encode("utf-16-le"), 1)])
def test_a_nul_within_the_text_is_refused(data, line):
    with pytest.raises(InputError, match=rf"k\.asm:{line}: this is a binary file"):
        decode(data, "k.asm")
