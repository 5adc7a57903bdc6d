# Uses the action as anyone would.
name: Manifests
on: pull_request

permissions:
  contents: read

jobs:
  check:
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v4
      - uses: ./
        with:
          command: check
          args: crds
      - uses: ./
        with:
          args: crds examples --require-schemas
