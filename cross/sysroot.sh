# shellcheck shell=sh
# A compiler and libraries for another platform. It takes no rights, and leaves the system's
# packages alone. The scripts in this folder source it.

# find_compiler DIR TRIPLET PACKAGE: sets `tools` to the start of the cross tools' names. That is
# CROSS_COMPILE if it is set. Debian 12's compilers lack C23, so otherwise they come from conda-forge.
find_compiler() {
    tools=${CROSS_COMPILE:-$1/compiler/bin/$2-}
    command -v "${tools}gcc" >/dev/null && return 0
    if [ -n "${CROSS_COMPILE-}" ] || ! command -v micromamba >/dev/null; then
        echo "$0: install micromamba, or set CROSS_COMPILE so that \${CROSS_COMPILE}gcc is GCC 15 or later" >&2
        exit 2
    fi
    echo "Installing $3 in $1/compiler" >&2
    micromamba create --quiet --yes --prefix "$1/compiler" --channel conda-forge "$3>=15" >&2
}

# An apt with lists of its own, which believes that it is on an empty AArch64 machine.
private_apt() {
    apt-get -qq -o Dir::State::Lists="$PWD/lists" -o Dir::State::Status=/dev/null \
        -o Dir::Cache="$PWD" -o Dir::Etc::SourceList="$PWD/sources.list" \
        -o Dir::Etc::SourceParts=- -o APT::Architecture=arm64 -o APT::Architectures=arm64 \
        -o APT::Sandbox::User="$(id -un)" "$@"
}

# Points the private apt at the mirror that this machine uses.
read_package_lists() {
    release=$(sed -n 's/^VERSION_CODENAME=//p' /etc/os-release)
    # shellcheck disable=SC2016 # apt's own variable
    mirror=$(apt-get indextargets --no-release-info --format '$(REPO_URI)' "Release: $release" \
        "Component: main" | head -n 1)
    [ -n "$mirror" ] || { echo "$0: apt has no source for Debian $release" >&2; exit 2; }
    for kind in deb deb-src; do
        echo "$kind [signed-by=/usr/share/keyrings/debian-archive-keyring.gpg] $mirror $release main"
    done >sources.list
    mkdir -p lists/partial
    private_apt update
}

# unpack_packages PACKAGE...: their AArch64 builds, without what they depend on.
unpack_packages() {
    private_apt download "$@"
    for package in ./*.deb; do
        dpkg-deb --extract "$package" "$sysroot"
        rm "$package"
    done
}

# build_package SOURCE_PACKAGE CMAKE_OPTION...
build_package() {
    name=$1
    shift
    private_apt source --download-only "$name"
    mkdir "$name"
    tar -xf "$name"_*.orig.tar.?z -C "$name" --strip-components=1
    {
        cmake -S "$name" -B "$name/build" -G Ninja -DCMAKE_BUILD_TYPE=Release \
            -DCMAKE_INSTALL_PREFIX=/usr -DCMAKE_INSTALL_LIBDIR=lib "$@" &&
            DESTDIR=$sysroot ninja -C "$name/build" install
    } >log 2>&1 || { cat log >&2; exit 1; }
}

# make_sysroot DIR FUNCTION: has FUNCTION fill DIR/sysroot, once, with the two calls above.
# DIR/sysroot.ini is a cross file that tells meson of it and of the compiler. DIR must be absolute.
make_sysroot() {
    sysroot=$1/sysroot
    [ ! -e "$1/sysroot.ini" ] || return 0
    echo "Making $sysroot" >&2
    rm -rf "$1/downloads"
    mkdir -p "$sysroot" "$1/downloads"
    (cd "$1/downloads" || exit; read_package_lists; "$2")
    rm -rf "$1/downloads"
    printf "[constants]\ntools = '%s'\nsysroot = '%s'\n" "$tools" "$sysroot" >"$1/sysroot.ini"
}
