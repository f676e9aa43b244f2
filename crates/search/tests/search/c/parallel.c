/* Counts the numbers below a limit: in this process, a fork, a new program or two threads.
   It may first leave a daemon that holds a lock, signal its parent, or make a message queue
   that only a right count removes. */
#include <fcntl.h>
#include <mqueue.h>
#include <pthread.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/file.h>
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
    const char *queue = "/regraft-test";
    if (words[1][0] == 'd' && flock(open(words[0], O_RDONLY), LOCK_EX | LOCK_NB)) return 1;
    if (words[1][0] == 'd' && !fork()) return setsid(), sleep(60);
    if (words[1][0] == 'q' && mq_open(queue, O_CREAT | O_EXCL | O_RDWR, 0600, NULL) == -1) return 1;
    if (words[1][0] == 's') kill(getppid(), SIGTERM);
    if (words[1][0] == 'f' && fork()) return wait(&status), status != 0;
    if (words[1][0] == 'e' && length == 2) execl(words[0], words[0], words[1], "again", (char *)0);
    if (words[1][0] == 't') pthread_create(&other, 0, count, limit);
    status = (long)count(limit) != atoi(limit);
    if (words[1][0] == 't') pthread_join(other, &found), status |= (long)found != atoi(limit);
    if (words[1][0] == 'q' && !status) mq_unlink(queue);
    return status;
}
