name: Fuzz nightly
on:
  schedule:
    - cron: '17 2 * * *'
  workflow_dispatch:
permissions: read-all
jobs:
  fuzz:
    runs-on: ubuntu-latest
    strategy:
      fail-fast: false
      # One at a time, since each job starts from the corpus that the last one saved.
      max-parallel: 1
      matrix:
        include:
          - {mode: batch, sanitizer: address}
          - {mode: batch, sanitizer: undefined}
          - {mode: batch, sanitizer: memory}
          - {mode: prune, sanitizer: address}
    steps:
      - uses: google/clusterfuzzlite/actions/build_fuzzers@v1
        with:
          language: c
          sanitizer: ${{ matrix.sanitizer }}
          github-token: ${{ secrets.GITHUB_TOKEN }}
      - uses: google/clusterfuzzlite/actions/run_fuzzers@v1
        with:
          mode: ${{ matrix.mode }}
          fuzz-seconds: 3600
          sanitizer: ${{ matrix.sanitizer }}
          github-token: ${{ secrets.GITHUB_TOKEN }}
