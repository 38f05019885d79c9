#!/bin/sh
# Draws the pictures of the manual. Run it from anywhere, after building.
set -eu
cd "$(dirname "$0")/../.."
fovkit=${FOVKIT:-build/fovkit}

# hall NAME OPTION...: a view of data/hall.txt
hall() {
    name=$1
    shift
    "$fovkit" view data/hall.txt --scale 10 --out "docs/images/view-$name.png" "$@"
}

for algorithm in line shadow symmetric permissive mesh raycast; do
    hall "$algorithm" --algo "$algorithm"
done
hall disc --algo disc --radius 9

for shape in circle round square diamond; do
    hall "range-$shape" --radius 6 --range "$shape"
done
hall cone --cone 340,75
hall cone-wide --cone 90,270

for rule in seen none facing; do
    hall "walls-$rule" --algo line --at 10,1 --show-walls "$rule"
done
hall unsealed --at 2,12
hall sealed --at 2,12 --sealed

for falloff in linear smooth; do
    hall "falloff-$falloff" --radius 12 --falloff "$falloff"
done

hall position --algo mesh --at 14.25,9.1 --style polygon
hall fan --algo mesh --style fan
hall fog --radius 12 --style fog
hall mask --algo mesh --radius 12 --style mask
hall mask-jagged --algo mesh --radius 12 --style mask --no-antialias

hall rays --algo raycast --style fan --rays 32 --bisections 0
hall bisections --algo raycast --style fan --rays 32 --bisections 6
hall edge-threshold --algo raycast --style fan --rays 32 --bisections 6 --edge-threshold 8
hall wall-depth --algo raycast --style polygon --wall-depth 0.5

hall targets --target 24,5 --target 10,6 --target 15,16 --target 31,8
hall since --at 18,10 --since 17,10

"$fovkit" view data/hills.pgm --levels 4 --by-level --at 19,13 --scale 7 \
    --out docs/images/view-levels.png
"$fovkit" view data/keep.txt --algo mesh --style polygon --scale 10 --out docs/images/view-keep.png

for generator in pillars rooms caves maze noise; do
    "$fovkit" map "$generator-65" --scale 2 --out "docs/images/map-$generator.png" >/dev/null
done

"$fovkit" fog data/keep.txt --units 3 --radius 12 --scale 7 --frames 54 --fps 15 --fade 0.15,0.3 \
    --seed 1 --out docs/images/fog.png

# The effects are smooth pictures, which ImageMagick makes into small JPEGs.
scratch=$(mktemp -d)
trap 'rm -r "$scratch"' EXIT

# effect NAME OPTION...: the options turn the effect off, for the left half
effect() {
    name=$1
    shift
    "$fovkit" effect "$name" --size 400x260 --out "$scratch/off.png" "$@" >/dev/null
    "$fovkit" effect "$name" --size 400x260 --out "$scratch/on.png" >/dev/null
    convert "$scratch/off.png" -size 8x260 xc:white "$scratch/on.png" +append -strip -quality 75 \
        "docs/images/effect-$name.jpg"
}

effect height-fog --density 0
effect cloak --warp 0,0 --color ffffff
effect water --strength 0
effect fire --strength 0 --emission 1

"$(dirname "$fovkit")/examples/atmosphere" "$scratch/scene.ppm" >/dev/null
convert "$scratch/scene.ppm" -strip -quality 80 docs/images/atmosphere.jpg
