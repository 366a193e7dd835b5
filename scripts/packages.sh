# shellcheck shell=bash
# The Debian and Ubuntu packages that evofilter needs, and a function that installs them.

# shellcheck disable=SC2034 # The scripts that source this file read the lists.
build_packages=(
    ccache cmake g++ ninja-build
    libcfitsio-dev libcli11-dev libeigen3-dev libexiv2-dev libfmt-dev libgdal-dev libhwy-dev
    libjpeg-dev libopencv-dev libopenexr-dev libpng-dev librapidcheck-dev libtbb-dev
    nlohmann-json3-dev
    fonts-dejavu-core libgl-dev libqcustomplot-dev qt6-base-dev qt6-qpa-plugins qt6-svg-dev
    qt6-wayland
)
# The tools in which CI runs the exports.
# shellcheck disable=SC2034
export_packages=(ffmpeg glslang-tools imagemagick libegl1 libgl1-mesa-dri python3-opencv python3-scipy)
# shellcheck disable=SC2034
lint_packages=(clang-format-19 clang-tidy-19 flake8 git jq shellcheck)

# Installs those of the named packages that are missing, and says which.
install_packages() {
    if ! command -v apt-get >/dev/null; then
        echo "This system has no apt. It needs its own packages for: $*" >&2
        return
    fi
    local package missing=() sudo=()
    for package; do
        dpkg-query --show --showformat='${db:Status-Status}\n' "$package" 2>/dev/null |
            grep --line-regexp installed >/dev/null || missing+=("$package")
    done
    ((${#missing[@]} > 0)) || return 0

    echo "Installing missing packages: ${missing[*]}" >&2
    if ((EUID != 0)); then
        if ! command -v sudo >/dev/null; then
            echo "That takes root, and there is no sudo. Have them installed, then run this again." >&2
            return 1
        fi
        sudo=(sudo)
    fi
    # One unreachable source fails the update, though the others may hold all that is needed.
    "${sudo[@]}" apt-get update --quiet || true
    "${sudo[@]}" env DEBIAN_FRONTEND=noninteractive \
        apt-get install --quiet --yes --no-install-recommends "${missing[@]}"
}
