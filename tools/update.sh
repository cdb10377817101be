#!/usr/bin/env bash
# Usage: tools/update.sh
# Fetch the newest version and its libraries. Games, sets and settings are not in the checkout.

source "$(dirname "$0")/common.sh"

[ -e .git ] ||
    fail "this copy was not made with git: unpack the new version beside it and run make play there"
apt_install git
git fetch --quiet || fail "could not fetch the new version, so nothing has changed"

# By the version that wrote the data, which can therefore always read the backup.
if [ -x "$VENV/bin/quartermaster" ]; then
    "$VENV/bin/quartermaster" backup || say "going on without a backup; stored data is not touched"
fi
git merge --quiet --ff-only ||
    fail "your own changes to the code are in the way, so nothing has changed"
tools/setup.sh play

if [ -f "$SERVICE_FILE" ]; then
    tools/autostart.sh on
    as_root systemctl try-restart quartermaster.service
    say "up to date"
else
    say "up to date; if the app is open, close it and open it again"
fi
