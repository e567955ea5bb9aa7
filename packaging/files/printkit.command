#!/bin/sh
# A double-click opens the desk. With arguments, this is the printkit command.
runtime=$(dirname "$(readlink -f "$0" 2>/dev/null || printf %s "$0")")/runtime
python=$runtime/@PYTHON@
unset DYLD_LIBRARY_PATH DYLD_FALLBACK_LIBRARY_PATH

# Terminal keeps the window open after a failure, so the message stays in view.
fail() {
    printf '\n%s\n' "$1" >&2
    exit 1
}

[ -f "$python" ] ||
    fail 'printkit cannot start, because its "runtime" folder is not beside it. Unpack the zip file again.'

# The person has allowed this script, but Gatekeeper would ask again for each library. Python's own
# mark is cleared last, so that a start that was cut short is made good by the next.
is_marked() { xattr -p com.apple.quarantine "$python" >/dev/null 2>&1; }
if is_marked; then
    xattr -dr com.apple.quarantine "$runtime/lib" "$runtime/bin" 2>/dev/null
fi
if is_marked; then
    fail 'printkit cannot start from here the first time. Copy its folder to your home folder, and open it there.'
fi

[ $# = 0 ] || exec "$python" -I -B -X utf8 -m printkit "$@"
echo 'printkit is opening in your browser. Leave this window open while you use it.'
"$python" -I -B -X utf8 -m printkit desk ||
    fail 'printkit has stopped. The lines above say why, and "Read me" says what to try.'
