#!/usr/bin/env bash
# Takes every figure in the manual again: rewrites docs/results.json, docs/overview.svg, and the
# tables in the pages. Run it on a quiet machine, from a committed tree. It compiles everything
# first, and then times it.
#
#   tools/measure.sh
#   tools/measure.sh --trial [FLAG...]   every step, at a tiny size. The flags go to each run. It
#                                        rewrites the same files, so restore them afterwards
set -euo pipefail
cd "$(dirname "$(readlink -f "$0")")/.."
# shellcheck source=tools/setup.sh
source tools/setup.sh

[[ ${1:---trial} == --trial ]] || die "it takes --trial or nothing, and not '$*'"
flags=("${@:2}") size=100k trial=() rounds=3
(($# == 0)) || size=1k trial=(--repetitions 1 --budget 0) rounds=1

need tool library bench results report
need_entt
runs=$builds/figures
rm -rf "$runs"
mkdir -p "$runs/built"

# Each calls `$1 NAME ARGUMENT...` for its runs. The two groups have different compiler flags, and so
# other folders, which lets them compile side by side.
pure=archetype,doo,dod,dod-sparse
usual_builds() {
    $1 01-default compare --peers --layout-only --budget 20
    $1 02-games compare --workloads games --repetitions 4 --frames 6 \
        --backends archetype,dod-sparse,hybrid,objects,entt-view,entt-best
    $1 03-parallel compare --workloads parallel,parallel_memory --threads 1 2 --repetitions 5 \
        --backends archetype,doo,dod-sparse
    $1 04-toggles sweep toggles visits --toggles 0 1 5 20 --visits 0 1 4 --frames 10 --repetitions 4
    $1 05-cold compare --cold --workloads iterate,aged,one_field,random_get,system_status,small_game \
        --backends "$pure,objects,entt-view" --repetitions 5
    $1 06-features compare --backends archetype,dod-sparse --repetitions 5 \
        --workloads features,iterate,aged,system_create,system_spawn,system_status,system_destroy
    $1 07-pools compare --backend-file docs/backends/pools.hpp --backends doo,pools \
        --workloads create,destroy,add_remove,iterate,aged,random_get --repetitions 5
}
other_builds() {
    $1 08-O3 compare --flags="-O3 $vectors" --backends archetype,dod-sparse,arrays --repetitions 5 \
        --workloads iterate,one_field,iterate3d,iterate3d_unaliased,one_field_opaque \
        --workloads one_field_opaque_unaliased,iterate_branch,iterate_branch_unaliased
    $1 09-O0 compare --flags='-O0 -UNDEBUG' --backends archetype,dod-sparse,entt-view --frames 2 \
        --workloads iterate,one_field,random_get,system_create,small_game --repetitions 3
}
vectors=-march=native
[[ $(uname -m) != x86_64 ]] || vectors=-march=x86-64-v3

build() {
    ./run "${@:2}" "${flags[@]}" --entities 1 --repetitions 1 --budget 0 --frames 1 \
        --csv "$runs/built/$1.csv" >/dev/null
}
take() {
    ./run "${@:2}" "${flags[@]}" --entities "$size" "${trial[@]}" --json "$runs/$1.json"
    say "$1 is measured, $SECONDS s after the start"
}

other_builds build &
usual_builds build
wait $!
say "Everything is built, $SECONDS s after the start"

usual_builds take
other_builds take
./run memory --rounds 20 --backends "$pure" "${flags[@]}" --entities "$size" \
    --json "$runs/10-memory.json"
tools/compile_time.py "$builds/config/build" "$entt" --only archetype entt.hpp \
    --rounds "$rounds" --json "$runs/compile.txt"

tools/figures.py --gather "$runs"
tools/figures.py --update
./run report "$runs/chart/results.json" --figures "$runs/chart"
cp "$runs/chart/overview.svg" docs/overview.svg
say "The figures are new, $SECONDS s after the start"
