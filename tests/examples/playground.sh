#!/bin/sh
# Plays the playground through real X input, and reads the window's title and pixels.
#
#   xvfb-run -a tests/examples/playground.sh build/examples/playground/playground [SCREENSHOT.png]
set -eu

SDL_VIDEODRIVER=x11 "$1" &
game=$!
trap 'kill $game' EXIT

# await WHAT COMMAND...: the command must come true within ten seconds or so.
await() {
    what=$1
    shift
    for _ in $(seq 100); do
        if "$@"; then return; fi
        sleep 0.1
    done
    echo "The playground failed at: $what" >&2
    exit 1
}

window_open() { window=$(xdotool search --onlyvisible --name 'enemies in sight'); }
title_has() { xdotool getwindowname "$window" | grep -q "$1"; }
point_at() { xdotool mousemove --window "$window" $(($1 * 16 + 8)) $(($2 * 16 + 8)); }

# cell_is X Y CONDITION, on the r, g and b (0 to 1) of the cell's middle.
cell_is() {
    [ "$(import -silent -window "$window" -crop "1x1+$(($1 * 16 + 8))+$(($2 * 16 + 8))" png:- |
        identify -format "%[fx:$3]" -)" = 1 ]
}
unexplored='r+g+b==0' lit='r>0.6' remembered='r>0.2&&r<0.45&&r>b' wall='b>r+0.1'

await 'opening' window_open
point_at 40 17
await 'aiming right' cell_is 26 17 "$lit"
await 'the far corner staying dark' cell_is 59 33 "$unexplored"
await 'enemies appearing' title_has 'sight: [1-9]'
point_at 2 17
await 'aiming away' cell_is 26 17 "$remembered"

xdotool key d Right s
await 'walking' title_has 'at 22,18'
point_at 25 17
xdotool mousedown 1
point_at 25 19
xdotool mouseup 1
await 'drawing a wall' cell_is 25 18 "$wall"
await 'its shadow' cell_is 28 18 "$remembered"
point_at 25 18
xdotool click 3
await 'erasing it' cell_is 28 18 "$lit"

xdotool key b
await 'more blur' title_has 'blur 2'
for algorithm in permissive mesh raycast disc line shadow symmetric permissive mesh; do
    xdotool key Tab
    await "switching to $algorithm" title_has "^$algorithm,"
done
xdotool key b b b b
await 'the blur coming round' title_has 'blur 1'
if [ $# = 2 ]; then
    xdotool key d d d d d w
    point_at 22 2
    sleep 0.5
    point_at 50 14
    sleep 1
    await 'a crowd for the picture' title_has 'sight: [3-9]'
    import -silent -window "$window" -strip "$2"
fi

xdotool key Escape
trap - EXIT
wait $game
