# Sourced by the other scripts. `ensure_venv FILE` leaves .venv holding the requirements in FILE.

root=$(CDPATH='' cd -- "$(dirname -- "$0")/.." && pwd)

find_programs() {
    programs="$root/.venv/bin"
    if [ -d "$root/.venv/Scripts" ]; then # Windows, under Git Bash.
        programs="$root/.venv/Scripts"
    fi
    python="$programs/python"
}

ensure_venv() {
    find_programs
    if ! "$python" -m pip --version >/dev/null 2>&1; then
        make_venv
        find_programs
    fi
    stamp="$root/.venv/$1.installed"
    wanted=$(cat "$root/requirements.txt" "$root/$1")
    if [ "$wanted" != "$(cat "$stamp" 2>/dev/null)" ]; then
        echo "Installing $1 into .venv (only the first time) ..."
        "$python" -m pip install --quiet --disable-pip-version-check -r "$root/$1"
        printf '%s\n' "$wanted" >"$stamp"
    fi
}

make_venv() {
    for candidate in python3 python3.14 python3.13 python3.12 python3.11 python py; do
        if "$candidate" -c 'import sys; sys.exit(sys.version_info < (3, 11))' 2>/dev/null; then
            "$candidate" -m venv --clear "$root/.venv" && return
            echo "Could not make .venv. On Debian or Ubuntu, run: sudo apt install python3-venv" >&2
            exit 1
        fi
    done
    echo "PBBL League needs Python 3.11 or newer on the PATH." >&2
    exit 1
}
