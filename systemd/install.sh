#!/usr/bin/env bash
# Installs, upgrades or removes Fatebox on Raspberry Pi OS. It is safe to run again, and it never
# removes the data in /var/lib/fatebox.
set -euo pipefail
umask 022

usage="Usage: sudo $0 [OPTION]...
  --network yes|no    whether phones on the home network may pair; asked if not given
  --wifi yes|no       whether the box may make its own Wi-Fi and join others; asked if not given
  --country CODE      where its Wi-Fi is used, such as GB; needed once, unless Imager has set it
  --add-game PACKAGE  also install a game: its folder, its wheel, or its name for pip
  --remove-game NAME  remove such a game; its campaigns wait for it
  --piper, --no-piper install Piper, the neural voice, or drop it; upgrades keep the choice
  --root DIR          work on the system mounted at DIR, such as an SD card, and not on this one
  --uninstall         remove everything but the data and its owner"

here=$(cd "$(dirname "$0")" && pwd)
home=/opt/fatebox
data=/var/lib/fatebox
waiting=$home/games # wheels of other people's games, on their way from one venv to the next
config=/boot/firmware/config.txt
packages=(python3-venv python3-numpy python3-picamera2 python3-lgpio python3-spidev i2c-tools
    espeak-ng alsa-utils polkitd sudo)
groups=(video gpio i2c spi dialout audio)
sources=(pyproject.toml constraints.txt README.md LICENSE rules vision/fatebox_vision device)
declare -A files=(
    [fatebox.service]=/etc/systemd/system/fatebox.service
    [70-fatebox.rules]=/etc/udev/rules.d/70-fatebox.rules
    [poweroff.rules]=/etc/polkit-1/rules.d/50-fatebox.rules
    [journal.conf]=/etc/systemd/journald.conf.d/80-fatebox.conf
    [fatebox]=/usr/local/bin/fatebox
)
wifi_packages=(network-manager wpasupplicant dnsmasq-base iw avahi-daemon)
declare -A wifi_files=(
    [wifi.rules]=/etc/polkit-1/rules.d/50-fatebox-wifi.rules
    [wifi-unit.conf]=/etc/systemd/system/fatebox.service.d/wifi.conf
    [wifi-names.conf]=/etc/NetworkManager/dnsmasq-shared.d/fatebox.conf
)
declined=$home/without-wifi
awake=/etc/NetworkManager/conf.d/80-fatebox.conf
modules=/etc/modules-load.d/fatebox.conf
root='' network='' wifi='' country='' add_game='' remove_game='' piper='' action=install_all

fail() {
    echo "install.sh: $*" >&2
    exit 1
}

# Runs a command on the system that is being installed.
inside() {
    if [[ $root ]]; then chroot "$root" "$@"; else "$@"; fi
}

is_running() { [[ -z $root && -d /run/systemd/system ]]; }

check_system() {
    grep -Eqs '^VERSION_CODENAME="?(bookworm|trixie)' "$root/etc/os-release" ||
        fail "This needs Raspberry Pi OS Bookworm or Trixie. Write one to the card with Imager."
    [[ -f $root$config ]] || fail "There is no $root$config. Is this Raspberry Pi OS?"
    [[ $(inside dpkg --print-architecture) != arm[eh]* ]] ||
        fail "This system is 32-bit. Write the 64-bit Raspberry Pi OS to the card."
}

ask() {
    read -rp "$1 [y/N] "
    if [[ $REPLY == [Yy]* ]]; then echo yes; else echo no; fi
}

# An answer holds for later runs. The radio stays blocked until it has a country.
ask_about_network() {
    local country_set=''
    if [[ -z $network && -t 0 && ! -e $root$data/settings.toml ]]; then
        network=$(ask "May phones on your home network pair with the box's page?")
    fi
    if [[ -z $wifi && -e $root${wifi_files[wifi-unit.conf]} ]]; then wifi=kept; fi
    if [[ -z $wifi && -t 0 && $network != no && ! -e $root$declined ]]; then
        wifi=$(ask "Away from home, may the box make its own Wi-Fi for phones, and join others?")
    fi
    [[ $wifi == yes ]] || return 0
    [[ $network != no ]] || fail "The box's Wi-Fi is for phones, so --wifi yes needs --network yes."
    network=yes
    if grep -qs 'ieee80211_regdom=' "$root${config%/*}/cmdline.txt"; then country_set=yes; fi
    if [[ -z $country$country_set && -t 0 ]]; then
        read -rp "In which country? Give its two letters, such as GB or US: " country
    fi
    [[ $country$country_set ]] || fail "The Wi-Fi needs a country. Add, say, --country GB."
}

check_country() {
    country=${country^^}
    [[ $country ]] || return 0
    if [[ $country != [A-Z][A-Z] ]] || ! grep -qs "^$country" "$root/usr/share/zoneinfo/iso3166.tab"; then
        fail "$country is no country's code. Give its two letters, such as GB or US."
    fi
}

# raspi-config also sets and unblocks the radio that is running, which under --root is not the card's.
set_country() {
    if [[ $root ]]; then
        sed -i -e 's/ *cfg80211.ieee80211_regdom=[^ ]*//' -e "1s/\$/ cfg80211.ieee80211_regdom=$country/" \
            "$root${config%/*}/cmdline.txt"
    else
        raspi-config nonint do_wifi_country "$country"
    fi
}

set_up_wifi() {
    local name
    if [[ $country ]]; then
        set_country || warnings+=("The Wi-Fi's country is not set. Use sudo raspi-config.") status=1
    fi
    for name in "${!wifi_files[@]}"; do
        case $wifi in
            yes | kept) install -D -m 644 "$here/$name" "$root${wifi_files[$name]}" ;;
            no) rm -f "$root${wifi_files[$name]}" ;;
        esac
    done
    if [[ $wifi == no ]]; then touch "$root$declined" && take_own_wifi_down; fi
}

# It is only in NetworkManager's memory, and the box leaves it up over a restart.
take_own_wifi_down() {
    if is_running; then nmcli connection delete id "Fatebox's own" &>/dev/null || true; fi
}

add_user() {
    local group
    for group in "${groups[@]}"; do inside groupadd --force --system "$group"; done
    grep -q '^fatebox:' "$root/etc/passwd" ||
        inside useradd --system --user-group --home-dir "$data" --shell /usr/sbin/nologin fatebox
    inside usermod --append --groups "$(IFS=,; echo "${groups[*]}")" fatebox
    inside install -d -o fatebox -g fatebox -m 750 "$data"
}

# Installs into a venv, at the versions that the project is tested with.
pip_install() {
    inside "$1/bin/python" -m pip install --no-cache-dir --prefer-binary -c "$1/pins.txt" "${@:2}"
}

# Each version has its own venv, and `current` moves only once the new one works.
install_program() {
    local python numpy stamp venv extra=''
    python=$(inside python3 --version)
    numpy=$(inside python3 -c 'import numpy; print(numpy.__version__)')
    if [[ -z $piper && -e $root$home/current/with-piper ]]; then piper=yes; fi
    if [[ $piper == yes ]]; then extra='[piper]'; fi
    stamp=$(cd "$here/.." && {
        echo "$python $numpy $extra"
        find "${sources[@]}" -type f -not -name '*.pyc' -print0 | sort -z | xargs -0 sha256sum
    } | sha256sum | cut -c 1-12)
    [[ $(readlink "$root$home/current") != "venv-$stamp" ]] || return 0

    venv=$home/venv-$stamp
    rm -rf "$root${venv:?}"
    inside python3 -m venv --system-site-packages "$venv"
    mkdir "$root$venv/source"
    tar -C "$here/.." --exclude '*.pyc' -c "${sources[@]}" | tar -C "$root$venv/source" -x --no-same-owner
    bash "$here/pins.sh" "$numpy" >"$root$venv/pins.txt"
    pip_install "$venv" "$venv/source$extra" ||
        fail "pip failed; see above. Nothing that was installed before has changed."
    inside "$venv/bin/python" -c 'import picamera2, cv2, fatebox' ||
        fail "The new version does not start; see above. The old one, if any, is still in place."
    rm -rf "$root$venv/source"
    if [[ $extra ]]; then touch "$root$venv/with-piper"; fi
    # A game that wants another Fatebox is then refused, and pip never looks for one.
    sed -n 's/^version = "\(.*\)"/fatebox==\1/p' "$here/../pyproject.toml" >>"$root$venv/pins.txt"
    inside python3 - "$home/current" "$waiting" <"$here/pack_games.py" ||
        fail "The installed games could not be packed; see above. The old version is still in place."
    ln -sfn "venv-$stamp" "$root$home/next"
    mv -T "$root$home/next" "$root$home/current"
}

change_games() {
    local venv wheel
    venv=$home/$(readlink "$root$home/current")
    if [[ $remove_game ]]; then
        inside "$venv/bin/python" -m pip uninstall --yes "$remove_game"
        [[ ! -d $root$waiting ]] ||
            find "$root$waiting" -iname "${remove_game//[-.]/_}-*.whl" -delete
    fi
    for wheel in "$root$waiting"/*.whl; do
        [[ -e $wheel ]] || continue
        if pip_install "$venv" "${wheel#"$root"}"; then
            rm "$wheel"
        else
            warnings+=("$wheel does not install; see above. It is tried again at the next run.")
        fi
    done
    if [[ $add_game ]]; then add_one_game "$venv"; fi
}

# From a copy, which pip can reach under --root, and may litter as it builds.
add_one_game() {
    local game=$add_game copy=$home/adding
    rm -rf "$root${copy:?}"
    if [[ -e $game ]]; then
        mkdir "$root$copy"
        game=$copy/$(basename "$(realpath "$game")")
        cp -RH "$add_game" "$root$game"
    fi
    pip_install "$1" "$game" || warnings+=("$add_game does not install; see above.") status=1
    rm -rf "$root${copy:?}"
}

remove_old_programs() {
    find "$root$home" -mindepth 1 -maxdepth 1 -name 'venv-*' \
        -not -name "$(readlink "$root$home/current")" -exec rm -rf {} +
}

# Replaces our block of config.txt with the lines given. A torn config.txt would not boot.
set_boot_lines() {
    local new=$root$config.fatebox
    sed -e '/^# Fatebox begins/,/^# Fatebox ends/d' -e "\$a\\" "$root$config" >"$new"
    (($# == 0)) || printf '%s\n' '# Fatebox begins' "$@" '# Fatebox ends' >>"$new"
    if cmp -s "$new" "$root$config"; then
        rm "$new"
    else
        sync "$new"
        mv "$new" "$root$config"
        reboot=yes
    fi
}

install_files() {
    local name
    for name in "${!files[@]}"; do install -D -m 644 "$here/$name" "$root${files[$name]}"; done
    chmod 755 "$root${files[fatebox]}"
    echo i2c-dev | install -D -m 644 /dev/stdin "$root$modules"
    set_boot_lines '[all]' dtparam=i2c_arm=on dtparam=i2c_arm_baudrate=400000
}

# Only a box that phones may reach has its radio kept awake.
keep_wifi_awake() {
    if [[ $network == yes ]] ||
        { [[ -z $network ]] && grep -Eiqs '^ *network *= *true' "$root$data/settings.toml"; }; then
        install -D -m 644 "$here/wifi-awake.conf" "$root$awake"
    elif [[ $network == no ]]; then
        rm -f "$root$awake"
    fi
}

install_all() {
    check_system
    ask_about_network
    check_country
    if [[ $wifi == yes || $wifi == kept ]]; then packages+=("${wifi_packages[@]}"); fi
    inside apt-get update
    inside env DEBIAN_FRONTEND=noninteractive apt-get install -y --no-install-recommends "${packages[@]}"
    add_user
    install_program
    change_games
    install_files
    keep_wifi_awake
    set_up_wifi
    if [[ $network ]]; then
        inside runuser -u fatebox -- "$home/current/bin/fatebox" settings set page.network \
            "$([[ $network == yes ]] && echo true || echo false)" --data "$data"
    fi
    inside systemctl enable fatebox.service
    if is_running; then
        { udevadm control --reload && udevadm trigger --subsystem-match=tty; } || reboot=yes
        systemctl daemon-reload
        { systemctl restart systemd-journald && journalctl --flush; } || reboot=yes
        systemctl restart fatebox.service || fail "It does not start. See: journalctl -u fatebox"
    fi
    remove_old_programs
    echo "Fatebox is installed.${reboot:+ Reboot, to switch I2C on.} If a part fails, run: fatebox doctor"
    ((${#warnings[@]} == 0)) || printf 'install.sh: %s\n' "${warnings[@]}" >&2
}

uninstall_all() {
    local path
    if [[ -e $root${files[fatebox.service]} ]]; then
        if is_running; then systemctl stop fatebox.service; fi
        inside systemctl disable fatebox.service
        take_own_wifi_down
    fi
    for path in "${files[@]}" "${wifi_files[@]}" "$awake" "$modules" "$home"; do rm -rf "$root${path:?}"; done
    if [[ -f $root$config ]]; then set_boot_lines; fi
    if is_running; then systemctl daemon-reload; fi
    echo "Fatebox is removed. Its campaigns and settings are still in $data."
}

while (($#)); do
    case $1 in
        --network | --wifi)
            [[ ${2-} == yes || ${2-} == no ]] || fail "$1 takes yes or no."
            declare "${1#--}=$2" && shift
            ;;
        --country)
            [[ ${2-} == [^-]* ]] || fail "--country takes two letters, such as GB."
            country=$2 && shift
            ;;
        --root)
            [[ -d ${2-}/etc && ${2-} ]] || fail "--root takes the folder of a mounted system."
            root=$(cd "$2" && pwd) && shift
            ;;
        --add-game)
            [[ ${2-} == [^-]* ]] || fail "--add-game takes a game's folder, wheel or name."
            add_game=$2 && shift
            ;;
        --remove-game)
            [[ ${2-} == [^-]* && $2 != fatebox ]] || fail "--remove-game takes a game's package."
            remove_game=$2 && shift
            ;;
        --piper) piper=yes ;;
        --no-piper) piper=no ;;
        --uninstall) action=uninstall_all ;;
        -h | --help) echo "$usage" && exit ;;
        *) fail "$1 is not an option."$'\n'"$usage" ;;
    esac
    shift
done
[[ -w $root/etc ]] || fail "Run this with sudo."
reboot='' warnings=() status=0
"$action"
((status == 0))
