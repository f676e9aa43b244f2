int below(int number, int limit) {
    int is_below = 0;
    is_below = number <= limit;
    return is_below;
}
