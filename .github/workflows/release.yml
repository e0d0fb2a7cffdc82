name: Release

on:
  push:
    tags: ["v*"]
  workflow_dispatch:

permissions:
  contents: read

jobs:
  build:
    strategy:
      fail-fast: false
      matrix:
        include:
          # A bundle needs the C library that it was built on, and Debian 12's is older.
          - { system: linux, runner: ubuntu-24.04, container: "debian:12", programs: treestrap }
          - { system: windows, runner: windows-2025, programs: treestrap }
          - { system: macos, runner: macos-15, programs: Treestrap.app/Contents/MacOS }
    runs-on: ${{ matrix.runner }}
    container: ${{ matrix.container }}
    timeout-minutes: 60
    defaults:
      run:
        shell: bash
    env:
      PROGRAMS: build/${{ matrix.system }}/${{ matrix.programs }}
      PYTHONUTF8: "1"
    steps:
      - uses: actions/checkout@v7
      - uses: actions/setup-python@v6
        if: matrix.system != 'linux'
        with:
          python-version: "3.11"
          cache: pip
      - name: Install Debian's Python and libraries
        if: matrix.system == 'linux'
        run: |
          apt-get update
          apt-get install --yes python3-venv
          python3 packaging/system_packages.py test
          python3 packaging/system_packages.py dist-linux
          python3 -m venv .venv
          echo "$PWD/.venv/bin" >> "$GITHUB_PATH"
      - name: Install NSIS
        if: matrix.system == 'windows'
        run: |
          choco install nsis --yes --no-progress
          echo 'C:\Program Files (x86)\NSIS' >> "$GITHUB_PATH"
      - name: Install the requirements
        run: |
          python -m pip install -r requirements.txt
          python -m pip install --no-deps --no-build-isolation -e .
      - name: Check that the tag is the version
        if: github.ref_type == 'tag'
        run: test "v$(python -c 'import treestrap; print(treestrap.__version__)')" = "$GITHUB_REF_NAME"
      - name: Test
        run: python -m pytest -q
      - name: Build
        run: python packaging/downloads.py ${{ matrix.system }}
      - name: Run the self-test
        env:
          QT_QPA_PLATFORM: offscreen
        run: |
          "$PROGRAMS/treestrap" --version
          "$PROGRAMS/treestrap-gui" --self-test | tee "self-test-${{ matrix.system }}.txt"
      - uses: actions/upload-artifact@v7
        with:
          name: ${{ matrix.system }}
          path: |
            dist/
            self-test-*.txt

  publish:
    needs: build
    runs-on: ubuntu-24.04
    permissions:
      contents: write
    steps:
      - uses: actions/download-artifact@v8
        with:
          merge-multiple: true
      - name: Check that Linux and Windows give the same numbers
        run: diff --strip-trailing-cr self-test-linux.txt self-test-windows.txt
      - name: Draft the release
        if: github.ref_type == 'tag'
        env:
          GH_TOKEN: ${{ github.token }}
          GH_REPO: ${{ github.repository }}
        run: gh release create "$GITHUB_REF_NAME" dist/* --draft --generate-notes
