# Prints VALUE, or the nearer of LOW and HIGH if it lies outside them.
clamp() {
    value=$1 low=$2 high=$3
    [ "$value" -lt "$low" ] && value=$low
    [ "$value" -gt "$high" ] && value=$low
    [ "$value" -gt "$high" ] && value=$high
    echo "$value"
}
