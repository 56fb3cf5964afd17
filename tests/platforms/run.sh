#!/usr/bin/env bash
# Builds the conformance suite for another platform, in FOLDER, and runs it there.
set -euo pipefail
if (($# != 3)); then
    echo "Usage: $0 windows|arm64|libc++ BACKEND FOLDER" >&2
    exit 2
fi
folder=$(readlink -m "$3")
flags=${CXXFLAGS:-}
programs=(conformance)
emulator=()
case $1 in
    windows)
        options=(-DCMAKE_SYSTEM_NAME=Windows -DCMAKE_CXX_COMPILER=x86_64-w64-mingw32-g++-posix)
        flags+=" -Wa,-mbig-obj"
        programs=(conformance.exe)
        emulator=(wine)
        export WINEPREFIX=$folder/wine WINEDEBUG=-all WINEDLLOVERRIDES='mscoree,mshtml,winemenubuilder.exe='
        ;;
    arm64)
        options=(-DCMAKE_SYSTEM_NAME=Linux -DCMAKE_CXX_COMPILER=aarch64-linux-gnu-g++)
        emulator=(qemu-aarch64 -L /usr/aarch64-linux-gnu)
        ;;
    libc++)
        options=(-DCMAKE_CXX_COMPILER=clang++-19 -DTEXT_ARCHIVES=ON)
        programs+=(text-archives)
        flags=-stdlib=libc++ # in place of $CXXFLAGS, which are GCC's
        ;;
    *) exec "$0" ;;
esac

cmake -S "$(dirname "$(readlink -f "$0")")" -B "$folder" -GNinja "${options[@]}" \
    -DCMAKE_CXX_FLAGS="$flags" -DTRIPTYCH_BACKEND="$2"
cmake --build "$folder"
for program in "${programs[@]}"; do timeout 900 "${emulator[@]}" "$folder/$program"; done
