# Bash completion for zeropage-cli. The words come from the program's own help and course.

_zeropage_cli() {
    local program=$1 current=$2 words
    local typed="${COMP_WORDS[*]:1:COMP_CWORD-1}"
    local commands
    commands=$("$program" --help | sed -n 's/^  \([a-z-]\+\( [a-z-]\+\)\?\)  .*/\1/p')
    if [[ -z $typed ]]; then
        words=$(cut -d' ' -f1 <<<"$commands")
    elif [[ $current == -* ]]; then
        words=$("$program" "${COMP_WORDS[@]:1:COMP_CWORD > 2 ? 2 : 1}" --help 2>/dev/null |
            grep -o -- ' --[a-z-]\+')
    elif [[ $typed == check || $typed == start || $3 == --exercise ]]; then
        words=$("$program" list 2>/dev/null | sed -n 's/^      \([^ ]*\).*/\1/p')
    elif ((COMP_CWORD == 2)); then
        words=$(awk -v first="$typed" '$1 == first { print $2 }' <<<"$commands")
    fi
    mapfile -t COMPREPLY < <(compgen -W "$words" -- "$current")
}
complete -o default -F _zeropage_cli zeropage-cli
