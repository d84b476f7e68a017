#!/usr/bin/env bash
# Trunk puts a hash in the names of the page's files, but not in those of a worker. This moves the
# worker's files into a folder named for their contents, so that no cache can mix two releases.
set -euo pipefail

cd "$TRUNK_STAGING_DIR"
files=(start-worker.js worker.js worker_bg.wasm)
version=$(cat "${files[@]}" | cksum | cut -d ' ' -f 1)
mkdir "worker-$version"
mv "${files[@]}" "worker-$version"
page=$(<index.html)
printf '%s\n' "${page//worker-VERSION/worker-$version}" >index.html
