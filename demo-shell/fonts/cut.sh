#!/bin/sh
# Cuts the DejaVu faces down to what a page needs, and writes them beside this script. Run it when
# the test `the_cut_fonts_have_every_character_in_use` asks. It needs fonttools, from PyPI.
set -eu
cd "$(dirname "$0")"
crate=$(cargo metadata --format-version 1 | grep -o '"[^"]*/dejavu-[0-9.]*/Cargo.toml"' | tr -d '"')
release=$(echo "$(dirname "$crate")"/assets/dejavu-fonts-ttf-*)

# Tables bring titles and captions of their own, so whole alphabets stay: Latin, Greek and Cyrillic.
letters=20-7E,A0-17F,218-21B,384-3CE,400-45F,490-491
# Punctuation, the euro, arrows, a little mathematics, lines, shapes, stars, suits, notes and ticks.
signs=2010-2027,2030-203A,20AC,2122,2190-2199,21B5-21BB,2212,221E,2248,2260-2265,2500,2502
signs=$signs,25A0-25CF,25FB-25FC,2605-2606,2630,2660-266B,26A0,2713-2718,FFFD

for face in DejaVuSans DejaVuSans-Bold DejaVuSansMono; do
    pyftsubset "$release/ttf/$face.ttf" --output-file="$face.ttf" --unicodes="$letters,$signs" \
        --no-hinting --notdef-outline --legacy-kern --layout-features= --drop-tables+=FFTM,MATH
done
cp "$release/LICENSE" LICENSE
