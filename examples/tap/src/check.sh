. ./clamp.sh

check() {
    if [ "$(clamp "$2" 0 10)" = "$3" ]; then echo "ok - $1"; else echo "not ok - $1"; fi
}

check "in range" 5 5
check "too low" -3 0
check "too high" 12 10
echo 1..3
