# Runs one test for each line that comes through the socket on its standard input. It answers with
# the exit status, and with whether the test left no System V object for the next one to find.
# The names have a prefix, so that they change no variable of the tests.
# shellcheck shell=sh disable=SC2034
regraft_newline='
'
while IFS= read -r regraft_line; do
    eval "$regraft_line"
    regraft_status=$?
    regraft_is_clean=true
    for regraft_kind in msg sem shm; do
        if { read -r regraft_line && read -r regraft_line; } <"/proc/sysvipc/$regraft_kind"; then
            regraft_is_clean=false
        fi
    done
    echo "[$regraft_status, $regraft_is_clean]" >&0
done
