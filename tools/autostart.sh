#!/usr/bin/env bash
# Usage: tools/autostart.sh on|off
# Start the app with the desktop or, where there is none, as a system service.

source "$(dirname "$0")/common.sh"
entry=${XDG_CONFIG_HOME:-$HOME/.config}/autostart/quartermaster.desktop
unit=${SYSTEMD_UNITS:-/etc/systemd/system}/quartermaster.service

remove() {
    rm -f "$entry"
    if [ -f "$unit" ]; then
        as_root systemctl disable quartermaster.service
        as_root rm "$unit"
    fi
}

with_the_desktop() {
    mkdir -p "$(dirname "$entry")"
    cat >"$entry" <<END
[Desktop Entry]
Type=Application
Name=Quartermaster
Exec="$PWD/tools/keep_running.sh" "$app" --fullscreen
END
    say "wrote $entry"
    # The desktop does not see button presses as activity, and would blank the screen mid-game.
    if has raspi-config; then
        as_root raspi-config nonint do_blanking 1 && say "turned screen blanking off"
    fi
}

as_a_service() {
    as_root tee "$unit" >/dev/null <<END
[Unit]
Description=Quartermaster
After=systemd-user-sessions.service

[Service]
User=$(id -un)
WorkingDirectory=~
ExecStart="$app" --fullscreen
Restart=on-failure
RestartSec=3

[Install]
WantedBy=multi-user.target
END
    as_root systemctl enable quartermaster.service
    say "wrote $unit"
}

if [ "$1" = off ]; then
    remove
    say "it will no longer start at boot"
    exit
fi

[ -z "${SUDO_USER:-}" ] || fail "run this without sudo, as the user who will play"
app=$(realpath "$VENV")/bin/quartermaster
[[ $PWD$app != *[\"\`\$\\%]* ]] || fail 'move the checkout to a path with none of " ` $ \ %'
remove
if [ "$(systemctl get-default 2>/dev/null)" = multi-user.target ]; then
    as_a_service
else
    with_the_desktop
fi
say "it will start at the next boot; make no-autostart undoes that"
