# `goreleaser release --snapshot --clean` writes the archives to dist/. Nothing is published.
version: 2
project_name: medya

builds:
  - main: .
    binary: medya
    env: [CGO_ENABLED=0]
    goos: [linux, darwin]
    goarch: [amd64, arm64]
    ldflags: ["-s -w -X medya/starter.version={{.Version}}"]

archives:
  - formats: [tar.gz]
    files: [README.md, docs]

checksum:
  name_template: checksums.txt

changelog:
  disable: true

release:
  disable: true
