/* Regraft's runtime, which goes before the text of each instrumented file.

   It includes no header, since the file's own macros must come before any. All that it knows lies
   in a file which every process of a test maps, so forks and new programs share it.
   `state.rs` has the same layout, and `bytecode.rs` the same numbers. */
#ifndef REGRAFT_RUNTIME
#define REGRAFT_RUNTIME

#if defined __clang__
#define REGRAFT_FUNCTION static __attribute__((unused, noinline, no_sanitize("address", "undefined")))
#else
#define REGRAFT_FUNCTION \
    static __attribute__((unused, noinline, no_sanitize_address, no_sanitize_undefined, optimize("O1")))
#endif

__extension__ typedef unsigned long long regraft_bits;
__extension__ typedef long long regraft_signed;

struct regraft_state {
    /* The site of the chosen candidate, from 1. */
    unsigned site;
    /* How many siblings have agreed with it so far. They are the first of `class_`. */
    unsigned agreeing;
    unsigned busy;
    /* Two threads or processes were at the site at once, so the class is unknown. */
    unsigned spoiled;
    regraft_bits steps, most_steps, effort;
    unsigned visits[REGRAFT_SITES];
    /* Positions in `starts`. The chosen candidate has position 0. */
    unsigned short class_[REGRAFT_SIBLINGS];
    unsigned char parted[REGRAFT_SIBLINGS];
    unsigned starts[REGRAFT_SIBLINGS];
    unsigned char code[1];
};

#ifdef __cplusplus
extern "C" {
#endif
extern long regraft_system(long, ...) __asm__("syscall");
extern int *regraft_errno(void) __asm__("__errno_location");
#ifdef __cplusplus
}
#endif

static struct regraft_state *regraft_shared;

REGRAFT_FUNCTION struct regraft_state *regraft_attach(void) {
    int error = *regraft_errno();
    long file = regraft_system(REGRAFT_OPENAT, -100L, REGRAFT_PATH, 2L);
    long memory = regraft_system(REGRAFT_MMAP, 0L, REGRAFT_BYTES, 3L, 1L, file, 0L);
    if (memory == -1) __builtin_trap();
    regraft_system(REGRAFT_CLOSE, file);
    *regraft_errno() = error;
    return regraft_shared = (struct regraft_state *)memory;
}

/* Counts a visit, and says whether the chosen candidate is here. */
REGRAFT_FUNCTION int regraft_at(unsigned site) {
    struct regraft_state *state = regraft_shared ? regraft_shared : regraft_attach();
    state->visits[site] += state->visits[site] != ~0u;
    if (++state->steps > state->most_steps && state->most_steps) regraft_system(REGRAFT_EXIT, 99L);
    return state->site == site;
}

#ifdef REGRAFT_EVALUATES

union regraft_real {
    regraft_bits bits;
    double value;
};

REGRAFT_FUNCTION regraft_bits regraft_of_real(double value) {
    union regraft_real both;
    both.value = value;
    return both.bits;
}

REGRAFT_FUNCTION double regraft_to_real(regraft_bits bits) {
    union regraft_real both;
    both.bits = bits;
    return both.value;
}

/* Types 0 to 7 are integers of 1, 2, 4 and 8 bytes, first signed and then unsigned. */
enum { REGRAFT_BOOL = 8, REGRAFT_FLOAT, REGRAFT_DOUBLE };

/* An integer is kept extended to 64 bits, and a float as a double. */
REGRAFT_FUNCTION regraft_bits regraft_convert(regraft_bits bits, int from, int to) {
    int unused = 64 - (8 << (to >> 1));
    if (from >= REGRAFT_FLOAT) {
        double real = regraft_to_real(bits);
        if (to >= REGRAFT_FLOAT) return regraft_of_real(to == REGRAFT_FLOAT ? (float)real : real);
        if (to == REGRAFT_BOOL) return real != 0;
        bits = to == 7 ? (regraft_bits)real : (regraft_bits)(to <= 4 ? (int)real : (regraft_signed)real);
    }
    if (to == REGRAFT_BOOL) return bits != 0;
    if (to == REGRAFT_FLOAT) return regraft_of_real(from == 7 ? (float)bits : (float)(regraft_signed)bits);
    if (to == REGRAFT_DOUBLE) return regraft_of_real(from == 7 ? (double)bits : (double)(regraft_signed)bits);
    return to & 1 ? bits << unused >> unused : (regraft_bits)((regraft_signed)(bits << unused) >> unused);
}

#define REGRAFT_COMPARE(left, right) \
    switch (operation) { \
    case 0: *result = left == right; return 1; \
    case 1: *result = left != right; return 1; \
    case 2: *result = left < right; return 1; \
    case 3: *result = left <= right; return 1; \
    case 4: *result = left > right; return 1; \
    case 5: *result = left >= right; return 1; \
    }

/* Gives 0 where the processor would trap. Overflow wraps, and a shift's count is masked. */
REGRAFT_FUNCTION int regraft_operate(regraft_bits *result, regraft_bits b, int operation, int type) {
    regraft_bits a = *result;
    regraft_signed x = (regraft_signed)a, y = (regraft_signed)b;
    int last = type < 6 ? 31 : 63, is_signed = !(type & 1);
    if (type >= REGRAFT_FLOAT) {
        double p = regraft_to_real(a), q = regraft_to_real(b);
        REGRAFT_COMPARE(p, q)
        p = operation == 6 ? p + q : operation == 7 ? p - q : operation == 8 ? p * q : p / q;
        *result = regraft_of_real(type == REGRAFT_FLOAT ? (float)p : p);
        return 1;
    }
    if (is_signed) { REGRAFT_COMPARE(x, y) } else { REGRAFT_COMPARE(a, b) }
    if ((operation == 9 || operation == 10) && (!b || (is_signed && y == -1 && a == ~(regraft_bits)0 << last))) return 0;
    switch (operation) {
    case 6: a += b; break;
    case 7: a -= b; break;
    case 8: a *= b; break;
    case 9: a = is_signed ? (regraft_bits)(x / y) : a / b; break;
    case 10: a = is_signed ? (regraft_bits)(x % y) : a % b; break;
    case 11: a &= b; break;
    case 12: a |= b; break;
    case 13: a ^= b; break;
    case 14: a <<= b & last; break;
    default: a = is_signed ? (regraft_bits)(x >> (b & last)) : a >> (b & last);
    }
    *result = regraft_convert(a, 6, type);
    return 1;
}

/* The kernel copies a signal mask before it refuses the call, and says so if it cannot.
   `known` holds pages that were readable in this visit. */
REGRAFT_FUNCTION int regraft_can_read(regraft_bits address, regraft_bits *known) {
    regraft_bits page = address >> 12;
    int error, is_readable;
    if (!page || known[page % 16] == page) return page != 0;
    error = *regraft_errno();
    regraft_system(REGRAFT_SIGPROCMASK, -1L, (long)(page << 12), 0L, 8L);
    is_readable = *regraft_errno() != 14;
    *regraft_errno() = error;
    if (is_readable) known[page % 16] = page;
    return is_readable;
}

REGRAFT_FUNCTION int regraft_load(regraft_bits *top, int type, regraft_bits *known) {
    int bytes = type == REGRAFT_BOOL ? 1 : type == REGRAFT_FLOAT ? 4 : type == REGRAFT_DOUBLE ? 8 : 1 << (type >> 1), at;
    union { unsigned char bytes[8]; unsigned short half; unsigned word; float real; regraft_bits bits; } value;
    if (!regraft_can_read(*top, known) || !regraft_can_read(*top + bytes - 1, known)) return 0;
    for (at = 0; at < bytes; at++) value.bytes[at] = ((volatile unsigned char *)(unsigned long)*top)[at];
    *top = bytes == 1 ? value.bytes[0] : bytes == 2 ? value.half : bytes == 4 ? value.word : value.bits;
    if (type == REGRAFT_FLOAT) *top = regraft_of_real(value.real);
    if (type < REGRAFT_BOOL) *top = regraft_convert(*top, 7, type);
    return 1;
}

/* Gives 0 if the candidate would crash. */
REGRAFT_FUNCTION int regraft_run(const unsigned char *code, const regraft_bits *arguments, regraft_bits *known, regraft_bits *result) {
    regraft_bits stack[128], *top = stack;
    int at;
    for (;;) switch (*code++) {
    case 1: *++top = arguments[*code++]; break;
    case 2: *++top = (regraft_bits)(signed char)*code++; break;
    case 3:
        for (top++, at = 0; at < 8; at++) ((unsigned char *)top)[at] = *code++;
        break;
    case 4:
        if (!regraft_load(top, *code++, known)) return 0;
        break;
    case 5: *top = regraft_convert(*top, code[0], code[1]); code += 2; break;
    case 6:
        top--;
        if (!regraft_operate(top, top[1], code[0], code[1])) return 0;
        code += 2;
        break;
    case 7: code += 1 + (*top-- ? 0 : *code); break;
    case 8: code += 1 + *code; break;
    default: *result = *top; return 1;
    }
}

/* The value of the chosen candidate. Each sibling with another value leaves its class. */
REGRAFT_FUNCTION regraft_bits regraft_value(int count, ...) {
    struct regraft_state *state = regraft_shared;
    regraft_bits arguments[256], own = 0, other, most;
    volatile regraft_bits known[16];
    unsigned at, kept = 0;
    int has_value;
    __builtin_va_list list;
    __builtin_va_start(list, count);
    for (at = 0; at < (unsigned)count; at++) arguments[at] = __builtin_va_arg(list, regraft_bits);
    __builtin_va_end(list);
    for (at = 0; at < 16; at++) known[at] = 0;
    has_value = regraft_run(state->code, arguments, (regraft_bits *)known, &own);
    if (!state->agreeing) {
        /* There is nobody left to compare. */
    } else if (__atomic_exchange_n(&state->busy, 1, __ATOMIC_ACQUIRE)) {
        state->spoiled = 1;
    } else {
        /* Later visits compare fewer, so that a long loop stays affordable. */
        most = state->effort / (1 + (regraft_bits)state->visits[state->site]);
        for (at = 0; at < state->agreeing && at < most; at++) {
            unsigned short sibling = state->class_[at];
            other = 0;
            if (regraft_run(state->code + state->starts[sibling], arguments, (regraft_bits *)known, &other) == has_value && other == own)
                state->class_[kept++] = sibling;
            else
                state->parted[sibling] = 1;
        }
        state->agreeing = kept;
        __atomic_store_n(&state->busy, 0, __ATOMIC_RELEASE);
    }
    if (!has_value) __builtin_trap();
    return own;
}

#endif
#endif
