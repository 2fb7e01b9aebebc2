# Checked with actionlint. It has not been run.
name: Test and package

on:
  push:
    branches: [main]
  pull_request:
  workflow_dispatch:

permissions:
  contents: read

concurrency:
  group: ${{ github.workflow }}-${{ github.ref }}
  cancel-in-progress: true

jobs:
  test-and-package:
    strategy:
      fail-fast: false
      matrix:
        os: [ubuntu-24.04, macos-latest, windows-latest]
    runs-on: ${{ matrix.os }}
    timeout-minutes: 60
    defaults:
      run:
        shell: bash
    steps:
      - uses: actions/checkout@v5
        with:
          persist-credentials: false
      - uses: actions/setup-node@v5
        with:
          node-version: 24
          cache: npm

      - name: Install the system packages (Linux)
        if: runner.os == 'Linux'
        run: |
          sudo apt-get update
          sudo apt-get install --yes libgtk-3-0t64 libnss3 libgbm1 libasound2t64 libsecret-1-0 \
            xvfb xauth dbus gnome-keyring poppler-utils openssl gnupg age
          # Chromium's sandbox needs user namespaces, which Ubuntu 24.04 withholds.
          sudo sysctl kernel.apparmor_restrict_unprivileged_userns=0
      - name: Install the programs that the tests use (macOS)
        if: runner.os == 'macOS'
        run: brew install poppler gnupg age
      - name: Install the programs that the tests use (Windows)
        if: runner.os == 'Windows'
        # Git's bash brings gpg and openssl, and a pdftotext that is not Poppler's.
        run: |
          choco install --yes --no-progress age.portable
          "$CONDA/Scripts/conda" create --yes --prefix "$RUNNER_TEMP/poppler" --override-channels -c conda-forge poppler
          echo "POPPLER=$(cygpath "$RUNNER_TEMP")/poppler/Library/bin" >> "$GITHUB_ENV"

      - name: Set up
        id: setup
        run: npm run setup
      - name: Check that Electron is the one that we depend on
        run: |
          wanted=$(node -p "require('electron/package.json').version")
          test "$(tr -d 'v\r\n' < node_modules/electron/dist/version)" = "$wanted"

      - name: Test
        run: PATH="${POPPLER:+$POPPLER:}$PATH" npm test
      - uses: actions/upload-artifact@v4
        if: failure()
        with:
          name: test-results-${{ runner.os }}
          path: test-results
          if-no-files-found: ignore

      - name: Package
        id: package
        if: ${{ !cancelled() && steps.setup.outcome == 'success' }}
        run: npm run package
        env:
          CSC_IDENTITY_AUTO_DISCOVERY: 'false'
      - uses: actions/upload-artifact@v4
        if: ${{ !cancelled() && steps.package.outcome == 'success' }}
        with:
          name: unsigned-installer-${{ runner.os }}
          path: |
            dist/*.deb
            dist/*.dmg
            dist/*.exe
          if-no-files-found: error
