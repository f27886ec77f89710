# shellcheck shell=sh
# Shared by the scripts: installing packages, and building. They run from the project's root.

BUILD_PACKAGES="gcc libc6-dev make autoconf automake pkg-config libreadline-dev libncurses-dev
libgmp-dev libglib2.0-dev libjson-c-dev libcsv-dev zlib1g-dev libcmark-dev"
TEST_PACKAGES="check tmux python3 locales ncurses-base bowtie2-examples hmmer-examples"
JOBS=$(getconf _NPROCESSORS_ONLN 2>/dev/null || echo 2)
export BUILD_PACKAGES TEST_PACKAGES JOBS

# dpkg also knows a package by a name that another one provides.
installed() {
    dpkg-query -W -f '${db:Status-Abbrev},${Package},${Provides},\n' 2>/dev/null |
        sed -n 's/ ([^)]*)//g; s/ //g; /^ii/p'
}

# Installs those of the packages in $1 that are missing.
need_packages() {
    if ! command -v dpkg-query >/dev/null; then
        [ -f build/Makefile ] ||
            printf 'hmmlab needs these packages, by their Debian names:\n%s\n' "$1" >&2
        return 0
    fi
    have=$(installed)
    missing=
    for package in $1; do
        case $have in
        *",$package,"*) ;;
        *) missing="$missing $package" ;;
        esac
    done
    [ -n "$missing" ] || return 0

    echo "hmmlab needs these packages:$missing" >&2
    as_root=
    [ "$(id -u)" -eq 0 ] || as_root=sudo
    if [ -n "$as_root" ] && ! command -v sudo >/dev/null; then
        cannot_install
    fi
    if [ -t 0 ] && [ -z "${CI:-}" ]; then
        printf 'Install them now? [Y/n] ' >&2
        read -r answer || answer=n
        case $answer in
        "" | [Yy]*) ;;
        *) cannot_install ;;
        esac
    elif [ -n "$as_root" ]; then
        as_root="sudo -n"
    fi
    echo "Installing..." >&2
    # One stale source must not stop the install, so a failed update is let pass.
    $as_root apt-get update -qq </dev/null >&2 || true
    # shellcheck disable=SC2086 # a list of words
    $as_root env DEBIAN_FRONTEND=noninteractive apt-get install -qq -y --no-install-recommends \
        $missing </dev/null >/dev/null || cannot_install
}

cannot_install() {
    echo "Install them as root, then try again: apt-get install$missing" >&2
    exit 1
}

# Configures the folder $1 with the remaining arguments, unless that has been done.
configure_in() {
    folder=$1
    shift
    [ -x configure ] || autoreconf -i 2>&1 | sed '/installing/d' >&2
    mkdir -p "$folder"
    [ -f "$folder/Makefile" ] || (cd "$folder" && ../configure -q "$@") >&2
}
