#!/usr/bin/env python3
"""Usage: layout_files.py PROGRAM COMPILER...

PROGRAM is with_file.cpp, whose layout file has one name that matches no type. The compiler is given
ordinary variations of a layout file, and damaged ones.
"""

import subprocess
import sys
import tempfile
from pathlib import Path

FORMAT = "TRIPTYCH_LAYOUT_FORMAT(1)\n"
LINE = 'TRIPTYCH_LAYOUT_OF("Burning", sparse, "why")\n'
READER = """#include <triptych/hybrid/layout_file.hpp>
using namespace triptych::hybrid;
static_assert(layoutFile[layoutIndex.lineAbout("Burning")].layout == triptych::Layout::sparse);
"""
LONG = "".join(LINE.replace("Burning", f"game::components::{name}") for n in range(500)
               for name in [f"Effect{n}", f"Stat<long unsigned int, {n}>"])

# The text of a file, and what the compiler must say, if anything.
FILES = {
    "\ufeff" + (FORMAT + "\n  // a note\n" + LINE + LINE).replace("\n", "\r\n").strip(): "",
    "": "must open with TRIPTYCH_LAYOUT_FORMAT",
    LINE: "must open with TRIPTYCH_LAYOUT_FORMAT",
    FORMAT.replace("1", "2") + LINE: "from a later Triptych",
    FORMAT + LINE + LINE.replace("sparse", "table"): "two layouts",
    FORMAT + LINE + FORMAT: "its format twice",
    FORMAT + LONG + LINE: "",
    FORMAT + LONG + LINE.replace("Burning", "game::components::Stat<unsigned long,7UL>").replace(
        "sparse", "table") + LINE: "1002 == 0",
    FORMAT + LINE.replace("sparse", "sprase"): "my layout.hpp:2",
    FORMAT + LINE[:25]: "my layout.hpp:2",
}


def main(program: str, compiler: list[str]) -> None:
    ran = subprocess.run([program], capture_output=True, text=True, check=True)
    assert ran.stderr.count("\n") == 1, ran.stderr
    assert 'no component type is named "game::Burnt"' in ran.stderr, ran.stderr

    with tempfile.TemporaryDirectory() as folder:
        layout, reader = Path(folder, "my layout.hpp"), Path(folder, "reader.cpp")
        reader.write_text(READER)
        for text, message in FILES.items():
            layout.write_bytes(text.encode())
            compiled = subprocess.run(
                [*compiler, "-std=c++20", "-fsyntax-only", f'-DTRIPTYCH_LAYOUT_FILE="{layout}"',
                 reader], capture_output=True, text=True, check=False)
            assert (compiled.returncode != 0) == bool(message), (text[-200:], compiled.stderr)
            assert message in compiled.stderr, (text[-200:], compiled.stderr)


if __name__ == "__main__":
    main(sys.argv[1], sys.argv[2:])
