// What the WebAssembly build asks of Node. lib/npm/host.cjs answers, and gives each call the same name.
//
// A call that can fail gives -1, and its reply is then Node's code for the error, such as ENOENT. A call that has text
// to give leaves it as the reply too.
#pragma once

#include <cstddef>
#include <cstdint>
#include <string>

#ifdef __wasm__
#define PLOTC_FROM_NODE(name) __attribute__((import_module("node"), import_name(#name))) name
#else
#define PLOTC_FROM_NODE(name) name
#endif

namespace plotc::platform::node {

struct Status {
    std::uint64_t kind; ///< A FileKind.
    std::uint64_t size;
    std::uint64_t device;
    std::uint64_t number;
    std::uint64_t names;
    std::uint64_t is_read_only;
    std::int64_t microseconds; ///< Of its last change, since 1970.
};

std::size_t PLOTC_FROM_NODE(reply_size)();
void PLOTC_FROM_NODE(copy_reply)(char* into);

inline std::string reply() {
    std::string text(reply_size(), '\0');
    copy_reply(text.data());
    return text;
}

bool PLOTC_FROM_NODE(is_windows)();
std::uint32_t PLOTC_FROM_NODE(process_number)();
bool PLOTC_FROM_NODE(is_terminal)(int file);
std::size_t PLOTC_FROM_NODE(terminal_width)(int file);
void PLOTC_FROM_NODE(hold_interrupts)();
/// The reply is what has come on standard input, after a wait for some if there was none. It fails at the end of input.
int PLOTC_FROM_NODE(take_input)(double milliseconds);

/// Gives the port that it listens on.
int PLOTC_FROM_NODE(listen_for_requests)(int port, std::size_t most_bytes);
void PLOTC_FROM_NODE(wait_for_request)(double milliseconds);
bool PLOTC_FROM_NODE(take_request)();
/// Makes the reply a part of that request, in the order of HttpRequest.
void PLOTC_FROM_NODE(request_part)(int index);
/// `headers` has a zero byte after each name and each value.
void PLOTC_FROM_NODE(respond)(int status, const char* headers, std::size_t headers_size, const char* body,
                              std::size_t size);
bool PLOTC_FROM_NODE(open_in_browser)(const char* address, std::size_t size);

int PLOTC_FROM_NODE(open_file)(const char* path, int access);
int PLOTC_FROM_NODE(close_file)(int file);
int PLOTC_FROM_NODE(read_some)(int file, char* buffer, std::size_t size);
int PLOTC_FROM_NODE(read_at)(int file, double offset, char* buffer, std::size_t size);
int PLOTC_FROM_NODE(write_all)(int file, const char* bytes, std::size_t size);
int PLOTC_FROM_NODE(sync_file)(int file);
int PLOTC_FROM_NODE(status_of_open)(int file, Status* status);
int PLOTC_FROM_NODE(status_of)(const char* path, Status* status);
int PLOTC_FROM_NODE(working_folder)();
int PLOTC_FROM_NODE(resolve_path)(const char* path);
int PLOTC_FROM_NODE(link_target)(const char* path);
/// Each entry is a letter for its kind (`f`ile, `d`irectory, `l`ink or `o`ther), its name and a slash.
int PLOTC_FROM_NODE(list_folder)(const char* path);
int PLOTC_FROM_NODE(create_folder)(const char* path);
int PLOTC_FROM_NODE(copy_permissions)(const char* path, int file);
bool PLOTC_FROM_NODE(is_held)(const char* path);
int PLOTC_FROM_NODE(replace_file)(const char* draft, const char* destination);
int PLOTC_FROM_NODE(remove_file)(const char* path);

/// `command` has a zero byte after each word. The reply is how the program ended, as Finished has it.
int PLOTC_FROM_NODE(run_program)(const char* command, std::size_t size, const char* input, std::size_t input_size);
/// Makes the reply what that program wrote to its stream 1 or 2.
void PLOTC_FROM_NODE(program_output)(int stream);

} // namespace plotc::platform::node
