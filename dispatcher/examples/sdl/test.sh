#!/usr/bin/env bash
# Usage: test.sh EXAMPLE mouse|echoed [CAPTURE]
# Runs the example on a private X server, injects pointer events and checks what was clicked.
# With `echoed`, SDL repeats the injected events as finger events, as it does on phones.
# The example's capture shows how far it has got, so nothing depends on how fast it runs.
set -euo pipefail

work=$(mktemp -d)
capture=${3:-$work/session.scn}
started=()
trap 'kill "${started[@]}" 2>/dev/null; wait; rm -rf "$work"' EXIT

wait_for() { # PATTERN FILE
  until grep -qs "$1" "$2"; do
    if ! kill -0 "${started[-1]}"; then
      echo "'$1' never came; the output was:" >&2
      cat "$work"/* >&2
      exit 1
    fi
    sleep 0.05
  done
}
tap() { xdotool mousemove "$1" "$2" mousedown 1 mouseup 1; }
# It rests once the example has had the move, so that nothing is flung.
drag() {
  xdotool mousemove "$1" "$2" mousedown 1 mousemove "$3" "$4"
  wait_for "^moved 0 $3 $4 " "$capture"
  xdotool sleep 0.1 mouseup 1
}

# The screen is the window's size, so their coordinates agree.
Xvfb -displayfd 3 -screen 0 720x480x24 -nolisten tcp -noreset 3>"$work/display" 2>"$work/xvfb" &
started+=($!)
wait_for '[0-9]' "$work/display"
DISPLAY=:$(cat "$work/display")
export DISPLAY SDL_VIDEODRIVER=x11 SDL_RENDER_DRIVER=software SDL_FRAMEBUFFER_ACCELERATION=0
export SDL_MOUSE_FOCUS_CLICKTHROUGH=1
# Keep SDL away from the desktop's buses, and have it free what libdbus holds.
export DBUS_SESSION_BUS_ADDRESS=unix:path=$work/no-bus DBUS_SYSTEM_BUS_ADDRESS=unix:path=$work/no-bus
export SDL_SHUTDOWN_DBUS_ON_QUIT=1
[[ $2 == echoed ]] && export SDL_MOUSE_TOUCH_EVENTS=1

"$1" --capture "$capture" >"$work/clicks" &
example=$!
started+=("$example")
wait_for ready "$work/clicks"

tap 580 70
drag 580 400 580 240 # the list, by two shelves
drag 680 70 500 70   # the shelf that is now on top, by two cards
tap 580 20           # the title: the cards under it are clipped away
tap 580 70
drag 400 200 300 200 # the map
tap 130 230
wait_for '^ended 0 130 230 ' "$capture"

# With no finger down and no fling, it goes to sleep once it has drawn its last frames.
status() { awk -v key="$1:" '$1 == key { print $2 }' "/proc/$example/status"; }
first=$(status voluntary_ctxt_switches) before=
until now=$(status voluntary_ctxt_switches) && [[ $now == "$before" && $(status State) == S ]]; do
  ((now - first < 200)) || { echo "it does not sleep" >&2 && exit 1; }
  before=$now
  sleep 0.3
done

kill "$example"
wait "$example"
unset 'started[1]'

diff - "$work/clicks" <<END
ready
clicked item A2
clicked item C4
clicked Cedar
END
