#!/usr/bin/env bash
# Takes every figure in the manual again: rewrites docs/results.json, docs/overview.svg, and the
# tables in the pages. Run it on a quiet machine, from a committed tree.
#
#   tools/measure.sh [--repetitions N]   5 by default
#   tools/measure.sh --trial             every step at a tiny size, on a copy of the pages
set -euo pipefail
cd "$(dirname "$(readlink -f "$0")")/.."
# shellcheck source=tools/setup.sh
source tools/setup.sh

runs=$builds/figures
pages=$root repetitions=5 thousands=k rounds=3
case $* in
    '') ;;
    --trial) pages=$runs/pages repetitions=1 thousands=0 rounds=1 ;;
    --repetitions[\ =][1-9]*) repetitions=${*: -1} repetitions=${repetitions#*=} ;;
    *) die "it takes --repetitions N, or --trial, and not '$*'" ;;
esac

need tool library bench results report
need_entt
rm -rf "$runs"
mkdir -p "$runs/costs"
[[ $pages == "$root" ]] || { mkdir "$pages" && cp -r README.md docs "$pages"; }

# compare FILE THOUSANDS_OF_ENTITIES ARGUMENT...
compare() {
    ./run compare --json "$runs/$1.json" --entities "$2$thousands" --repetitions "$repetitions" \
        "${@:3}"
    say "$1 is measured, $SECONDS s after the start"
}

# A run compiles what it needs before it times anything. Most of that is done now, in two lanes.
pools=(--backend-file docs/backends/pools.hpp)
{
    bench/standalone/build.sh "$builds/standalone" "$entt"
    bench/standalone/build.sh "$builds/standalone-debug" "$entt" debug
} >&2 &
./run compare --workloads all --peers --entities 1 --repetitions 1 --csv "$runs/built.csv"
wait $!
say "Everything is built, $SECONDS s after the start"

# Each workload runs once, on the columns that the pages quote it for.
most=archetype,doo,dod,dod-sparse,hybrid,sparse-set,entt-view,entt-group,entt-best,arrays
compare 1-in-system 50 --workloads in_system --peers
compare 2-basic 100 --peers "${pools[@]}" \
    --workloads create,destroy,iterate,fragmented,aged,one_field,random_get,add_remove,frame
compare 3-games 100 --workloads games --peers
compare 4-variants 100 --backends "$most" --threads 1 2 \
    --workloads published,create_bulk,aged_optimized,optimize,parallel \
    --workloads one_field_opaque,one_field_opaque_unaliased,iterate3d,iterate3d_unaliased
compare 5-loops 100 --backends archetype,dod,arrays --workloads iterate_capture \
    --workloads iterate_branch,iterate_branch_unaliased,iterate_entity,iterate_entity_unaliased
./run memory --rounds 20 --entities "100$thousands" --json "$runs/6-memory.json"

sides=archetype,dod-sparse,hybrid,entt-view,entt-best
"$builds/standalone/program/standalone" all "$sides" "$repetitions" | tee "$runs/O2.txt"
"$builds/standalone-debug/program/standalone" all "$sides" "$rounds" 2 | tee "$runs/O0.txt"

# The baselines run again, so that a ratio's two times are of the same minutes.
compare costs/lab 100 --backends archetype,dod-sparse,arrays,entt-view \
    --workloads features,iterate,aged,system_create,system_spawn,system_status,system_destroy
tools/compile_time.py "$builds/standalone/library" "$entt" --only archetype entt.hpp \
    --rounds "$rounds" --json "$runs/costs/compile.json"

tools/figures.py --results "$pages/docs/results.json" --gather "$runs"
find "$pages/README.md" "$pages/docs" -name '*.md' \
    -exec tools/figures.py --results "$pages/docs/results.json" --update {} +
./run report "$runs/chart/results.json" --figures "$runs/chart"
cp "$runs/chart/overview.svg" "$pages/docs/overview.svg"
say "The figures in $pages are new, $SECONDS s after the start"
