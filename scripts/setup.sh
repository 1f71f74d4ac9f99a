# Shared by the scripts beside it: the Python environment in .venv, and Qt's system libraries.
# shellcheck shell=bash

root=$(cd "$(dirname "${BASH_SOURCE[0]}")/.." && pwd)
venv=${GRFSCOPE_VENV:-$root/.venv}

say() { echo "grfscope: $*" >&2; }

has() { command -v "$1" >/dev/null; }

# as_root COMMAND…: fails where that would take a password.
as_root() {
    if [ "$(id -u)" = 0 ]; then "$@"; else has sudo && sudo -n "$@" 2>/dev/null; fi
}

# install_with_apt PACKAGE…: prints the line to type where it cannot.
install_with_apt() {
    local install=(env DEBIAN_FRONTEND=noninteractive apt-get install -qq --no-install-recommends)
    if as_root true; then
        say "installing $*"
        as_root apt-get update -qq >&2 || true
        as_root "${install[@]}" "$@" >/dev/null && return
    fi
    say "please run: sudo apt-get install $*"
    return 1
}

find_python() {
    local python
    for python in ${PYTHON:+"$PYTHON"} python3 python3.14 python3.13 python3.12 python3.11; do
        if "$python" -c 'import sys; sys.exit(sys.version_info < (3, 11))' 2>/dev/null; then
            echo "$python"
            return
        fi
    done
    say "Python 3.11 or newer is needed; set PYTHON to one"
    return 1
}

create_environment() {
    local python
    python=$(find_python) || return
    say "creating $venv"
    "$python" -m venv "$venv" >/dev/null && return
    # Debian and Ubuntu package the venv module apart.
    has apt-get && install_with_apt python3-venv && "$python" -m venv "$venv"
}

# set_up_python [dev]: does nothing while pyproject.toml and the C loops are those that were installed.
set_up_python() {
    local extra=${1:-} wanted
    local stamp=$venv/installed-${extra:-run}
    wanted="$root $(cat "$root"/{pyproject.toml,core/grfscope/gen/analyses/compiled.c} | cksum)"
    if [ "$(cat "$stamp" 2>/dev/null)" != "$wanted" ] || [ ! -x "$venv/bin/python" ]; then
        "$venv/bin/python" -m pip --version >/dev/null 2>&1 || create_environment || return
        say "installing the Python packages"
        (cd "$root" && "$venv/bin/python" -m pip install --quiet --disable-pip-version-check \
            --editable ".${extra:+[$extra]}" >&2) || return
        echo "$wanted" | tee "$stamp" >"$venv/installed-run"
    fi
    export PATH=$venv/bin:$PATH
}

debian_package() {
    case $1 in
    libglib-* | libgthread-*) echo libglib2.0-0 ;;
    libz.*) echo zlib1g ;;
    *) echo "$1" | tr '[:upper:]' '[:lower:]' | sed -E 's/([0-9])\.so\./\1-/; s/\.so\.//' ;;
    esac
}

# set_up_qt PLUGIN: installs what Qt's platform plugin (offscreen, xcb, wayland) lacks on Linux.
set_up_qt() {
    [ "$(uname)" = Linux ] || return 0
    local qt library packages=() libraries
    qt=$("$venv/bin/python" -c 'import sysconfig; print(sysconfig.get_path("platlib"))')/PySide6/Qt
    libraries=$(ldd "$qt"/lib/libQt6Widgets.so.6 "$qt"/plugins/platforms/libq"$1"*.so 2>/dev/null |
        awk '/not found/ && !/Qt6/ { print $1 }' | sort -u) || true
    if has apt-get; then
        for library in $libraries; do packages+=("$(debian_package "$library")"); done
        if [ -z "$(find /usr/share/fonts -name '*.[ot]t[fc]' -print -quit 2>/dev/null)" ]; then
            packages+=(fonts-dejavu-core)
        fi
        [ ${#packages[@]} = 0 ] || install_with_apt "${packages[@]}"
    elif [ -n "$libraries" ] && has dnf; then
        for library in $libraries; do packages+=("$library()(64bit)"); done
        as_root dnf install -qy "${packages[@]}" >&2 && return
        say "please run: sudo dnf install ${packages[*]@Q}"
        return 1
    elif [ -n "$libraries" ]; then
        say "please install the packages with these libraries, for Qt: ${libraries//$'\n'/ }"
        return 1
    fi
}
