name: CI

on:
  push:
    branches: [main]
    tags: ['v*']
  pull_request:

permissions:
  contents: read

concurrency:
  group: ${{ github.workflow }}-${{ github.ref }}
  cancel-in-progress: true

jobs:
  check:
    name: ${{ matrix.task }} on ${{ matrix.os }}
    runs-on: ${{ matrix.os }}
    timeout-minutes: 45
    strategy:
      fail-fast: false
      matrix:
        os: [ubuntu-latest, macos-latest, windows-latest]
        task: [test, package, install]
    defaults:
      run:
        shell: bash
    steps:
      - name: Keep line ends as they are committed
        run: git config --global core.autocrlf false
      - uses: actions/checkout@v5
        with:
          persist-credentials: false
          # npm can't clone a shallow copy.
          fetch-depth: 0
      - uses: actions/setup-node@v5
        with:
          node-version: 24
          cache: npm
      - run: npm ci
      - name: Prepare Linux
        if: runner.os == 'Linux'
        # Chromium's sandbox and bubblewrap both need user namespaces, which Ubuntu restricts.
        run: |
          sudo sysctl -w kernel.apparmor_restrict_unprivileged_userns=0
          sudo "$(command -v node)" scripts/system-packages.mjs tests
      - if: matrix.task == 'test'
        run: npm test
      - if: matrix.task == 'package'
        run: npm run package -- --installers
      - if: matrix.task == 'package'
        uses: actions/upload-artifact@v4
        with:
          name: sotto-${{ runner.os }}
          path: dist/sotto-*.*
          if-no-files-found: error
      - name: Install the command globally, from the tarball and from Git
        if: matrix.task == 'install'
        run: |
          npm pack
          for source in ./sotto-*.tgz "git+$(node -p 'url.pathToFileURL(".").href')"; do
            npm install --global "$source"
            (cd "$RUNNER_TEMP" && API_TOKEN=not-a-real-token sotto run --pty -- node -p process.env.API_TOKEN | grep REDACTED)
            npm uninstall --global sotto
          done
