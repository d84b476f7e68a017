#!/usr/bin/env bash
# Trunk puts a hash in the names of the page's files, but not in those of the parts that are built
# here. This gives each part a folder named for its contents, so that no cache can mix two
# releases.
set -euo pipefail

www=$(realpath "$(dirname "${BASH_SOURCE[0]}")")
cd "$TRUNK_STAGING_DIR"

for worker in worker source-worker; do
  mkdir "$worker"
  cp "$www/start-worker.js" "$worker"
  mv "$worker.js" "$worker/worker.js"
  mv "${worker}_bg.wasm" "$worker/worker_bg.wasm"
done
node "$www/editor/build/bundle.js" editor/editor.js
node "$www/guide/build.js" guide/guide.json
"$www/node_modules/.bin/esbuild" "$www/styles/all.css" --bundle --minify --log-level=warning \
  --outfile=styles/all.css

page=$(<index.html)
for part in worker source-worker editor guide styles; do
  version=$(cat "$part"/* | cksum | cut -d ' ' -f 1)
  mv "$part" "$part-$version"
  page=${page//\"$part-VERSION/\"$part-$version}
done
printf '%s\n' "$page" >index.html
