#ifndef DECLARED
#define DECLARED
#define LIMIT 7
#define TWICE(x) ((x) * 2)
#define LOOSE 5 + 1
enum colour { RED, GREEN };
struct node { char tag; short small; unsigned flags; float share; struct node *next; int items[4]; };
int same(int x);
static struct node own;
#endif

double NAME(int i, unsigned u, signed char c, unsigned short w, long l, unsigned long z, float f, double d, struct node *p, const unsigned char *s) {
    double sum = 0;
    own = *p;
    unsigned char narrow = i * LIMIT + c;
    long wide = u - i / 2;
    float real = f * i - d / 3;
    if (i < u && (p->next == 0 || p->next->small > c)) sum += 1;
    if (same(i) % 3 != w >> 2) sum += 2;
    if (!p->tag || same(c) > TWICE(i)) sum += 4;
    wide += (z & 0xff) ^ ~w;
    real *= c > 0 ? own.share : -l;
    i = s[w & 3] + *(s + 1) - own.items[1] + GREEN;
    u--;
    c = (short)d + (&p->items[2] - p->items);
    sum += 2 * LOOSE;
    return sum + narrow + wide + real + i + u + c;
}
