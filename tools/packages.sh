# The Debian 12 packages that Zero Page needs, for ./run and .ci/run to source.

build_packages='
    gcc libc6-dev meson ninja-build pkg-config gettext libxml2-utils
    libglib2.0-dev libjson-glib-dev libcmark-dev libsqlite3-dev libinih-dev libpng-dev
    libarchive-dev libcsv-dev libgettextpo-dev
    libgtk-4-dev libadwaita-1-dev libgtksourceview-5-dev libsdl2-dev
    adwaita-icon-theme librsvg2-common fonts-cantarell fonts-dejavu-core'

test_packages='
    make chromium chromium-sandbox cc65 libretro-nestopia
    xvfb xdotool dbus-daemon at-spi2-core libatspi2.0-dev libx11-dev'

lint_packages='clang-format clang-tidy'

packaging_packages='build-essential debhelper apt-utils git'

install_packages() {
    if ! command -v dpkg-query >/dev/null; then
        echo "This is not Debian: install the equivalents of tools/packages.sh yourself." >&2
        return
    fi
    missing=
    for package; do
        dpkg-query -W -f '${Status}' "$package" 2>/dev/null | grep -q 'ok installed' ||
            missing="$missing $package"
    done
    [ -n "$missing" ] || return 0
    echo "Installing:$missing" >&2
    [ "$(id -u)" = 0 ] && sudo= || sudo=sudo
    $sudo apt-get update -qq >&2 || echo "The package lists could not be refreshed." >&2
    $sudo env DEBIAN_FRONTEND=noninteractive \
        apt-get install -y -qq --no-install-recommends $missing >&2
}
