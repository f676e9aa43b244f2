int below(int number, int limit) {
    return number <= limit;
}
