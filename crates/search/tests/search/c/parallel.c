/* Counts the numbers below a limit: in this process, a fork, a new program or two threads. */
#include <pthread.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/wait.h>
#include <unistd.h>

int below(int number, int limit);

static void *count(void *limit) {
    long found = 0;
    for (int number = 0; number < 300; number++) found += below(number, atoi(limit));
    return (void *)found;
}

int main(int length, char **words) {
    char *limit = strchr(words[1], '-') + 1;
    pthread_t other;
    void *found;
    int status;
    if (words[1][0] == 'f' && fork()) return wait(&status), status != 0;
    if (words[1][0] == 'e' && length == 2) execl(words[0], words[0], words[1], "again", (char *)0);
    if (words[1][0] == 't') pthread_create(&other, 0, count, limit);
    status = (long)count(limit) != atoi(limit);
    if (words[1][0] == 't') pthread_join(other, &found), status |= (long)found != atoi(limit);
    return status;
}
