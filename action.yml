name: crdc
description: Checks Kubernetes manifests and CRDs as kube-apiserver would, and annotates the pull request.

inputs:
  command:
    description: validate, check or diff.
    default: validate
  args:
    description: Paths and flags, separated by spaces or lines. By default those of crdc.toml, or else the whole repository.
    default: ""

runs:
  using: composite
  steps:
    - id: source
      shell: bash
      run: |
        cd "$GITHUB_ACTION_PATH"
        digest="$(find Cargo.lock codegen runtime tools -type f | sort | git hash-object --stdin-paths | git hash-object --stdin)"
        echo "digest=$digest" >> "$GITHUB_OUTPUT"
    - id: cache
      uses: actions/cache/restore@v4
      with:
        path: ${{ runner.temp }}/crdc
        key: crdc-${{ runner.os }}-${{ runner.arch }}-${{ steps.source.outputs.digest }}
    - if: steps.cache.outputs.cache-hit != 'true'
      shell: bash
      run: |
        cd "$GITHUB_ACTION_PATH"
        rustup toolchain install 1.95 --profile minimal
        cargo +1.95 install --locked --path tools/cli --target-dir "$RUNNER_TEMP/crdc-build" --root "$RUNNER_TEMP/crdc"
    # Saved before the check, which may fail.
    - if: steps.cache.outputs.cache-hit != 'true'
      uses: actions/cache/save@v4
      with:
        path: ${{ runner.temp }}/crdc
        key: ${{ steps.cache.outputs.cache-primary-key }}
    - shell: bash
      env:
        CRDC: ${{ runner.temp }}/crdc/bin/crdc
        COMMAND: ${{ inputs.command }}
        ARGS: ${{ inputs.args }}
      run: |
        set -o noglob
        # shellcheck disable=SC2086 # split into words on purpose
        "$GITHUB_ACTION_PATH/integrations/crdc" "$COMMAND" --output=github $ARGS
