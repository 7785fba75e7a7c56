#!/usr/bin/env bash
# Usage: package_test.sh BUILD   An installation that was moved, the .deb when it is merely unpacked, and the archive.
build=$1
source "$(dirname "${BASH_SOURCE[0]}")/checks.sh"

# check_tree PREFIX
check_tree() {
    local program=$1/bin/cyclesight manual=$1/share/doc/cyclesight page link
    "$program" record demo --duration 1 -o demo.cys --force
    "$program" export demo.cys -o report.html
    grep -q control/fir report.html || fail "the report lacks the demo's counters"
    contains "$("$program" dictionary "$1/libexec/cyclesight/cyclesight-demo")" "parameter table"
    equal "$(grep -rlF -e "$root" -e "$build" "$1")" ""

    for page in "$manual"/README.md "$manual"/docs/*.md; do
        while read -r link; do
            [[ -e ${page%/*}/$link ]] || fail "$page links to $link, which is not installed"
        done < <(grep -oP '\]\(\K[^):#]+(?=[#)])' "$page")
    done
    contains "$(cmake -E tar tf "$1"/share/cyclesight/cyclesight-arduino-*.zip)" Cyclesight/library.properties
    contains "$(cmake -E tar tf "$1"/share/cyclesight/cyclesight-esp-idf-*.zip)" cyclesight/idf_component.yml
    cc -c -I "$1/share/cyclesight/firmware_probe/include" "$1"/share/cyclesight/firmware_probe/src/*.c
}

cmake --install "$build" --prefix "$scratch/installed" >/dev/null
mv installed "moved away"
check_tree "$scratch/moved away"

"$root/scripts/package" "$build" packages
equal "$(find packages -name 'cyclesight-*.zip' | wc -l)" 2
dependencies=$(dpkg-deb --field packages/cyclesight_*.deb Depends)
for package in fonts-inter libqt6charts6 libqt6gui6 libqt6svg6; do
    contains "$dependencies" "$package"
done
dpkg-deb --extract packages/cyclesight_*.deb "un packed"
prefix="$scratch/un packed/usr"
check_tree "$prefix"

desktop-file-validate "$prefix/share/applications/cyclesight.desktop"
[[ -s $prefix/share/icons/hicolor/scalable/apps/cyclesight.svg ]] || fail "there is no icon"
export XDG_DATA_DIRS=$prefix/share:/usr/share
update-mime-database "$prefix/share/mime"
cp demo.cys nameless
for file in demo.cys nameless; do
    contains "$(gio info --attributes standard::content-type "$file")" application/x-cyclesight-session
done

mkdir "the archive"
tar --extract --file packages/cyclesight-*-linux-*.tar.gz --directory "the archive" --strip-components=1
prefix="$scratch/the archive"
ln -s "$prefix/bin/cyclesight" link
export XDG_CACHE_HOME=$scratch/cache
check_tree "$prefix"
for notice in libqt6charts6 fonts-inter common-licenses/GPL-3; do
    [[ -s $prefix/share/doc/cyclesight/notices/$notice ]] || fail "the archive lacks the notice $notice"
done

# This computer has Qt, so the loader's log must show that only glibc came from outside the archive.
traced=(env LD_DEBUG=files "LD_DEBUG_OUTPUT=$scratch/loaded" LD_LIBRARY_PATH="/usr/lib/$(cc -dumpmachine)")
contains "$(FC_DEBUG=16 "${traced[@]}" ./link export demo.cys -o chart.png)" "$prefix/share/cyclesight/fonts"
# shellcheck disable=SC2016
timeout 120 xvfb-run --auto-servernum bash -c '
    "$@" & until grep -qs "init: .*libqsvgicon" loaded.$!; do kill -0 $! || exit; sleep 0.1; done; kill $!' \
    bash "${traced[@]}" ./link demo.cys || fail "the window did not open"
loaded=$(grep -l libQt6Core loaded.* | xargs sed -n 's/.*calling init: //p' | sort -u)
contains "$loaded" /libqoffscreen.so
contains "$loaded" /libqxcb.so
# Qt also uses the system's libXcursor for the theme of the pointer, if there is one.
allowed=$(dpkg --listfiles libc6 | sed 's,.*/,,' && printf '%s\n' libXcursor.so.1 libXfixes.so.3 libXrender.so.1)
equal "$(grep -vF "$prefix/" <<<"$loaded" | sed 's,.*/,,' | grep -vxF "$allowed")" ""
