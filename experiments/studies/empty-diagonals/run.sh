#!/bin/sh
# Counts problem.param twice, and goes on from what this folder has.
#
#   run.sh      counts what colours.ledger and halves.jsonl lack, and audits the first
#   run.sh 17   recounts shard 17 of 256 with both solvers, and compares
set -eu
cd "$(dirname "$0")"
shards=256
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT

count_shard() { nqueens count problem.param --solver "$1" --shard "$2/$shards" --checkpoint "$scratch/$1-$2" >&2; }

# A ledger of halves would take 10 MB, so only the sum of each shard is kept.
halves_line() {
	count_shard halves "$1"
	awk -v shard="$1" -v of="$shards" '
		$2 == "units" { for (i = 3; i <= NF; i++) { split($i, entry, ":"); sum += entry[2] } }
		END { printf "{\"shard\":%d,\"of\":%d,\"sum\":%.0f}\n", shard, of, sum }' "$scratch/halves-$1"
}

if [ $# -gt 0 ]; then
	count_shard colours "$1"
	nqueens audit --sample 0 colours.ledger "$scratch/colours-$1"
	halves_line "$1" >"$scratch/line"
	grep -xFf "$scratch/line" halves.jsonl || { echo "halves.jsonl lacks $(cat "$scratch/line")" >&2 && exit 1; }
	exit
fi

nqueens count problem.param --solver colours --checkpoint colours.ledger
for shard in $(seq "$shards"); do
	grep -qs "^{\"shard\":$shard," halves.jsonl || halves_line "$shard" >>halves.jsonl
done
nqueens audit colours.ledger
