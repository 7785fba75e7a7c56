#!/usr/bin/env bash
# Usage: package_test.sh BUILD   The .deb when it is merely unpacked, and an installation that was moved afterwards.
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
