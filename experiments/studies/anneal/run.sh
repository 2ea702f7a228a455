#!/bin/sh
# Makes results.jsonl. The seed and the number of runs fix each estimate, whatever
# the machine and its threads.
set -eu
cd "$(dirname "$0")"
for size_and_runs in 27:1000 28:1000 29:8000 30:1000 32:1000 50:1000 100:1000 1000:100; do
	nqueens estimate "${size_and_runs%:*}" --method anneal --sample "${size_and_runs#*:}" --seed "${size_and_runs%:*}" --json
done >results.jsonl
