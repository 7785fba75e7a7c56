#!/usr/bin/env bash
# The checks of structure pass on a small correct tree, and name each breach that is planted in it.
source "$(dirname "${BASH_SOURCE[0]}")/checks.sh"

# write FILE LINE...
write() {
    mkdir -p "${1%/*}"
    printf '%s\n' "${@:2}" >"$1"
}

# catches CHECK MESSAGE FILE LINE...
catches() {
    local output
    write "${@:3}"
    if output=$("$root/scripts/$1" . 2>&1); then
        fail "$1 passes $3 with: ${*:4}"
    fi
    contains "$output" "$2"
    rm "$3"
}

mkdir -p docs tests/support
cp "$root/docs/architecture.md" docs
write core/store/row.h '#include "model/ids.h"' 'namespace cyclesight {' 'struct Row {' '};' '} // namespace cyclesight'
write core/text/table.cpp '#include <QString>' 'namespace cyclesight {' 'struct Row;' \
    'namespace {' 'struct Row {' '};' '} // namespace' 'namespace inner {' 'class Row {' '};' '} // namespace inner'
write core/store/write/recording.h '#include "store/read/session.h"'
write app/charts/plot.h '#include <QChart>'
write app/gui/widgets/panel.h '#include "gui/state/view.h"' '#include <QWidget>'
"$root/scripts/check-includes" .
"$root/scripts/check-type-names" .

catches check-includes "core/symbols/a.h:1: symbols must not include store" core/symbols/a.h '#include "store/row.h"'
catches check-includes "analysis must not include charts" core/analysis/size/a.cpp '#include "charts/plot.h"'
catches check-includes "analysis must not include text" core/analysis/a.cpp '#include "text/figure_text.h"'
catches check-includes "store/write" core/store/read/a.h '#include "store/write/recording.h"'
catches check-includes "include by folder" core/model/a.h '#include "../store/row.h"'
catches check-includes "gui/widgets" app/gui/state/view.h '#include "gui/widgets/panel.h"'
catches check-includes "store must not use Qt" core/store/file/a.h '#include <QString>'
catches check-includes "core must not use Qt Gui" core/text/a.h '#include <QColor>'
catches check-includes "core must not use Qt Gui" core/sources/a.h '#include <QtWidgets/QWidget>'
catches check-includes "only app/charts" app/report/a.h '#include <QChart>'
catches check-type-names "cyclesight::Row is also defined at app/report/a.cpp:4" app/report/a.cpp \
    'namespace cyclesight {' 'namespace {' '} // namespace' 'class Row : public Base {' '};'
