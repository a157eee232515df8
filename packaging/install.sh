#!/bin/sh
# Installs plotc from a release: sh install.sh FROM [PREFIX]
# FROM is the address or the folder that holds SHA256SUMS and the archive. PREFIX is ~/.local unless you name another.
set -eu

fail() {
    printf 'error: %s\n' "$1" >&2
    exit 2
}

fetch() {
    case $from in
    http://* | https://*)
        command -v curl >/dev/null || fail "downloading needs curl; install it, or download the release and name its folder"
        curl --fail --silent --show-error --location --output "$scratch/$1" "$from/$1"
        ;;
    *) cp -- "$from/$1" "$scratch/$1" ;;
    esac || fail "cannot get $from/$1, so nothing was installed"
}

# All the work is in a function that the last line calls, so a download of this script that is cut short does nothing.
main() {
    if [ $# -lt 1 ] || [ $# -gt 2 ] || [ "${1#-}" != "$1" ]; then
        fail "usage: sh install.sh ADDRESS-OR-FOLDER [PREFIX]"
    fi
    from=${1%/}
    prefix=${2:-$HOME/.local}
    [ "$(uname -sm)" = "Linux x86_64" ] || fail "there is a ready-made plotc only for Linux on x64, and this is $(uname -sm)"
    scratch=$(mktemp -d)
    draft=$prefix/bin/.plotc-$$.tmp
    trap 'rm -rf -- "$scratch" "$draft"' EXIT
    trap 'exit 2' HUP INT TERM

    fetch SHA256SUMS
    tr -d '\r' <"$scratch/SHA256SUMS" | grep -E '^[0-9a-f]{64}  plotc-[0-9A-Za-z.+-]+-linux-x64\.tar\.gz$' >"$scratch/wanted" || true
    [ "$(wc -l <"$scratch/wanted")" -eq 1 ] || fail "$from/SHA256SUMS does not list one archive for Linux, so nothing was installed"
    archive=$(cut -c 67- "$scratch/wanted")
    fetch "$archive"
    (cd "$scratch" && sha256sum -c wanted >/dev/null 2>&1) ||
        fail "$from/$archive does not match its checksum, so nothing was installed; download it again"
    tar -C "$scratch" -xzf "$scratch/$archive"

    # The program is renamed into place, which works while an older one runs and never leaves half of one.
    unpacked=$scratch/${archive%.tar.gz}
    { mkdir -p -- "$prefix/bin" "$prefix/share" && cp -R -- "$unpacked/share/." "$prefix/share" &&
        cp -- "$unpacked/bin/plotc" "$draft" && mv -f -- "$draft" "$prefix/bin/plotc"; } ||
        fail "cannot write to $prefix; name another folder after the release's"

    printf 'Installed %s in %s/bin\n' "$("$prefix/bin/plotc" --version)" "$prefix"
    case :$PATH: in
    *":$prefix/bin:"*) ;;
    *) printf 'That folder is not on your PATH. Add it, to run plotc by its name alone.\n' ;;
    esac
}

main "$@"
