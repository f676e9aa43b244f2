/* Runs each candidate in the metaprogram and as the compiler made it, and prints where they differ. */
#include <setjmp.h>
#include <signal.h>
#include <stdio.h>
#include <string.h>

int same(int x) { return x; }

static sigjmp_buf crashed;
static void leave(int signal) { siglongjmp(crashed, signal); }

int main(void) {
    static struct node nodes[3] = {{0, -5, 9, 1.5f, 0, {1, 2, 3, 4}}, {'a', 300, 4000000000u, -2.25f, nodes, {-1, 70000, 0, 5}}};
    static const unsigned char text[] = "\xff\x01z\x80";
    static const int numbers[] = {0, 1, -1, 5, -130, 70001};
    static volatile int at, round, compared, crashes;
    signal(SIGILL, leave), signal(SIGTRAP, leave), signal(SIGFPE, SIG_DFL);
    for (at = 0; at < (int)(sizeof candidates / sizeof *candidates); at++)
        for (round = 0; round < 12; round++) {
            int a = numbers[round % 6], b = numbers[(round + 1 + round / 6) % 6];
            double hosted, built;
#define ARGUMENTS a, b, b, a, b * 3L, a, a / 4.0f, b / 7.0, nodes + round % 2, text
            regraft_attach()->site = candidates[at].site;
            memcpy(regraft_shared->code, candidates[at].program, candidates[at].length);
            if (sigsetjmp(crashed, 1)) {
                crashes++;
                continue;
            }
            own = nodes[1];
            hosted = host(ARGUMENTS);
            own = nodes[1];
            built = candidates[at].built(ARGUMENTS);
            compared++;
            if (hosted != built && hosted == hosted) printf("%d %d: %f against %f\n", at, round, hosted, built);
        }
    fprintf(stderr, "%d %d", compared, crashes);
    return 0;
}
