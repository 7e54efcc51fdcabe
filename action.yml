name: Mark9
description: Says whether a pull request made a benchmark slower, and why.
branding: {icon: activity, color: blue}

inputs:
  base:
    description: The git ref to compare with. By default one that leaves only the change itself to be judged.
    default: ${{ github.event.pull_request.base.sha || github.event.merge_group.base_sha || github.event.before }}
  options:
    description: More options for mark9 compare, written as in an @file.
    default: ''
  working-directory:
    description: The project's folder.
    default: .
  shard:
    description: I/N, to judge one part of the cases. A regression then fails the job that merges the parts, and not this one.
    default: ''
  merge:
    description: A folder that holds the shards' result files. They are merged and judged, and nothing is measured.
    default: ''

  pull-request:
    description: A pull request's number, for a run that is started on demand. It is checked out as it would be merged.
    default: ''
  comment:
    description: Whether to keep one comment with the report on the pull request. That needs the permission pull-requests write.
    default: 'true'
  token:
    description: The token for that comment. The project's build and benchmarks do not get it.
    default: ${{ github.token }}
  cache:
    description: Whether to cache Mark9's own build.
    default: 'true'
outputs:
  folder:
    description: The folder of the result file and of the reports in Markdown and HTML.
    value: ${{ steps.mark9.outputs.folder }}

runs:
  using: composite
  steps:
    - id: sources
      if: inputs.cache == 'true'
      shell: bash
      run: sh "$GITHUB_ACTION_PATH/action/cache-key.sh" >> "$GITHUB_OUTPUT"
    # Outside the action's own folder, whose path may have a dot in it that the cache refuses.
    - if: inputs.cache == 'true'
      uses: actions/cache@v4
      with:
        path: ${{ steps.sources.outputs.folder }}
        key: ${{ steps.sources.outputs.key }}
    - id: mark9
      shell: bash
      working-directory: ${{ inputs.working-directory }}
      # Through the environment, so that no input is ever read as shell code.
      env:
        MARK9_BASE: ${{ inputs.base }}
        MARK9_EVENT_BASE: ${{ github.event.pull_request.base.sha || github.event.merge_group.base_sha || github.event.before }}
        MARK9_HEAD: ${{ github.event.pull_request.head.sha }}
        MARK9_DEFAULT_BRANCH: ${{ github.event.repository.default_branch }}
        MARK9_OPTIONS: ${{ inputs.options }}
        MARK9_SHARD: ${{ inputs.shard }}
        MARK9_MERGE: ${{ inputs.merge }}
        MARK9_PULL_REQUEST: ${{ inputs.pull-request }}
        MARK9_KEPT: ${{ steps.sources.outputs.folder }}
      run: sh "$GITHUB_ACTION_PATH/action/run.sh"
    - id: comment
      if: ${{ !cancelled() && inputs.comment == 'true' && (inputs.shard == '' || inputs.merge != '') }}
      shell: bash
      env:
        MARK9_FOLDER: ${{ steps.mark9.outputs.folder }}
        MARK9_PULL_REQUEST: ${{ inputs.pull-request || github.event.pull_request.number }}
        MARK9_TOKEN: ${{ inputs.token }}
        MARK9_DIRECTORY: ${{ inputs.working-directory }}
      run: sh "$GITHUB_ACTION_PATH/action/comment.sh"
