#!/bin/sh
# Stands in for a C compiler in Regraft's own builds. It notes how the compiler is run, and turns
# off the warnings that instrumented code would raise.
name=${0##*/}
[ "$name" != regraft-cc ] || name=$REGRAFT_CC
printf '%s\0' "$PWD" "$@" "
" >>"$REGRAFT_COMMANDS"
PATH=$REGRAFT_PATH
# CC may hold options too.
# shellcheck disable=SC2086
exec $name "$@" -w
