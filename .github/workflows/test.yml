name: Test

on: [push, pull_request]

permissions:
  contents: read

jobs:
  student:
    strategy:
      fail-fast: false
      matrix:
        os: [ubuntu-latest, macos-latest, windows-latest]
    runs-on: ${{ matrix.os }}
    timeout-minutes: 45
    steps:
      - uses: actions/checkout@v4
      - run: rustup update stable
      - run: cargo test --locked --package queens --package queens-checks --package queens-engine
      - name: A handout, from its stubs to its grade
        run: cargo test --locked --package queens-grader --test selftest -- a_student_solves_a_handout

  everything:
    runs-on: ubuntu-latest
    timeout-minutes: 90
    steps:
      - uses: actions/checkout@v4
      - uses: mamba-org/setup-micromamba@v2
      # The oldest that we support. The other job has the newest.
      - run: rustup toolchain install 1.100 --component clippy,rustfmt && rustup default 1.100
      # As root, so that the tests of the jail run too.
      - run: sudo env "PATH=$PATH" "HOME=$HOME" .ci/run

  container:
    runs-on: ubuntu-latest
    timeout-minutes: 30
    steps:
      - uses: actions/checkout@v4
      - run: docker build -t queens-grader -f grader/Containerfile .
      - run: docker run --rm -v "$RUNNER_TEMP:/class" queens-grader demo
      - run: docker run --rm -v "$RUNNER_TEMP:/class" queens-grader grade demo/sample-class
