#!/usr/bin/env bash
# Installs, upgrades or removes Fatebox on Raspberry Pi OS. It is safe to run again, and it never
# removes the data in /var/lib/fatebox.
set -euo pipefail
umask 022

usage="Usage: sudo $0 [--network yes|no] [--root DIR] [--uninstall]
  --network    whether phones on the home network may pair with the page; asked if not given
  --root       work on the system mounted at DIR, such as an SD card, and not on this one
  --uninstall  remove everything but the data and its owner"

here=$(cd "$(dirname "$0")" && pwd)
home=/opt/fatebox
data=/var/lib/fatebox
config=/boot/firmware/config.txt
packages=(python3-venv python3-numpy python3-picamera2 python3-gpiozero python3-lgpio
    python3-spidev i2c-tools polkitd sudo)
groups=(video gpio i2c spi dialout)
sources=(pyproject.toml README.md LICENSE rules vision/fatebox_vision device)
declare -A files=(
    [fatebox.service]=/etc/systemd/system/fatebox.service
    [70-fatebox.rules]=/etc/udev/rules.d/70-fatebox.rules
    [poweroff.rules]=/etc/polkit-1/rules.d/50-fatebox.rules
    [fatebox]=/usr/local/bin/fatebox
)
modules=/etc/modules-load.d/fatebox.conf
root='' network='' action=install_all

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

ask_about_network() {
    if [[ -z $network && -t 0 && ! -e $root$data/settings.toml ]]; then
        read -rp "May phones on your home network pair with the box's page? [y/N] " network
        if [[ $network == [Yy]* ]]; then network=yes; else network=no; fi
    fi
}

add_user() {
    local group
    for group in "${groups[@]}"; do inside groupadd --force --system "$group"; done
    grep -q '^fatebox:' "$root/etc/passwd" ||
        inside useradd --system --user-group --home-dir "$data" --shell /usr/sbin/nologin fatebox
    inside usermod --append --groups "$(IFS=,; echo "${groups[*]}")" fatebox
    inside install -d -o fatebox -g fatebox -m 750 "$data"
}

# Each version has its own venv, and `current` moves only once the new one works.
install_program() {
    local python numpy stamp venv
    python=$(inside python3 --version)
    numpy=$(inside python3 -c 'import numpy; print(numpy.__version__)')
    stamp=$(cd "$here/.." && {
        echo "$python $numpy"
        find "${sources[@]}" -type f -not -name '*.pyc' -print0 | sort -z | xargs -0 sha256sum
    } | sha256sum | cut -c 1-12)
    [[ $(readlink "$root$home/current") != "venv-$stamp" ]] || return 0

    venv=$home/venv-$stamp
    rm -rf "$root${venv:?}"
    inside python3 -m venv --system-site-packages "$venv"
    mkdir "$root$venv/source"
    tar -C "$here/.." --exclude '*.pyc' -c "${sources[@]}" | tar -C "$root$venv/source" -x --no-same-owner
    # A NumPy from pip would break the compiled parts of apt's picamera2.
    local pins=("numpy==$numpy")
    [[ $numpy != 1.* ]] || pins+=('opencv-python-headless<4.12')
    inside "$venv/bin/python" -m pip install --no-cache-dir --prefer-binary "$venv/source" "${pins[@]}" ||
        fail "pip failed; see above. Nothing that was installed before has changed."
    inside "$venv/bin/python" -c 'import picamera2, cv2, fatebox' ||
        fail "The new version does not start; see above. The old one, if any, is still in place."
    rm -rf "$root$venv/source"
    ln -sfn "venv-$stamp" "$root$home/next"
    mv -T "$root$home/next" "$root$home/current"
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

install_all() {
    check_system
    ask_about_network
    inside apt-get update
    inside env DEBIAN_FRONTEND=noninteractive apt-get install -y --no-install-recommends "${packages[@]}"
    add_user
    install_program
    install_files
    if [[ $network ]]; then
        inside runuser -u fatebox -- "$home/current/bin/fatebox" settings set page.network \
            "$([[ $network == yes ]] && echo true || echo false)" --data "$data"
    fi
    inside systemctl enable fatebox.service
    if is_running; then
        udevadm control --reload
        udevadm trigger --subsystem-match=tty
        systemctl daemon-reload
        systemctl restart fatebox.service || fail "It does not start. See: journalctl -u fatebox"
    fi
    remove_old_programs
    echo "Fatebox is installed.${reboot:+ Reboot, to switch I2C on.} Then run: fatebox doctor"
}

uninstall_all() {
    local path
    if [[ -e $root${files[fatebox.service]} ]]; then
        if is_running; then systemctl stop fatebox.service; fi
        inside systemctl disable fatebox.service
    fi
    for path in "${files[@]}" "$modules" "$home"; do rm -rf "$root${path:?}"; done
    if [[ -f $root$config ]]; then set_boot_lines; fi
    if is_running; then systemctl daemon-reload; fi
    echo "Fatebox is removed. Its campaigns and settings are still in $data."
}

while (($#)); do
    case $1 in
        --network)
            [[ ${2-} == yes || ${2-} == no ]] || fail "--network takes yes or no."
            network=$2 && shift
            ;;
        --root)
            [[ -d ${2-}/etc && ${2-} ]] || fail "--root takes the folder of a mounted system."
            root=$(cd "$2" && pwd) && shift
            ;;
        --uninstall) action=uninstall_all ;;
        -h | --help) echo "$usage" && exit ;;
        *) fail "$1 is not an option."$'\n'"$usage" ;;
    esac
    shift
done
[[ -w $root/etc ]] || fail "Run this with sudo."
reboot=''
"$action"
