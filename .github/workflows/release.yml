# On a tag: builds every package, tries each program on its own system, and leaves a draft release.
# Nothing goes to a registry, and the owner decides whether to publish the draft.
name: Release

on:
  push:
    tags: ['v*']

permissions:
  contents: read

jobs:
  build:
    runs-on: ubuntu-24.04
    strategy:
      matrix:
        targets:
          [linux-x64, linux-arm64, darwin-x64, darwin-arm64, win32-x64, npm universal playground]
    steps:
      - uses: actions/checkout@v4
      - uses: actions/setup-node@v4
        with:
          node-version: 22
      - uses: mamba-org/setup-micromamba@v2
        if: contains(matrix.targets, 'npm')
      - name: The tag names this version
        run: |
          version=${GITHUB_REF_NAME#v}
          grep --fixed-strings "project(wgsld VERSION $version " CMakeLists.txt
          for manifest in server/npm/package.json editors/vscode/package.json; do
            test "$(jq --raw-output .version "$manifest")" = "$version"
          done
      - run: ./dev dist ${{ matrix.targets }}
      - uses: actions/upload-artifact@v4
        with:
          name: ${{ matrix.targets }}
          path: build/dist/wgsld*
          if-no-files-found: error

  smoke-test:
    needs: build
    runs-on: ${{ matrix.runner }}
    strategy:
      fail-fast: false
      matrix:
        include:
          - { platform: linux-x64, runner: ubuntu-22.04 }
          - { platform: linux-arm64, runner: ubuntu-22.04-arm }
          - { platform: darwin-x64, runner: macos-15-intel }
          - { platform: darwin-arm64, runner: macos-15 }
          - { platform: win32-x64, runner: windows-2022, suffix: .exe }
    defaults:
      run:
        shell: bash
    steps:
      - uses: actions/checkout@v4
      - uses: actions/setup-node@v4
        with:
          node-version: 20
      - uses: actions/download-artifact@v4
        with:
          path: build
          merge-multiple: true
      - name: Install the archive and the npm package
        working-directory: build
        run: |
          shopt -s nullglob
          cmake -E tar xf wgsld-${{ matrix.platform }}*.{zip,tar.gz}
          npm install --prefix npm ./wgsld.tgz
      - name: Try the native program
        run: node --test tests/packages/program.test.mjs
        env:
          WGSLD: build/${{ matrix.platform }}/wgsld${{ matrix.suffix }}
      - name: Try the npm package
        run: node --test tests/packages/program.test.mjs
        env:
          WGSLD: build/npm/node_modules/wgsld/dist/cli.js

  draft:
    needs: smoke-test
    runs-on: ubuntu-24.04
    permissions:
      contents: write
    steps:
      - uses: actions/download-artifact@v4
        with:
          merge-multiple: true
      - run: |
          sha256sum wgsld* >SHA256SUMS
          gh release create "$GITHUB_REF_NAME" --draft --verify-tag --title "wgsld $GITHUB_REF_NAME" wgsld* SHA256SUMS
        env:
          GH_REPO: ${{ github.repository }}
          GH_TOKEN: ${{ github.token }}
