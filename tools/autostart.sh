#!/usr/bin/env bash
# Usage: tools/autostart.sh on|off
# Start the app with the desktop or, where there is none, as a system service.

source "$(dirname "$0")/common.sh"
entry=${XDG_CONFIG_HOME:-$HOME/.config}/autostart/quartermaster.desktop
unit=$SERVICE_FILE
power_rule=${POLKIT_RULES:-/etc/polkit-1/rules.d}/50-quartermaster.rules

remove() {
    rm -f "$entry"
    if [ -f "$unit" ]; then
        as_root systemctl disable quartermaster.service
        as_root rm -f "$unit" "$power_rule"
    fi
}

# Lite can boot to graphical.target too, with no display manager to start a desktop.
boots_to_a_desktop() {
    has systemctl || return 0
    [ "$(systemctl get-default 2>/dev/null)" != multi-user.target ] &&
        systemctl is-enabled --quiet display-manager.service 2>/dev/null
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
    # A service has no login, so the system would ask for a password before shutting down.
    apt_install polkitd
    as_root mkdir -p "$(dirname "$power_rule")"
    as_root tee "$power_rule" >/dev/null <<END
polkit.addRule(function (action, subject) {
    if (subject.user == "$(id -un)" &&
        (action.id == "org.freedesktop.login1.power-off" ||
         action.id == "org.freedesktop.login1.power-off-multiple-sessions")) {
        return polkit.Result.YES;
    }
});
END
    as_root systemctl daemon-reload
    say "wrote $unit and $power_rule"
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
if boots_to_a_desktop; then
    with_the_desktop
else
    as_a_service
fi
say "it will start at the next boot; make no-autostart undoes that"
