# shellcheck shell=bash
# Bash completion for rgm. Every word that it offers comes from `rgm --help`.

# Prints the first word of each entry in the help ($1) under a heading that matches $2.
_rgm_entries() {
    awk -v heading="$2" '/^[^ ]/ { inside = $0 ~ heading } inside && /^  [a-z]/ { print $1 }' <<<"$1"
}

# Prints the help's line on option $2, from its long name on.
_rgm_option() {
    awk -v option="$2" '/^Options:/ { inside = 1 }
        inside && ($1 == option || $1 == option ",") { sub(/^ *(-., )?/, ""); print; exit }' <<<"$1"
}

# Prints the values of the option whose line is $2.
_rgm_values() {
    case $2 in
    --null\ *) _rgm_entries "$1" '^NULL is' ;;
    --stat\ * | --models\ *) _rgm_entries "$1" '^Known' ;;
    *) # A list such as "...: edges, csv or tsv".
        sed -n -e 's/ (.*//' -e 's/.*: \([a-z0-9, -]* or [a-z0-9-]*\)$/\1/p' <<<"$2" |
            sed -e 's/ or /, /' | tr , '\n' | awk 'NF == 1 { print $1 }' ;;
    esac
}

# Prints what may follow the operands $2... in the command whose help is $1.
_rgm_operands() {
    local help=$1 usage
    read -r _ _ _ usage <<<"$help"
    case $#:$usage in
    1:KIND*) _rgm_entries "$help" '^KIND is' ;;
    1:MODEL*) _rgm_entries "$help" '^Known' ;;
    *) # The parameters and flags that the help lists under a model.
        awk -v model="${2-}" '/^Known models/ { known = 1 }
            /^  [a-z]/ { inside = known && $1 == model; next }
            inside && $1 != "flags:" { print $1 "=" }
            inside && $1 == "flags:" && $2 != "none" { gsub(/,/, ""); $1 = ""; print }' <<<"$help" ;;
    esac
}

_rgm() {
    local rgm=${1/#\~\//$HOME/} current=$2 help words option='' start='' operands=() i
    COMPREPLY=()
    if ((COMP_CWORD == 1)); then
        words="$(_rgm_entries "$("$rgm" --help 2>/dev/null)" '^Commands') --help --version"
    else
        help=$("$rgm" "${COMP_WORDS[1]}" --help 2>/dev/null) || return 0
        # `option` ends as the line of the option whose value is being typed, if there is one.
        for ((i = 2; i < COMP_CWORD; i++)); do
            if [[ ${COMP_WORDS[i]} == = ]]; then
                continue
            elif [[ $option ]]; then
                option=
            elif [[ ${COMP_WORDS[i]} == -?* ]]; then
                option=$(_rgm_option "$help" "${COMP_WORDS[i]}")
                [[ $option =~ ^[^\ ]+\ [^\ ] ]] || option=
            else
                operands+=("${COMP_WORDS[i]}")
            fi
        done
        if [[ $option ]]; then
            words=$(_rgm_values "$help" "$option")
            start=${current%"${current##*,}"}
        elif [[ $current == -* ]]; then
            words=$(sed -n '/^Options:/,$ s/^ *\(-., \)\{0,1\}\(--[a-z-]*\).*/\2/p' <<<"$help")
        elif [[ ${COMP_WORDS[COMP_CWORD]} != = && ${COMP_WORDS[COMP_CWORD - 1]} != = ]]; then
            words=$(_rgm_operands "$help" "${operands[@]}")
        fi
    fi
    mapfile -t COMPREPLY < <(compgen -P "$start" -W "${words-}" -- "${current#"$start"}")
    if [[ ${COMPREPLY[0]-} == *= ]]; then
        compopt -o nospace 2>/dev/null
    fi
    return 0
}

# With nothing to offer, bash completes a file's name.
complete -o default -F _rgm rgm
