#!/bin/sh
# Usage: tools/keep_running.sh COMMAND...
# Run the command again whenever it dies. Quitting on purpose (exit 0) ends it, and so do ten
# deaths in a row straight after starting, as when the desktop has gone.

uptime_s() { cut -d. -f1 /proc/uptime; }  # the date jumps when a Pi finds the network

early_deaths=0
while [ $early_deaths -lt 10 ]; do
    started_s=$(uptime_s)
    "$@" && exit 0
    if [ $(($(uptime_s) - started_s)) -lt 30 ]; then
        early_deaths=$((early_deaths + 1))
    else
        early_deaths=0
    fi
    sleep 2
done
exit 1
