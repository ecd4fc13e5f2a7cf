"""The systems that stand in for Raspberry Pi OS."""

import shutil
from pathlib import Path

from tests.first_boot.fetch import bootstrap, cached, call, download, pip, unzip_all

# On a Lite image from the start; it has no git.
LITE = [
    "systemd", "systemd-sysv", "dbus", "libpam-systemd", "udev", "passwd", "sudo", "procps",
    "python3", "python3-numpy", "python3-libcamera/trixie-backports",
    "libcamera-ipa/trixie-backports", "linux-image-amd64", "initramfs-tools", "wireless-regdb",
    "iproute2", "tzdata", "busybox",
]  # fmt: skip
# What the installers of this version and of the last release ask apt for, and what picamera2 needs.
TO_INSTALL = [
    "python3-venv", "python3-gpiozero", "python3-spidev", "i2c-tools", "polkitd", "espeak-ng",
    "alsa-utils", "python3-pil", "python3-piexif", "python3-prctl", "network-manager",
    "wpasupplicant", "dnsmasq-base", "iw", "avahi-daemon",
]  # fmt: skip
# Just enough to reach qemu's disk.
INITRD = (
    'cd "$1" && mkdir -p etc/initramfs-tools/conf.d usr/share/initramfs-tools/modules.d'
    " && echo MODULES=list >etc/initramfs-tools/conf.d/qemu"
    " && printf '%s\\n' virtio_pci virtio_blk ext4 >usr/share/initramfs-tools/modules.d/qemu"
)
PICAMERA2 = ("picamera2==0.3.38", "simplejpeg", "videodev2")
LGPIO = "lgpio==0.2.2.0"
PI_4 = "".join(
    f"processor\t: {core}\nFeatures\t: fp asimd evtstrm crc32 cpuid\nCPU implementer\t: 0x41\n"
    "CPU architecture: 8\nCPU variant\t: 0x0\nCPU part\t: 0xd08\nCPU revision\t: 3\n\n"
    for core in range(4)
)
PACKAGES = "usr/lib/python3/dist-packages"


def trixie():
    """An x86 system, with the packages that the installer will want waiting in /srv/debs."""

    def make(root):
        fetch = f"apt-get install -y --download-only --no-install-recommends {' '.join(TO_INSTALL)}"
        keep = 'mkdir -p "$1/srv/debs" && mv "$1"/var/cache/apt/archives/*.deb "$1/srv/debs"'
        options = ["--variant=apt", f"--include={','.join(LITE)}", f"--essential-hook={INITRD}"]
        apt = 'export APT_CONFIG="$MMDEBSTRAP_APT_CONFIG" && apt-get clean'
        hook = f"--customize-hook={apt} && {fetch} && {keep}"
        bootstrap("trixie", root, *options, hook, backports=True)

    return cached("trixie", (LITE, TO_INSTALL, INITRD), make)


def raspberry_packages():
    """The real picamera2 and lgpio, packed under the names that Raspberry Pi's archive uses."""

    def make(folder):
        camera, pins = folder / "python3-picamera2", folder / "python3-lgpio"
        download(camera, "3.13", 41, "x86_64", "--no-deps", *PICAMERA2)
        pip("wheel", "--no-deps", "--wheel-dir", camera, "pidng")
        unzip_all(camera, camera / PACKAGES)
        (camera / PACKAGES / "kms.py").write_text(
            "PixelFormats = __import__('unittest.mock').mock.Mock()\n"
        )
        _pack(
            camera, "python3-libcamera, libcamera-ipa, python3-pil, python3-piexif, python3-prctl"
        )
        # There is no wheel for 3.13. The one for 3.12 calls nothing that has changed.
        download(pins, "3.12", 41, "x86_64", "--no-deps", LGPIO)
        unzip_all(pins, pins / PACKAGES)
        next((pins / PACKAGES).glob("_lgpio.*.so")).rename(pins / PACKAGES / "_lgpio.so")
        _pack(pins, "python3")

    return cached("raspberry", (PICAMERA2, LGPIO), make)


def _pack(tree: Path, depends):
    for wheel in tree.glob("*.whl"):
        wheel.unlink()
    (tree / "DEBIAN").mkdir()
    (tree / "DEBIAN/control").write_text(
        f"Package: {tree.name}\nVersion: 1\nArchitecture: all\nDepends: {depends}\n"
        "Maintainer: Fatebox\nDescription: from its Python wheel\n"
    )
    call("dpkg-deb", "-Znone", "--build", tree, tree.parent)
    shutil.rmtree(tree)


def bookworm_arm64():
    """Unpacked only: qemu runs its Python directly."""
    include = "--include=python3,python3-numpy,libstdc++6,libc-bin"
    options = ("--variant=extract", "--arch=arm64", include)

    def make(root):
        bootstrap("bookworm", root, *options)
        shutil.rmtree(root / "dev")  # qemu would look there first, and find no terminals
        (root / "proc").mkdir(exist_ok=True)
        (root / "proc/cpuinfo").write_text(PI_4)  # onnxruntime crashes on an x86 machine's

    return cached("bookworm-arm64", (options, PI_4), make)
