#!/usr/bin/env bash
# Usage: reference_test.sh BUILD   The manual, its page for man and the completions, against each command's --help.
build=$1
source "$(dirname "${BASH_SOURCE[0]}")/checks.sh"
cmake --install "$build" --prefix "$scratch/usr" >/dev/null
PATH=$scratch/usr/bin:$PATH
touch run.cys

# completions WORD...   What bash offers for the last word after "cyclesight", on one line.
completions() {
    bash -c 'source /usr/share/bash-completion/bash_completion
             source usr/share/bash-completion/completions/cyclesight
             COMP_WORDS=(cyclesight "$@") COMP_CWORD=$# COMP_LINE="cyclesight $*"
             COMP_POINT=${#COMP_LINE}
             _cyclesight 2>/dev/null
             printf "%s\n" "${COMPREPLY[@]}" | sort -u | paste -sd " "' bash "$@"
}

# zsh_specifications COMMAND   What the completion hands to zsh's _arguments.
zsh_specifications() {
    zsh -fc 'fpath=(usr/share/zsh/vendor-completions); autoload _cyclesight; _arguments() { print -l -- $@ }
             words=(cyclesight $1 -) CURRENT=3; _cyclesight' zsh "$1"
}

page=$(LC_ALL=C.UTF-8 MANWIDTH=80 man --warnings --local-file usr/share/man/man1/cyclesight.1.gz 2>warnings)
equal "$(<warnings)" ""
manual=$(<"$root/docs/commands.md")

commands=$(cyclesight --help | sed -nE '/^Commands:/,/^$/s/^  ([a-z]+) .*/\1/p')
contains "$commands" record
for command in $commands; do
    contains "$page" "cyclesight $command"
    contains "$manual" "cyclesight $command"
    contains "$(completions "")" "$command"
    options=$(cyclesight "$command" --help | sed -nE 's/^  (-., )?(--[a-z-]+).*/\2/p')
    equal "$(completions "$command" --)" "$(printf '%s\n' --help "$options" | grep . | sort | paste -sd ' ')"
    specifications=$(zsh_specifications "$command")
    for option in $options; do
        contains "$page" "$option"
        contains "$manual" "$option"
        contains "$specifications" "${option}["
    done
done

equal "$(completions stats run.cys --format "")" "csv json table"
equal "$(completions stats run.cys --baud "")" ""
equal "$(completions stats de)" demo
equal "$(completions stats ru)" run.cys
equal "$(completions export demo -o ru)" run.cys
equal "$(completions --v)" --version
