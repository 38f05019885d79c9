# shellcheck shell=sh
# Installing Debian packages. `run` and `.ci/run` source this.

# shellcheck disable=SC2034 # for those scripts
{
    build_packages="gcc g++ meson ninja-build pkg-config libsimde-dev libglib2.0-dev libjansson-dev
        libpng-dev libxml2-dev zlib1g-dev libzstd-dev libbenchmark-dev libcmocka-dev"
    peer_packages="libtcod-dev libopencv-imgproc-dev libyuv-dev libcgal-dev"
}

# Prints those of its arguments that are not installed.
missing_packages() {
    for package; do
        [ "$(dpkg-query -W -f '${db:Status-Status}' "$package" 2>/dev/null)" = installed ] ||
            printf ' %s' "$package"
    done
}

as_root() {
    if [ "$(id -u)" = 0 ]; then
        "$@"
    elif [ -t 0 ]; then
        sudo "$@"
    else
        sudo -n "$@"
    fi
}

# Installs whichever of its arguments are missing. If it cannot, it names them and fails.
install_packages() {
    missing=$(missing_packages "$@")
    [ -n "$missing" ] || return 0
    if command -v apt-get >/dev/null && as_root true 2>/dev/null; then
        echo "Installing$missing" >&2
        # One stale source fails the update, yet the packages may still install.
        as_root apt-get update -qq >&2 || true
        # shellcheck disable=SC2086 # a list of words
        as_root env DEBIAN_FRONTEND=noninteractive \
            apt-get install -y -qq --no-install-recommends $missing >/dev/null && return 0
    fi
    echo "Cannot install these Debian packages (that needs apt and root):$missing" >&2
    return 1
}
