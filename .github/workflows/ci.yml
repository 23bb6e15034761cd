name: CI

on:
  push:
    branches: [main]
    tags: ["v*"]
  pull_request:
  workflow_dispatch:

permissions:
  contents: read

concurrency:
  group: ${{ github.workflow }}-${{ github.ref }}
  cancel-in-progress: true

jobs:
  checks:
    name: Every check, on Linux
    runs-on: ubuntu-latest
    timeout-minutes: 45
    steps:
      - uses: actions/checkout@v5
      - uses: actions/setup-python@v6
        with:
          python-version: "3.11"
      - run: make test

  # Each wheel is installed and tested, as [tool.cibuildwheel] in pyproject.toml says. Those are the
  # tests of the engine and the agents. Others send POSIX signals, so only `checks` runs them.
  wheels:
    name: Wheels on ${{ matrix.os }}
    runs-on: ${{ matrix.os }}
    timeout-minutes: 120
    strategy:
      fail-fast: false
      matrix:
        os: [ubuntu-latest, ubuntu-24.04-arm, windows-latest, macos-latest]
    steps:
      - uses: actions/checkout@v5
      - uses: actions/setup-python@v6
        with:
          python-version: "3.13"
      - run: python -m pip install "cibuildwheel~=4.4"
      - run: python -m cibuildwheel --output-dir wheelhouse
      - uses: actions/upload-artifact@v4
        with:
          name: wheels-${{ matrix.os }}
          path: wheelhouse/*.whl

  no-compiler:
    name: Install with no compiler on ${{ matrix.os }}
    runs-on: ${{ matrix.os }}
    timeout-minutes: 45
    strategy:
      fail-fast: false
      matrix:
        os: [ubuntu-latest, windows-latest, macos-latest]
    env:
      CC: no-such-compiler
    steps:
      - uses: actions/checkout@v5
      - uses: actions/setup-python@v6
        with:
          python-version: "3.13"
      - uses: actions/setup-java@v5
        with:
          distribution: temurin
          java-version: "21"
      - run: python -m pip install ".[dev]"
      - run: python -P -m pytest tests/engine/test_traces.py tests/agents/test_signatures.py
      - name: Use it away from the checkout
        shell: bash
        working-directory: ${{ runner.temp }}
        run: |
          tickscope examples
          tickscope play manor --agent examples/my_mcts.py --save run.json
          tickscope play pantry --agent examples/java/mine/Agent.java
          tickscope export run.json --out run.html
          tickscope experiment experiments/first.toml
