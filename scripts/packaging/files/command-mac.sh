#!/bin/sh
# Runs the command line on the Node inside the app.
resources=$(dirname "$(readlink -f "$0")")/..
ELECTRON_RUN_AS_NODE=1 exec "$resources/../MacOS/Exposure Audit" "$resources/app.asar/bin/exposure-audit.js" "$@"
