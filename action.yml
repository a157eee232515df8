name: plotc
description: Checks a game's dialogue and cutscenes, and marks what it finds on the pull request.
inputs:
  path:
    description: The folder that holds plotc.toml or the scripts.
    default: .
  verb:
    description: check, verify or test.
    default: check
  strict:
    description: Whether warnings fail the step too. The verb test reports none.
    default: "false"
  release:
    description: The address or folder of a release. By default it is the one at the tag that this action is used by.
    default: ""
runs:
  using: composite
  steps:
    # The inputs go through the environment, so that none of them can become a command.
    - shell: bash
      run: '"$GITHUB_ACTION_PATH/packaging/github-action"'
      env:
        PLOTC_PATH: ${{ inputs.path }}
        PLOTC_VERB: ${{ inputs.verb }}
        PLOTC_STRICT: ${{ inputs.strict }}
        PLOTC_RELEASE: ${{ inputs.release }}
        PLOTC_REPOSITORY: ${{ github.action_repository }}
        PLOTC_TAG: ${{ github.action_ref }}
