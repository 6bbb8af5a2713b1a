# Run through .ci/release.
version: 2
project_name: cellar
dist: .ci/dist
builds:
  - env: [CGO_ENABLED=0]
    goos: [linux, darwin, windows]
    goarch: [amd64, arm64]
    ignore: [{ goos: windows, goarch: arm64 }]
    flags: [-trimpath, -buildvcs=true]
    ldflags: ["-s -w -X github.com/cellar-games/cellar/internal/cli.release=v{{ .Version }}"]
    mod_timestamp: "{{ .CommitTimestamp }}"
snapshot:
  version_template: "{{ incpatch .Version }}-dev.{{ .CommitTimestamp }}"
archives:
  - formats: [tar.gz]
    format_overrides: [{ goos: windows, formats: [zip] }]
    wrap_in_directory: true
    files:
      - README.md
      - docs
      - { src: .ci/THIRD-PARTY.txt, strip_parent: true }
nfpms:
  - formats: [deb]
    maintainer: The Cellar project
    section: games
    description: |-
      Minesweeper and Conway's Life, played in a browser
      One self-hosted program that serves both games and keeps their data.
    contents:
      - { src: docs/deploy/cellar.service, dst: /lib/systemd/system/cellar.service }
      - { src: docs/deploy/cellar.env, dst: /etc/default/cellar, type: config|noreplace, file_info: { mode: 0600 } }
      - { src: docs/*.md, dst: /usr/share/doc/cellar/ }
      - { src: docs/deploy, dst: /usr/share/doc/cellar/deploy, type: tree }
      - { src: .ci/THIRD-PARTY.txt, dst: /usr/share/doc/cellar/THIRD-PARTY.txt }
    scripts:
      postinstall: .ci/deb/postinst
      preremove: .ci/deb/prerm
      postremove: .ci/deb/postrm
checksum:
  name_template: checksums.txt
changelog:
  disable: true
release:
  disable: true
