# shellcheck shell=bash disable=SC2154
# A private X display for scripts/check, with a window manager and a second video mode.

# Waits until a command succeeds. $1 says what that means.
await() {
    local deadline=$((SECONDS + 300))
    until "${@:2}" 2>/dev/null; do
        [ $SECONDS -lt $deadline ] || fail "gave up waiting until $1"
        sleep 0.2
    done
}

# It lasts as long as the calling subshell, and so does whatever else that starts.
start_desktop() {
    need_packages xvfb openbox xdotool x11-xserver-utils
    trap 'jobs -p | xargs -r kill 2>/dev/null || true' EXIT
    rm -f "$work"/{display,managed}
    Xvfb -displayfd 1 -nolisten tcp -noreset -screen 0 1024x768x24 >"$work/display" 2>/dev/null &
    await "the display starts" test -s "$work/display"
    DISPLAY=:$(cat "$work/display")
    export DISPLAY
    xrandr --newmode 640x480 25.175 640 656 752 800 480 490 492 525
    xrandr --addmode screen 640x480
    openbox --startup "touch $work/managed" 2>/dev/null &
    await "the window manager starts" test -e "$work/managed"
    # The first key changes the server's keyboard, and openbox misses shortcuts while it adapts.
    xdotool key shift
}

# Starts a command that opens the game, and sets `game` to its process and `window` to its window.
open_game() {
    "$@" >"$work/report" &
    game=$!
    await "the game has the focus" find_window
}

find_window() {
    kill -0 "$game" || fail "the game ended early" 2>&1
    window=$(xdotool getactivewindow) && [[ $(xdotool getwindowname "$window") == Panzer* ]]
}

close_game() {
    xdotool key alt+F4
    wait "$game"
}

window_is() {
    find_window && xdotool getwindowgeometry "$window" | grep -q "Geometry: $1\$"
}

mode_is() {
    xrandr | grep -q "^screen connected.* $1+"
}
