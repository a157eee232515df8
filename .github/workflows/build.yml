# Builds and tests on real Windows, macOS and Linux. A tag that starts with `v` also gets dist/ as its release.
name: build
on: [push, pull_request]
permissions:
  contents: read
defaults:
  run:
    shell: bash

jobs:
  debian:
    runs-on: ubuntu-latest
    container: debian:12
    timeout-minutes: 90
    steps:
      - run: apt-get update && apt-get install -y --no-install-recommends bzip2 ca-certificates curl git
      - uses: actions/checkout@v5
      - uses: actions/setup-node@v5
        with:
          node-version: 20
          package-manager-cache: false
      - uses: mamba-org/setup-micromamba@v2
        with:
          init-shell: none
      - name: Tune the release, and tell plotc where it will be
        if: startsWith(github.ref, 'refs/tags/v')
        run: |
          release=$GITHUB_SERVER_URL/$GITHUB_REPOSITORY/releases/download/$GITHUB_REF_NAME
          echo "PLOTC_PACKAGE_URL=$release/plotc-${GITHUB_REF_NAME#v}.tgz" >>"$GITHUB_ENV"
          echo PLOTC_TUNE=ON >>"$GITHUB_ENV"
      - run: git config --global --add safe.directory "$PWD" && .ci/run
      - uses: actions/upload-artifact@v4
        with:
          name: dist
          path: dist

  # What users download, on the systems that they have.
  installed:
    needs: debian
    strategy:
      fail-fast: false
      matrix:
        os: [windows-latest, macos-latest, ubuntu-latest]
    runs-on: ${{ matrix.os }}
    env:
      PYTHONUTF8: "1"
    steps:
      - uses: actions/checkout@v5
      - uses: actions/download-artifact@v5
        with:
          name: dist
          path: dist
      - uses: ./
        with:
          path: samples/lighthouse
          release: dist
      - if: runner.os != 'Windows'
        run: python3 tests/cases/run.py "$RUNNER_TEMP/plotc/bin/plotc" tests/cases/*.txt
      - if: runner.os == 'Windows'
        shell: powershell
        run: dist/install.ps1 dist installed
      - if: runner.os == 'Windows'
        run: python tests/cases/run.py installed/plotc.exe tests/cases/*.txt

  # The source, with each system's own compiler.
  compiled:
    strategy:
      fail-fast: false
      matrix:
        include:
          - { os: windows-latest, triplet: x64-windows-static-md, plotc: build/Release/plotc.exe }
          - { os: macos-latest, triplet: arm64-osx, plotc: build/plotc }
    runs-on: ${{ matrix.os }}
    env:
      PYTHONUTF8: "1"
    steps:
      - uses: actions/checkout@v5
      - run: >-
          cmake -B build -DPLOTC_BUILD_TESTS=OFF -DVCPKG_TARGET_TRIPLET=${{ matrix.triplet }}
          "-DCMAKE_TOOLCHAIN_FILE=$VCPKG_INSTALLATION_ROOT/scripts/buildsystems/vcpkg.cmake"
      - run: cmake --build build --config Release --parallel
      - run: python tests/cases/run.py ${{ matrix.plotc }} tests/cases/*.txt

  release:
    if: startsWith(github.ref, 'refs/tags/v')
    needs: [installed, compiled]
    runs-on: ubuntu-latest
    permissions:
      contents: write
    steps:
      - uses: actions/download-artifact@v5
        with:
          name: dist
          path: dist
      - name: Check that the tag is the version that was built
        run: test -f "dist/plotc-${GITHUB_REF_NAME#v}.tgz"
      - run: gh release create "$GITHUB_REF_NAME" dist/* --repo "$GITHUB_REPOSITORY" --verify-tag --generate-notes
        env:
          GH_TOKEN: ${{ github.token }}
