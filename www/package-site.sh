#!/usr/bin/env bash
# Trunk's last step.
set -euo pipefail

www=$(realpath "$(dirname "${BASH_SOURCE[0]}")")
cd "$TRUNK_STAGING_DIR"
node "$www/build/main.js"
