#!/bin/sh
# For the Makefile. In shell, since it must run where Python is missing or too old.
#   setup.sh check    says which of Python and Node is missing
#   setup.sh venv     makes .venv, unless a sound one is there
set -u
PYTHON=${PYTHON:-python3}
status=0

missing() {
  echo "$*" >&2
  status=1
}

runs() {
  "$@" >/dev/null 2>&1
}

is_new_enough() {
  runs "$1" -c 'import sys; sys.exit(sys.version_info < (3, 11))'
}

# A failed attempt leaves one with no pip, or with the wrong Python.
has_sound_venv() {
  is_new_enough .venv/bin/python && runs .venv/bin/python -c 'import lzma, pip'
}

check_python() {
  if ! is_new_enough "$PYTHON"; then
    missing "Python 3.11 or newer is needed (found: $("$PYTHON" --version 2>/dev/null || echo none))." \
      "Install it, or name it, as in: make run PYTHON=python3.12"
  elif ! runs "$PYTHON" -c 'import ensurepip, venv'; then
    missing "Python's venv module is needed. On Debian and Ubuntu: sudo apt install python3-venv"
  elif ! runs "$PYTHON" -c 'import lzma'; then
    missing "This Python was built without its lzma module. Install one that has it."
  fi
}

# The versions that ESLint supports, as under "engines" in package.json.
check_node() {
  version=$(node --version 2>/dev/null || echo none)
  case $version in
    v20.19.* | v20.[2-9][0-9].* | v22.1[3-9].* | v22.[2-9][0-9].* | v2[4-9].* | v[3-9][0-9].*)
      runs command -v npm || missing "npm is needed. On Debian and Ubuntu: sudo apt install npm" ;;
    *) missing "Node 20.19+, 22.13+ or 24+ is needed (found: $version). See https://nodejs.org/" ;;
  esac
}

case $(uname -s) in
  MINGW* | MSYS* | CYGWIN*) missing "On Windows, run make inside WSL." && exit 1 ;;
esac

has_sound_venv || check_python
if [ "$1" = check ]; then
  check_node
elif [ $status = 0 ] && ! has_sound_venv; then
  "$PYTHON" -m venv --clear .venv || status=1
fi
exit $status
