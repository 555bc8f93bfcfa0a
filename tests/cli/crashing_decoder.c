/* Preloaded, this makes libav's decoders crash on each packet of CRASH_ON_SIZE bytes, as a bug in one would. */

#define _GNU_SOURCE
#include <dlfcn.h>
#include <signal.h>
#include <stdint.h>
#include <stdlib.h>
#include <sys/resource.h>

/* How libav's AVPacket starts. */
struct packet {
    void *buffer;
    int64_t shown_at, decoded_at;
    uint8_t *data;
    int size;
};

int avcodec_send_packet(void *context, const struct packet *packet) {
    if (packet && packet->size == atoi(getenv("CRASH_ON_SIZE"))) {
        setrlimit(RLIMIT_CORE, &(struct rlimit){0, 0});
        signal(SIGSEGV, SIG_DFL);
        raise(SIGSEGV);
    }
    /* A plugin's libraries are not among the program's own, so the real function is found through the caller. */
    Dl_info caller;
    dladdr(__builtin_return_address(0), &caller);
    void *plugin = dlopen(caller.dli_fname, RTLD_LAZY | RTLD_NOLOAD);
    int (*real)(void *, const struct packet *) = dlsym(plugin, "avcodec_send_packet");
    return real(context, packet);
}
