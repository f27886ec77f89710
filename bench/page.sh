#!/bin/sh
# Builds the page, and times it in Chromium and Firefox.
set -eu
cd "$(dirname "$0")/.."
. scripts/common.sh
. src/web/tools.sh
need_packages "chromium firefox-esr"
scripts/web
need_npm_packages
exec node bench/page.cjs
