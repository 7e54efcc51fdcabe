#!/bin/sh
# The GitHub Action: compares the checkout with its base, or merges shards, and writes the job's summary.
# action.yml describes the inputs. MARK9 may name a mark9 command to use in place of building this one.
set -u
mark9=${MARK9:-$(dirname "$0")/../mark9}
folder=$(mktemp -d "${RUNNER_TEMP:-/tmp}/mark9.XXXXXX")
echo "folder=$folder" >> "$GITHUB_OUTPUT"
printf '%s\n' "${MARK9_OPTIONS:-}" > "$folder/options"
set -- --format markdown --output "$folder/report.md" --html "$folder/report.html"
if grep -Eq -- '(^|[[:space:]])--(format|output|html|json)([=[:space:]]|$)' "$folder/options"; then
    echo "The action chooses --format, --output, --html and --json itself. Leave them out: its output 'folder' has the files." >&2
    exit 2
fi

refuse() {
    echo "$1" >&2
    printf '**Mark9 could not compare**\n\n%s\n' "$1" >> "$GITHUB_STEP_SUMMARY"
    exit 2
}

commit() { git rev-parse --quiet --verify --end-of-options "$1^{commit}"; }

if [ -n "${MARK9_MERGE:-}" ]; then
    set -- report --gate "$@"
    if grep -Eq -- '(^|[[:space:]])--verbose([[:space:]]|$)' "$folder/options"; then
        set -- "$@" --verbose
    fi
    [ -z "${MARK9_OPTIONS:-}" ] || echo "The shards are judged by the options that they were measured with. Of this job's, only --verbose counts." >&2
    for file in "$MARK9_MERGE"/*.json "$MARK9_MERGE"/*/*.json; do
        [ ! -f "$file" ] || set -- "$@" "$file"
    done
else
    # The usual checkout has one commit, and none of the base branch.
    if [ "$(git rev-parse --is-shallow-repository)" = true ]; then
        git fetch --quiet --unshallow origin
    fi
    base=${MARK9_BASE:-}
    # The push of a new branch has no commit before it, and is compared with the default branch.
    case $base in *[!0]*) ;; ?*) base=${MARK9_DEFAULT_BRANCH:-} new=true ;; esac
    if [ -n "$base" ] && ! commit "$base" > /dev/null; then
        git fetch --quiet origin "+refs/heads/$base:refs/remotes/origin/$base" 2> /dev/null || git fetch --quiet origin -- "$base"
    fi
    # A branch of that name in the checkout may be the pull request's own.
    base=$(commit "refs/remotes/origin/$base" || printf '%s' "$base")
    if [ -n "${MARK9_HEAD:-}" ] && ! git merge-base --is-ancestor "$MARK9_HEAD" HEAD 2> /dev/null; then
        refuse "The checkout does not hold the pull request's commit. Under pull_request_target, check out github.event.pull_request.head.sha."
    fi
    if [ -z "${new:-}" ] && commit "$base" > /dev/null && git merge-base --is-ancestor HEAD "$base" && git diff --quiet HEAD; then
        refuse "The checkout has no commit that the base lacks, so it would be compared with itself. Check out the change, or give the input 'base'."
    fi
    shard=${MARK9_SHARD:-1/1}
    set -- compare --base="$base" --shard="$shard" --json "$folder/result-${shard%%/*}.json" "$@" "@$folder/options"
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
