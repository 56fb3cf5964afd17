#!/usr/bin/env bash
# Installs Triptych under FOLDER, and builds FOLDER/program/standalone against that copy: at -O2
# against a release build, or with `debug` both at -O0 and with their assertions.
# If $TRIPTYCH_PREFIX is set, the copy that is installed there is used instead.
set -euo pipefail
if (($# < 2)) || [[ ${3:-debug} != debug ]]; then
    echo "Usage: $0 FOLDER ENTT_INCLUDE_FOLDER [debug]" >&2
    exit 2
fi
here=$(dirname "$(readlink -f "$0")")
folder=$(readlink -m "$1")
options=()
(($# == 2)) || options=(-Doptimization=0 -Db_ndebug=false)

prefix=$(readlink -m "${TRIPTYCH_PREFIX:-$folder/prefix}")
if [[ -z ${TRIPTYCH_PREFIX:-} ]]; then
    [[ -f $folder/library/build.ninja ]] ||
        meson setup "$folder/library" "$here/../.." --prefix="$prefix" --libdir=lib \
            -Dtests=false -Dbench=false -Dexamples=false "${options[@]}"
    meson install -C "$folder/library" --quiet --only-changed
fi

export PKG_CONFIG_PATH=$prefix/lib/pkgconfig${PKG_CONFIG_PATH:+:$PKG_CONFIG_PATH}
[[ -f $folder/program/build.ninja ]] ||
    meson setup "$folder/program" "$here" -Dentt="$(readlink -m "$2")" "${options[@]}"
ninja -C "$folder/program"
