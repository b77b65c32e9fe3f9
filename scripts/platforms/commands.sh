#!/usr/bin/env bash
# Usage: commands.sh FOLDER PYTHON...
# Runs the paper's four commands, `score` and `check` in a new folder, and keeps what they print.
set -euo pipefail
folder=$1 python=("${@:2}")
rm -rf "$folder" && mkdir -p "$folder"/{printed,old,new}
cp -r configs "$folder"
cp -r robo_cli/corpus/demo/crue "$folder/日本 é"
cd "$folder"
export ROBO_HOME=home
echo 'The river Aure burst its banks and flooded 240 homes. Łódź sent help.' > wire.txt
echo 'The river Aure flooded 420 homes. Łódź sent help.' > new/draft.txt
echo '東京で大雨が降った。The river burst its banks.' > old/draft.txt

# A message spells a path as its system does, so the slashes are made alike.
robo() {
    "${python[@]}" -m robo_cli "$@" < /dev/null 2>&1 | tr '\\' / > "printed/$1" ||
        { cat "printed/$1"; exit 1; }
}
robo summarize "日本 é" --format json
robo evaluate --method all --metric all --output results --format csv
robo sweep-k configs/k.yaml
robo plot results/k
robo score old/draft.txt new/draft.txt --reference wire.txt --output results --format latex
robo check new/draft.txt wire.txt
