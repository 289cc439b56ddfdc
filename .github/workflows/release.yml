# Builds each installer on its own system, installs and runs it there, and attaches them all to a draft release.
# It signs where the secrets are given; resources/manual/releasing.md lists them.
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
    name: Tests on the ${{ matrix.versions }} versions
    runs-on: ubuntu-24.04
    timeout-minutes: 60
    strategy:
      fail-fast: false
      matrix:
        include:
          - { versions: pinned, option: --pinned }
          - { versions: newest, option: "" }
    steps:
      - uses: actions/checkout@v5
      - uses: actions/setup-python@v6
        with:
          python-version: "3.x"
      - name: Check that the tag is the version
        if: github.ref_type == 'tag'
        run: grep -Fx "__version__ = \"${GITHUB_REF_NAME#v}\"" graphviz_svm/__init__.py
      - name: Test
        # As root, dev.py installs Qt's system libraries without asking.
        run: sudo "$(command -v python)" packaging/dev.py test ${{ matrix.option }}

  installer:
    name: Installer for ${{ matrix.target }}
    runs-on: ${{ matrix.runner }}
    timeout-minutes: 60
    strategy:
      fail-fast: false
      matrix:
        include:
          - { target: linux, runner: ubuntu-22.04 }
          - { target: windows, runner: windows-2025 }
          - { target: macos, runner: macos-15 }
          - { target: macos-intel, runner: macos-15-intel }
    env:
      TARGET: ${{ matrix.target }}
      SIGN_WINDOWS: ${{ secrets.WINDOWS_CERTIFICATE != '' }}
      SIGN_MACOS: ${{ secrets.MACOS_CERTIFICATE != '' }}
    steps:
      - uses: actions/checkout@v5
      - uses: actions/setup-python@v6
        with:
          python-version: "3.12"

      - name: Install NSIS
        if: runner.os == 'Windows'
        run: choco install nsis --no-progress --yes

      - name: Load the Windows certificate
        if: runner.os == 'Windows' && env.SIGN_WINDOWS == 'true'
        shell: pwsh
        env:
          CERTIFICATE: ${{ secrets.WINDOWS_CERTIFICATE }}
          PASSWORD: ${{ secrets.WINDOWS_CERTIFICATE_PASSWORD }}
        run: |
          $file = Join-Path $env:RUNNER_TEMP certificate.pfx
          [IO.File]::WriteAllBytes($file, [Convert]::FromBase64String($env:CERTIFICATE))
          $password = ConvertTo-SecureString $env:PASSWORD -AsPlainText -Force
          $loaded = Import-PfxCertificate $file Cert:\CurrentUser\My -Password $password | Where-Object HasPrivateKey
          Remove-Item $file
          "WINDOWS_SIGNING_THUMBPRINT=$($loaded.Thumbprint)" >> $env:GITHUB_ENV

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
        run: python packaging/dev.py installer "$TARGET" --test

      - name: Build, install and run, in chroots and then on this Ubuntu
        if: runner.os == 'Linux'
        run: |
          sudo apt-get update
          sudo apt-get install --yes debian-archive-keyring xvfb xauth
          sudo "$(command -v python)" packaging/dev.py installer linux --test
          sudo apt-get install --yes ./dist/*.deb
          xvfb-run --auto-servernum --server-args="-screen 0 1366x768x24" graphviz-svm --self-test

      - uses: actions/upload-artifact@v4
        with:
          name: installer-${{ matrix.target }}
          path: dist/graphviz-svm-*
          if-no-files-found: error
      - uses: actions/upload-artifact@v4
        if: ${{ !cancelled() }}
        with:
          name: pictures-${{ matrix.target }}
          path: build/installers/pictures

  release:
    if: github.ref_type == 'tag'
    needs: [tests, installer]
    runs-on: ubuntu-24.04
    permissions:
      contents: write
    steps:
      - uses: actions/download-artifact@v5
        with:
          pattern: installer-*
          merge-multiple: true
      - name: Attach the installers and their checksums to a draft
        env:
          GH_TOKEN: ${{ github.token }}
          GH_REPO: ${{ github.repository }}
        run: |
          sha256sum graphviz-svm-* >SHA256SUMS
          gh release create "$GITHUB_REF_NAME" --draft --verify-tag --generate-notes graphviz-svm-* SHA256SUMS
