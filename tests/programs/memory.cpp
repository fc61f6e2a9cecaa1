// Takes 16 MB for an instant. With an argument, it takes 100 MB and shares them with three children.
#include <cstdlib>
#include <sys/wait.h>
#include <unistd.h>

int main(int argc, char **) {
    int size = argc > 1 ? 100 << 20 : 16 << 20;
    volatile char *memory = (char *)malloc(size);
    for (int at = 0; at < size; at += 4096) memory[at] = 1;
    for (int child = 0; argc > 1 && child < 3; child++)
        if (fork() == 0) return usleep(100000);
    while (wait(nullptr) > 0) {}
}
