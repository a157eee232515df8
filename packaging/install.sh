#!/bin/sh
# Installs plotc from a release: sh install.sh FROM [PREFIX]
# FROM is the address or the folder that holds SHA256SUMS and the archive. PREFIX is ~/.local unless you name another.
# Linux on x64 gets the static program. A Mac, and any other system, gets the npm package, which needs Node 20.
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

# Fetches the one archive whose name has this ending, checks it and unpacks it.
unpack() {
    fetch SHA256SUMS
    listed=$(tr -d '\r' <"$scratch/SHA256SUMS" | grep -E "^[0-9a-f]{64}  plotc-[0-9A-Za-z.+-]+$1\$" || true)
    if [ -z "$listed" ] || [ "$(printf '%s\n' "$listed" | wc -l)" -ne 1 ]; then
        fail "$from/SHA256SUMS does not list one archive for this system, so nothing was installed"
    fi
    archive=${listed#*  }
    fetch "$archive"
    # A Mac has only shasum.
    found=$(if command -v sha256sum >/dev/null; then sha256sum; else shasum -a 256; fi <"$scratch/$archive")
    [ "${found%% *}" = "${listed%% *}" ] ||
        fail "$from/$archive does not match its checksum, so nothing was installed; download it again"
    (cd "$scratch" && tar -xzf "$archive")
}

# Each of these two leaves the command as a draft.
stage_program() {
    unpacked=$scratch/${archive%.tar.gz}
    mkdir -p -- "$prefix/bin" "$prefix/share" && cp -R -- "$unpacked/share/." "$prefix/share" &&
        cp -- "$unpacked/bin/plotc" "$draft"
}

stage_package() {
    mkdir -p -- "$prefix/bin" "$prefix/lib/${archive%.tgz}" && cp -R -- "$scratch/package/." "$prefix/lib/${archive%.tgz}" &&
        command=$(cd -- "$prefix/lib/${archive%.tgz}" && printf '%s/plotc.cjs\n' "$PWD" | sed "s/'/'\\\\''/g") &&
        printf '#!/bin/sh\nexec node %s "$@"\n' "'$command'" >"$draft" && chmod +x "$draft"
}

# All the work is in a function that the last line calls, so a download of this script that is cut short does nothing.
main() {
    if [ $# -lt 1 ] || [ $# -gt 2 ] || [ "${1#-}" != "$1" ]; then
        fail "usage: sh install.sh ADDRESS-OR-FOLDER [PREFIX]"
    fi
    from=${1%/}
    prefix=${2:-$HOME/.local}
    scratch=$(mktemp -d)
    draft=$prefix/bin/.plotc-$$.tmp
    trap 'rm -rf -- "$scratch" "$draft"' EXIT
    trap 'exit 2' HUP INT TERM

    if [ "$(uname -sm)" = "Linux x86_64" ]; then
        unpack '-linux-x64\.tar\.gz'
        stage=stage_program
    else
        node -e 'process.exit(parseInt(process.versions.node) >= 20 ? 0 : 1)' 2>/dev/null </dev/null ||
            fail "on $(uname -sm) plotc needs Node.js 20 or later; install that from nodejs.org, and run this again"
        unpack '\.tgz'
        stage=stage_package
    fi
    # The command is renamed into place, which works while an older one runs and never leaves half of one.
    { "$stage" && mv -f -- "$draft" "$prefix/bin/plotc"; } ||
        fail "cannot write to $prefix; name another folder after the release's"

    printf 'Installed %s in %s/bin\n' "$("$prefix/bin/plotc" --version </dev/null)" "$prefix"
    case :$PATH: in
    *":$prefix/bin:"*) ;;
    *) printf 'That folder is not on your PATH. To run plotc by its name alone, add this line to ~/.zshrc or ~/.bashrc:\n  export PATH="%s/bin:%s"\n' "$prefix" "\$PATH" ;;
    esac
}

main "$@"
