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

outputs:
  folder:
    description: The folder of the result file and of the reports in Markdown and HTML.
    value: ${{ steps.mark9.outputs.folder }}

runs:
  using: composite
  steps:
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
      run: sh "$GITHUB_ACTION_PATH/action/run.sh"
