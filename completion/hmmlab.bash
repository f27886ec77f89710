# shellcheck shell=bash
# Completion for hmmlab's options, built-in models and files.

_hmmlab() {
    local word=${COMP_WORDS[COMP_CWORD]} choices files=
    case ${COMP_WORDS[COMP_CWORD - 1]} in
    -e | --execute | -f | --file) return ;;
    --format) choices=$("$1" --list formats) ;;
    *)
        if [[ $word == -* ]]; then
            choices=$("$1" --help | grep -o -e '--[a-z-]*')
        else
            choices=$("$1" --list models) files=yes
        fi
        ;;
    esac
    mapfile -t COMPREPLY < <(
        compgen -W "$choices" -- "$word"
        [[ -z $files ]] || compgen -f -- "$word"
    )
}

complete -o default -o filenames -F _hmmlab hmmlab
