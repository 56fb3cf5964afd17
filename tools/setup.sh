# shellcheck shell=bash
# What ./run and .ci/run share: getting packages.
# Everything here writes to stderr, so that a program's own output can be piped.

say() { printf '%s\n' "$*" >&2; }

die() {
    say "${0##*/}: $*"
    exit 2
}

# macOS has Bash 3.2 and BSD's readlink, so up to the end of this check nothing newer may be used.
root=$(CDPATH='' cd "$(dirname "${BASH_SOURCE[0]}")/.." && pwd -P)
if [[ $BASH_VERSION == [1-3].* || $BASH_VERSION == 4.[0-3].* ]] || ! readlink -m / &>/dev/null; then
    die "this needs Bash 4.4 or later and GNU's readlink, and one of them is missing.
Put Bash and GNU coreutils first on PATH, and install your system's equivalents of these Debian
packages. The first two lines are always needed, and the others by the commands that use them.

$(cat "$root/tools/packages.txt")

To use the library alone, you do not need this script: see docs/install.md."
fi

builds=$(readlink -m "${TRIPTYCH_BUILD_DIR:-$root/build-run}")
entt=$builds/entt/include

declare -A packages # Debian's names, by purpose
while read -r purpose names; do packages[$purpose]=$names; done <"$root/tools/packages.txt"
unset purpose names

is_there() { command -v "$1" >/dev/null; }

# need PURPOSE...: installs those purposes' packages, if any is missing.
need() {
    local purpose name wanted=() missing=() sudo=()
    for purpose; do read -ra wanted <<<"${wanted[*]} ${packages[$purpose]}"; done
    mapfile -t wanted < <(printf '%s\n' "${wanted[@]}" | sort -u)
    if ! is_there apt-get || ! is_there dpkg-query; then
        say "This is not Debian. Install your system's equivalents of: ${wanted[*]}"
        for name in meson ninja; do
            is_there "$name" || die "there is no $name on PATH. Install those, and try again."
        done
        return
    fi
    for name in "${wanted[@]}"; do
        [[ $(dpkg-query -Wf '${db:Status-Status}\n' "$name" 2>/dev/null) =~ (^|$'\n')installed ]] ||
            missing+=("$name")
    done
    ((${#missing[@]})) || return 0
    local remedy="As root, run: apt-get install ${missing[*]}"
    if (($(id -u) != 0)); then
        is_there sudo || die "packages are missing, and there is no sudo to install them. $remedy"
        sudo=(sudo)
    fi
    say "Installing ${missing[*]}"
    "${sudo[@]}" apt-get update -qq >&2 || say "Going on with the package lists already here."
    "${sudo[@]}" env DEBIAN_FRONTEND=noninteractive \
        apt-get install -qq --no-install-recommends "${missing[@]}" >&2 ||
        die "could not install them. $remedy"
}

# from_conda_forge FOLDER PACKAGE...: installs them there, and nowhere else.
from_conda_forge() {
    say "Installing ${*:2} from conda-forge into $1"
    micromamba create -qy -p "$1" --override-channels -c conda-forge "${@:2}" >&2 ||
        die "micromamba could not install ${*:2}"
}

# Debian 12 has no EnTT 3.16, so it comes from conda-forge, into the build folder.
need_entt() {
    [[ -f $entt/entt/entt.hpp ]] && return
    is_there micromamba ||
        die "EnTT 3.16 is missing. Install micromamba and try again, or copy EnTT's src/entt" \
            "folder to $entt/entt"
    from_conda_forge "${entt%/*}" entt=3.16
}
