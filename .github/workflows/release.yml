# Builds each installer on its own system, installs and runs it there, and attaches them all to a draft release,
# with the source of their LGPL parts. It signs where the secrets are given; resources/manual/releasing.md lists them.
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
  tests:
    name: Tests on the ${{ matrix.versions }} versions, on ${{ matrix.runner }}
    runs-on: ${{ matrix.runner }}
    timeout-minutes: 60
    strategy:
      fail-fast: false
      matrix:
        include:
          - { runner: ubuntu-24.04, versions: pinned, option: --pinned }
          - { runner: ubuntu-24.04, versions: newest, option: "" }
          - { runner: windows-2025, versions: pinned, option: --pinned }
          - { runner: macos-15, versions: pinned, option: --pinned }
    steps:
      - uses: actions/checkout@v5
      - uses: actions/setup-python@v6
        with:
          python-version: "3.x"
      - name: Check that the tag is the version
        if: github.ref_type == 'tag'
        run: grep -Fx "__version__ = \"${GITHUB_REF_NAME#v}\"" graphviz_svm/__init__.py
      - name: Test
        if: runner.os != 'Linux'
        run: python packaging/dev.py test ${{ matrix.option }}
      - name: Test as root, so that Qt's system libraries are installed without a question
        if: runner.os == 'Linux'
        run: sudo "$(command -v python)" packaging/dev.py test ${{ matrix.option }}

  installer:
    name: Installer for ${{ matrix.target }}
    runs-on: ${{ matrix.runner }}
    timeout-minutes: 60
    strategy:
      fail-fast: false
      matrix:
        include:
          - { target: linux, runner: ubuntu-24.04 }
          - { target: windows, runner: windows-2025 }
          - { target: macos, runner: macos-15 }
          - { target: macos-intel, runner: macos-15-intel }
    env:
      TARGET: ${{ matrix.target }}
      SIGN_MACOS: ${{ secrets.MACOS_CERTIFICATE != '' }}
    steps:
      - uses: actions/checkout@v5
      - uses: actions/setup-python@v6
        with:
          python-version: "3.12"

      - name: Install NSIS
        if: runner.os == 'Windows'
        run: choco install nsis --no-progress --yes

      - name: Prepare Azure Artifact Signing
        if: runner.os == 'Windows' && vars.WINDOWS_SIGNING_METADATA != ''
        shell: pwsh
        env:
          METADATA: ${{ vars.WINDOWS_SIGNING_METADATA }}
        run: |
          nuget install Microsoft.ArtifactSigning.Client -ExcludeVersion -NonInteractive -OutputDirectory $env:RUNNER_TEMP
          $library = Resolve-Path "$env:RUNNER_TEMP/Microsoft.ArtifactSigning.Client/bin/x64/Azure.CodeSigning.Dlib.dll"
          $metadata = Join-Path $env:RUNNER_TEMP signing.json
          Set-Content $metadata $env:METADATA
          "WINDOWS_SIGNING_DLIB=$library", "WINDOWS_SIGNING_METADATA=$metadata" >> $env:GITHUB_ENV

      - name: Load the macOS certificate
        if: runner.os == 'macOS' && env.SIGN_MACOS == 'true'
        env:
          CERTIFICATE: ${{ secrets.MACOS_CERTIFICATE }}
          PASSWORD: ${{ secrets.MACOS_CERTIFICATE_PASSWORD }}
          APPLE_ID: ${{ secrets.APPLE_ID }}
          APPLE_PASSWORD: ${{ secrets.APPLE_PASSWORD }}
          APPLE_TEAM: ${{ secrets.APPLE_TEAM }}
        run: |
          keychain=$RUNNER_TEMP/signing.keychain-db
          file=$RUNNER_TEMP/certificate.p12
          lock=$(uuidgen)
          base64 --decode <<<"$CERTIFICATE" >"$file"
          security create-keychain -p "$lock" "$keychain"
          security set-keychain-settings -lut 7200 "$keychain"
          security unlock-keychain -p "$lock" "$keychain"
          security import "$file" -P "$PASSWORD" -k "$keychain" -T /usr/bin/codesign
          rm "$file"
          security set-key-partition-list -S apple-tool:,apple: -k "$lock" "$keychain" >/dev/null
          security list-keychains -d user -s "$keychain"
          identity=$(security find-identity -v -p codesigning "$keychain" | awk '/Developer ID Application/ { print $2; exit }')
          echo "MACOS_SIGNING_IDENTITY=${identity:?The certificate is not a Developer ID Application}" >>"$GITHUB_ENV"
          if [ -n "$APPLE_ID" ]; then
            xcrun notarytool store-credentials release --keychain "$keychain" \
              --apple-id "$APPLE_ID" --password "$APPLE_PASSWORD" --team-id "$APPLE_TEAM"
            echo "MACOS_NOTARY_KEYCHAIN=$keychain" >>"$GITHUB_ENV"
          fi

      - name: Build, install and run
        if: runner.os != 'Linux'
        env:
          AZURE_TENANT_ID: ${{ runner.os == 'Windows' && secrets.AZURE_TENANT_ID || '' }}
          AZURE_CLIENT_ID: ${{ runner.os == 'Windows' && secrets.AZURE_CLIENT_ID || '' }}
          AZURE_CLIENT_SECRET: ${{ runner.os == 'Windows' && secrets.AZURE_CLIENT_SECRET || '' }}
        run: python packaging/dev.py installer "$TARGET" --test

      - name: Build, install and run, in chroots and then on this Ubuntu
        if: runner.os == 'Linux'
        run: |
          sudo apt-get update
          sudo apt-get install --yes debian-archive-keyring xvfb xauth
          sudo "$(command -v python)" packaging/dev.py installer linux --test
          sudo apt-get install --yes ./dist/*.deb
          xvfb-run --auto-servernum --server-args="-screen 0 1366x768x24" graphviz-svm --self-test

      - uses: actions/upload-artifact@v7
        with:
          name: installer-${{ matrix.target }}
          path: dist/graphviz-svm-*
          if-no-files-found: error
      - uses: actions/upload-artifact@v7
        if: ${{ !cancelled() }}
        with:
          name: pictures-${{ matrix.target }}
          path: build/installers/pictures

  source:
    name: The source that licences have us offer with the installers
    runs-on: ubuntu-24.04
    timeout-minutes: 20
    steps:
      - uses: actions/checkout@v5
      - name: Fetch the version of Qt that is pinned
        run: |
          version=$(sed -n 's/^PySide6-Essentials==//p' packaging/installers/pins/wheels.txt)
          fetch() { curl --fail --location --retry 3 --remote-name "https://download.qt.io/$1"; }
          for module in qtbase qtsvg qtwayland; do
            fetch "archive/qt/${version%.*}/$version/submodules/$module-everywhere-src-$version.tar.xz"
          done
          fetch "official_releases/QtForPython/pyside6/PySide6-$version-src/pyside-setup-everywhere-src-$version.tar.xz"
          xz --test ./*-everywhere-src-*
      - name: Fetch the source of GCC's libraries in NumPy and SciPy
        run: |
          grep --only-matching 'https://.*' packaging/installers/licences/gcc.txt |
            xargs --max-args=1 curl --fail --location --retry 3 --remote-name
      - uses: actions/upload-artifact@v7
        with:
          name: installer-source
          path: |
            *-everywhere-src-*
            gcc-*
          if-no-files-found: error

  release:
    if: github.ref_type == 'tag'
    needs: [tests, installer, source]
    runs-on: ubuntu-24.04
    permissions:
      contents: write
    steps:
      - uses: actions/download-artifact@v8
        with:
          pattern: installer-*
          merge-multiple: true
      - name: Attach the installers, the source and their checksums to a draft
        env:
          GH_TOKEN: ${{ github.token }}
          GH_REPO: ${{ github.repository }}
        run: |
          sha256sum -- graphviz-svm-* *-everywhere-src-* gcc-* >SHA256SUMS
          gh release create "$GITHUB_REF_NAME" --draft --verify-tag --generate-notes ./*
