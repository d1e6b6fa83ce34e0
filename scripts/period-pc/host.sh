# shellcheck shell=bash disable=SC2154
# An emulated Pentium III with 128 MB for scripts/check: its disk, and its keyboard, mouse and screen.

GUEST_PACKAGES=(linux-image-686 tiny-initramfs xserver-xorg-video-fbdev xserver-xorg-input-evdev xinit time mount
    "${LIBRARIES[@]}")

# Fills folder $1 with a 32-bit Debian.
install_debian() {
    mkdir -p "$1"
    # shellcheck disable=SC2016
    as_root mmdebstrap --quiet --variant=essential --architectures=i386 \
        --include="${GUEST_PACKAGES[*]}" \
        --chrooted-customize-hook='mktirfs -o /initrd -m no -M no --include-modules=ata_piix,sd_mod,crc32c_generic,ext4 $(ls /lib/modules)' \
        bookworm "$1/root"
    as_root mke2fs -q -t ext4 -d "$1/root" "$1/disk" 1G
    cp "$1"/root/boot/vmlinuz-* "$1/kernel"
    as_root install -m 644 "$1/root/initrd" "$1/initrd"
    as_root rm -r "$1/root"
}

# Boots it with package $1 on its disk. Its console goes to $work/console, and `machine` is its process.
boot_period_pc() {
    command -v qemu-system-i386 >/dev/null || need_packages qemu-system-x86
    need_packages mmdebstrap arch-test e2fsprogs socat
    local debian file
    debian=$cache/period-pc-$(cksum <<<"${GUEST_PACKAGES[*]}" | cut -d ' ' -f 1)
    once "$debian" install_debian
    cp "$debian/disk" "$work/disk"
    for file in "$1" "$root"/scripts/period-pc/{init,xorg.conf}; do
        debugfs -w -R "write $file ${file##*/}" "$work/disk" &>/dev/null
    done
    trap 'jobs -p | xargs -r kill 2>/dev/null || true' EXIT
    # Video mode 0x311 is 640x480 with 16 bits.
    qemu-system-i386 -cpu pentium3 -m 128 -nic none -display none -no-reboot \
        -drive "file=$work/disk,format=raw" -audiodev none,id=silence -device ES1370,audiodev=silence \
        -kernel "$debian/kernel" -initrd "$debian/initrd" \
        -append 'root=/dev/sda rootwait rw vga=0x311 console=ttyS0 quiet panic=-1 init=/init' \
        -serial "file:$work/console" -monitor "unix:$work/monitor,server,nowait" &
    machine=$!
}

# Gives one command to QEMU's monitor, and then waits for $2 seconds.
monitor() {
    socat - "unix-connect:$work/monitor" <<<"$1" >/dev/null
    sleep "${2:-0}"
}

# The rest of the console's line that starts with $1.
from_console() {
    tr -d '\r' <"$work/console" | grep -oP "^$1 \K.*"
}

has_installed() {
    kill -0 "$machine" || fail "the PC stopped: $(head -n 30 "$work/console")" 2>&1
    grep -q '^starting' "$work/console"
}
