#!/bin/sh
# The GitHub Action: compares the checkout with its base, or merges shards, and writes the job's summary.
# action.yml describes the inputs. MARK9 may name a mark9 command to use in place of building this one.
set -u
mark9=${MARK9:-$(dirname "$0")/../mark9}
folder=$(mktemp -d "${RUNNER_TEMP:-/tmp}/mark9.XXXXXX")
echo "folder=$folder" >> "$GITHUB_OUTPUT"
printf '%s\n' "${MARK9_OPTIONS:-}" > "$folder/options"
set -- --format markdown --output "$folder/report.md" --html "$folder/report.html" "@$folder/options"
if grep -Eq -- '(^|[[:space:]])--(format|output|html|json)([=[:space:]]|$)' "$folder/options"; then
    echo "The action chooses --format, --output, --html and --json itself. Leave them out: its output 'folder' has the files." >&2
    exit 2
fi

if [ -n "${MARK9_MERGE:-}" ]; then
    set -- report --gate "$@"
    for file in "$MARK9_MERGE"/*.json "$MARK9_MERGE"/*/*.json; do
        [ ! -f "$file" ] || set -- "$@" "$file"
    done
else
    # The usual checkout has one commit, and none of the base branch.
    if [ "$(git rev-parse --is-shallow-repository)" = true ]; then
        git fetch --quiet --unshallow origin
    fi
    base=${MARK9_BASE:-}
    if [ -n "$base" ] && ! git rev-parse --quiet --verify --end-of-options "$base^{commit}" > /dev/null; then
        git fetch --quiet origin "+refs/heads/$base:refs/remotes/origin/$base"
    fi
    shard=${MARK9_SHARD:-1/1}
    set -- compare --base="$base" --shard="$shard" --json "$folder/result-${shard%%/*}.json" "$@"
fi

# The log gets Mark9's messages as they come, and the summary gets them if there is no report.
{ { "$mark9" "$@" 2>&1 >&3; echo $? > "$folder/status"; } | tee "$folder/log" >&2; } 3>&1
status=$(cat "$folder/status")
if [ -f "$folder/report.md" ]; then
    cat "$folder/report.md"
else
    printf '**Mark9 could not compare**\n\n'
    tail -n 40 "$folder/log" | sed 's/^/    /'
fi >> "$GITHUB_STEP_SUMMARY"
rm "$folder/options" "$folder/status" "$folder/log"

# What a shard's cases came to is for the job that merges them to judge.
if [ -n "${MARK9_SHARD:-}" ] && [ -z "${MARK9_MERGE:-}" ] && [ -f "$folder/report.md" ]; then
    exit 0
fi
exit "$status"
