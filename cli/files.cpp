#include "files.hpp"

#include "output.hpp"
#include "system/disk.hpp"

#include <fmt/core.h>

namespace plotc::cli {

FileWriter& writer() {
    static Disk disk;
    static FileWriter only(disk);
    return only;
}

const FileSystem& files() { return writer().view(); }

Written commit_files() {
    Written written = writer().commit();
    for (const std::string& path : written.unlinked) {
        log_warning(
            fmt::format("{} was a hard link, and is now a file of its own: its other names keep the old content; "
                        "a symbolic link would have followed the change",
                        path));
    }
    return written;
}

bool write_output(const std::string& path, std::string bytes, OutputKind kind) {
    writer().add_output(path, std::move(bytes), std::move(kind));
    return commit_files().changed.contains(path);
}

} // namespace plotc::cli
