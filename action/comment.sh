#!/bin/sh
# Keeps one comment with the report on the pull request. It never fails the job: a fork's token cannot comment, and the summary has the report too.
set -u
[ -f "${MARK9_FOLDER:-}/summary.md" ] || exit 0
case ${MARK9_PULL_REQUEST:-} in '' | *[!0-9]*) exit 0 ;; esac
issues=${GITHUB_API_URL:?}/repos/${GITHUB_REPOSITORY:?}/issues
# Each job has a comment of its own.
mark="<!-- mark9 $(printf '%s\n' "${GITHUB_WORKFLOW:-}" "${GITHUB_JOB:-}" "${MARK9_DIRECTORY:-}" | cksum | cut -d ' ' -f 1) -->"
body=$MARK9_FOLDER/comment.json
trap 'rm -f "$body"' EXIT

# The token goes through a pipe, since any process can read another's arguments.
api() {
    printf 'Authorization: Bearer %s\n' "${MARK9_TOKEN:-}" |
        curl --silent --show-error --fail --max-time 30 --header @- --header 'Accept: application/vnd.github+json' "$@"
}

send() { api --request "$1" --header 'Content-Type: application/json' --data-binary "@$body" "$2" > /dev/null; }

# Prints the ids of the comments that this job may have made. Anyone can paste the mark into a comment, so a person's counts only if the token is theirs.
earlier() {
    me=$(api "$GITHUB_API_URL/user" 2> /dev/null | jq -r '.login // ""')
    page=1
    while comments=$(api "$issues/$MARK9_PULL_REQUEST/comments?per_page=100&page=$page"); do
        printf '%s' "$comments" | jq -r --arg mark "$mark" --arg me "$me" \
            '.[] | select((.body | startswith($mark)) and (if $me == "" then .user.type == "Bot" else .user.login == $me end)) | .id'
        [ "$(printf '%s' "$comments" | jq length)" = 100 ] || return 0
        page=$((page + 1))
    done
    return 1
}

if jq -Rs --arg mark "$mark" '{body: ($mark + "\n\n" + .)}' < "$MARK9_FOLDER/summary.md" > "$body" && ids=$(earlier); then
    id=$(echo "$ids" | tail -n 1)
    if [ -n "$id" ]; then send PATCH "$issues/comments/$id"; else send POST "$issues/$MARK9_PULL_REQUEST/comments"; fi && exit 0
fi
echo "::notice title=Mark9::Mark9 could not comment on the pull request, as is usual for one from a fork. The report is in the job's summary."
