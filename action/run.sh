#!/bin/sh
# The GitHub Action: compares the checkout with its base, or merges shards, and writes the job's summary.
# action.yml describes the inputs. MARK9 may name a mark9 command to use in place of building this one.
set -u
mark9=${MARK9:-$(dirname "$0")/../mark9}
# The cache holds the launcher and its jar, laid out as in the archive.
if [ -z "${MARK9:-}" ] && [ -n "${MARK9_KEPT:-}" ]; then
    if [ ! -f "$MARK9_KEPT/lib/mark9.jar" ]; then
        "$mark9" --version > /dev/null || exit 2
        mkdir -p "$MARK9_KEPT/lib" && cp "$(dirname "$mark9")/harness-cli/target/mark9.jar" "$MARK9_KEPT/lib" || exit 2
    fi
    cp "$mark9" "$MARK9_KEPT/mark9" || exit 2
    mark9=$MARK9_KEPT/mark9
fi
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
    printf '**Mark9 could not compare**\n\n%s\n' "$1" | tee "$folder/summary.md" >> "$GITHUB_STEP_SUMMARY"
    exit 2
}

commit() { git rev-parse --quiet --verify --end-of-options "$1^{commit}"; }

# Prints the commit of one of origin's branches, or else of any ref, and fetches it if the checkout lacks it.
fetched() {
    [ -n "$1" ] || return 1
    # A branch of that name in the checkout may be the pull request's own.
    commit "refs/remotes/origin/$1" && return
    git fetch --quiet origin "+refs/heads/$1:refs/remotes/origin/$1" 2> /dev/null && commit "refs/remotes/origin/$1" && return
    commit "$1" || { git fetch --quiet origin -- "$1" 2> /dev/null && commit FETCH_HEAD; }
}

# Prints the commit to compare with, such that what others have merged is on both sides. The argument is the event's own base.
base_of_event() {
    if [ -n "${MARK9_HEAD:-}" ]; then
        # GitHub merges a pull request into the tip of its target, which can be later than the event's base.
        if [ "$(commit HEAD^2)" = "$MARK9_HEAD" ]; then commit HEAD^1; else fetched "${GITHUB_BASE_REF:-}" || fetched "$1"; fi
        return
    fi
    before=$(fetched "$1")
    default=$(fetched "${MARK9_DEFAULT_BRANCH:-}")
    if [ -z "$default" ] || git merge-base --is-ancestor HEAD "$default"; then
        commit "${before:-HEAD^1}"
    elif [ -n "$before" ] && git merge-base --is-ancestor "$(git merge-base HEAD "$default")" "$before" 2> /dev/null; then
        echo "$before"
    else
        # The branch is new, no push has started this run, or the push has brought in commits of the default branch.
        echo "$default"
    fi
}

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
    if [ -n "${MARK9_PULL_REQUEST:-}" ] && [ -z "${MARK9_HEAD:-}" ]; then
        case $MARK9_PULL_REQUEST in *[!0-9]*) refuse "The input 'pull-request' is not a number." ;; esac
        git fetch --quiet origin "refs/pull/$MARK9_PULL_REQUEST/merge" && git checkout --quiet --detach FETCH_HEAD ||
            refuse "Pull request $MARK9_PULL_REQUEST cannot be checked out as it would be merged. It may be closed, or have conflicts."
        MARK9_HEAD=$(commit HEAD^2)
    fi
    named=${MARK9_BASE:-}
    if [ -z "$named" ] || [ "$named" = "${MARK9_EVENT_BASE-$named}" ]; then
        base=$(base_of_event "$named") || refuse "This event has no commit to compare with. Give the input 'base'."
    else
        base=$(fetched "$named") || refuse "The input 'base' names no commit of this repository."
    fi
    if [ -n "${MARK9_HEAD:-}" ] && ! git merge-base --is-ancestor "$MARK9_HEAD" HEAD 2> /dev/null; then
        refuse "The checkout does not hold the pull request's commit. Under pull_request_target, check out github.event.pull_request.head.sha."
    fi
    if git merge-base --is-ancestor HEAD "$base" && git diff --quiet HEAD; then
        refuse "The checkout has no commit that the base lacks, so it would be compared with itself. Check out the change, or give the input 'base'."
    fi
    shard=${MARK9_SHARD:-1/1}
    set -- compare --base="$base" ${MARK9_SHARD:+"--shard=$shard"} --json "$folder/result-${shard%%/*}.json" "$@" "@$folder/options"
fi

# The log gets Mark9's messages as they come, and the summary gets them if there is no report.
{ { "$mark9" "$@" 2>&1 >&3; echo $? > "$folder/status"; } | tee "$folder/log" >&2; } 3>&1
status=$(cat "$folder/status")
if [ -f "$folder/report.md" ]; then
    cat "$folder/report.md"
else
    printf '**Mark9 could not compare**\n\n'
    tail -n 40 "$folder/log" | sed 's/^/    /'
fi | tee "$folder/summary.md" >> "$GITHUB_STEP_SUMMARY"
rm "$folder/options" "$folder/status" "$folder/log"

# What a shard's cases came to is for the job that merges them to judge.
if [ -n "${MARK9_SHARD:-}" ] && [ -z "${MARK9_MERGE:-}" ] && [ -f "$folder/report.md" ]; then
    exit 0
fi
if [ -f "$folder/report.md" ] && [ "$status" != 0 ]; then
    set --
    for file in "${MARK9_MERGE:-$folder}"/*.json "${MARK9_MERGE:-$folder}"/*/*.json; do
        [ ! -f "$file" ] || set -- "$@" "$file"
    done
    "$mark9" report --format github "$@"
fi
exit "$status"
