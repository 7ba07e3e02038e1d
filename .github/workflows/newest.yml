# An early warning: will the course still pass when the pins next move?
name: Newest dependencies

on:
  schedule:
    - cron: "17 5 * * 1"
  workflow_dispatch:

permissions:
  contents: read

jobs:
  test:
    runs-on: ubuntu-latest
    timeout-minutes: 45
    steps:
      - uses: actions/checkout@v5
      - uses: actions/setup-python@v6
        with:
          python-version: "3.x"
      - name: Move every pin to its newest version
        run: |
          python -m pip install uv
          uv pip compile pyproject.toml --universal --all-extras --python-version 3.11 \
            --no-annotate --upgrade --quiet -o constraints.txt
          git diff constraints.txt
      - run: python start.py test
