# Builds the commands and the Python wheel for each platform, tries them there, and drafts a release from a version tag.
name: Release

on:
  push:
    tags: ["v*"]
  workflow_dispatch:

permissions:
  contents: read

defaults:
  run:
    shell: bash

jobs:
  build:
    strategy:
      fail-fast: false
      matrix:
        include:
          # The oldest image gives a binary that runs on the most distributions.
          - { runner: ubuntu-22.04, platform: linux-x86_64 }
          - { runner: macos-15, platform: macos-arm64 }
          - { runner: macos-15-intel, platform: macos-x86_64 }
          - { runner: windows-2025, platform: windows-x86_64 }
    runs-on: ${{ matrix.runner }}
    timeout-minutes: 90
    env:
      NAME: brink-${{ matrix.platform }}
      # The commands then need no Visual C++ runtime to be installed.
      CARGO_TARGET_X86_64_PC_WINDOWS_MSVC_RUSTFLAGS: -C target-feature=+crt-static
    steps:
      - uses: actions/checkout@v5
        with:
          persist-credentials: false
      - uses: actions/setup-python@v6
        with:
          python-version: "3.10"
      - name: Build
        run: |
          rustup toolchain install 1.95 --profile minimal
          rustup default 1.95
          cargo install --locked --path . --root install
          pip install maturin
          maturin build --release --out dist
      - name: Check that the commands play the same games as everywhere else
        run: |
          for game in twilight-struggle democracy-under-siege two-minutes-to-midnight; do
            install/bin/brink bench --game "$game" | grep "^signature *$(cat "tests/golden/$game.signature")"
          done
          install/bin/brink run handicap --games 100
      - name: Test the wheel
        run: |
          python -m pip install --upgrade pip
          pip install "$(echo dist/*.whl)[rl]" --group dev
          pytest
      - name: Pack the commands
        run: |
          mkdir "$NAME"
          cp install/bin/* LICENSE README.md "$NAME"
          format=$([ "$RUNNER_OS" = Windows ] && echo zip || echo gztar)
          python -c "import shutil; shutil.make_archive('dist/$NAME', '$format', '.', '$NAME')"
      - name: Pack the Python source
        if: runner.os == 'Linux'
        run: maturin sdist --out dist
      - uses: actions/upload-artifact@v4
        with:
          name: ${{ matrix.platform }}
          path: dist/*

  release:
    if: github.ref_type == 'tag'
    needs: build
    runs-on: ubuntu-24.04
    permissions:
      contents: write
    steps:
      - uses: actions/download-artifact@v5
        with:
          path: dist
          merge-multiple: true
      - name: Draft the release
        env:
          GH_TOKEN: ${{ github.token }}
          GH_REPO: ${{ github.repository }}
        run: |
          (cd dist && sha256sum -- * >../SHA256SUMS)
          gh release create "$GITHUB_REF_NAME" --draft --verify-tag --notes "CHANGELOG.md says what is new." dist/* SHA256SUMS
