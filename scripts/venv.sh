# Sourced by the other scripts. `install [EXTRA]` brings .venv up to date with setup.cfg.
cd "$(dirname "${BASH_SOURCE[0]}")/.."

find_python() {
    for python in python3 python3.14 python3.13 python3.12 python3.11; do
        if "$python" -c 'import sys; sys.exit(sys.version_info < (3, 11))' 2>/dev/null; then
            echo "$python"
            return
        fi
    done
    echo "cluesome-chat needs Python 3.11 or later." >&2
    return 2
}

install() {
    local stamp=".venv/installed${1:+-$1}" python
    if [ ! -x .venv/bin/pip ]; then
        python=$(find_python)
        "$python" -m venv .venv || {
            echo "Could not make a virtual environment. On Debian: apt install python3-venv" >&2
            return 2
        }
    fi
    if ! cmp -s setup.cfg "$stamp"; then
        echo "Installing into .venv; the first time takes a minute." >&2
        .venv/bin/pip install --quiet --disable-pip-version-check --editable ".${1:+[$1]}" >&2
        cp setup.cfg "$stamp"
    fi
}
