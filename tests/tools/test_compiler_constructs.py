"""A port to another compiler changes core/compiler.hpp, and no other file of the library."""

import re
from pathlib import Path

import pytest

ROOT = Path(__file__).resolve().parents[2]
HOME = ROOT / "core/include/triptych/core/compiler.hpp"
NOT_STANDARD = re.compile(
    r"\b(gnu|clang|msvc)::|\b__builtin_|\bno_unique_address\b|\b_Pragma\b"
    r"|#\s*pragma\s+(?!once|push_macro|pop_macro)"  # every compiler has these three
    r"|\b(__attribute__|__declspec|__pragma|__assume|__restrict|__restrict__|__int128|__typeof__"
    r"|__extension__|asm|__asm__|__PRETTY_FUNCTION__|__FUNCSIG__|__GNUC__|__clang__|_MSC_VER"
    r"|__has_feature|__has_builtin|__SANITIZE_\w+)\b"
)


def constructs_in(text):
    code = re.sub(r'//.*|"\w*"', "", text)
    return [line.strip() for line in code.splitlines() if NOT_STANDARD.search(line)]


def library_files():
    modules = re.search(r"triptych_modules = \[([^]]*)", (ROOT / "meson.build").read_text())[1]
    for folder in ["include", *re.findall(r"'(.*?)'", modules)]:
        yield from (ROOT / folder).glob("**/*.[ch]pp")


def test_only_one_header_names_what_a_compiler_adds():
    found = {file: constructs_in(file.read_text(encoding="utf-8")) for file in library_files()}
    assert found.pop(HOME)
    assert {str(file.relative_to(ROOT)): lines for file, lines in found.items() if lines} == {}


@pytest.mark.parametrize("line, is_found", [
    ("[[gnu::cold]] void f();", True),
    ("if (__builtin_expect(rare, 0)) {", True),
    ("#pragma GCC ivdep", True),
    ("#pragma once", False),
    ('word == "__int128"', False),
    ("[[likely]]  // not __builtin_expect", False),
])
def test_the_search_tells_them_from_standard_code(line, is_found):
    assert bool(constructs_in(line)) == is_found
