#include "save_file.hpp"

#include "base/failure.hpp"
#include "files.hpp"
#include "output.hpp"

#include <fmt/core.h>

namespace plotc::cli {
namespace {

void check_save_target(const std::string& path) {
    const FileKind kind = files().kind_of(path);
    if (kind == FileKind::Folder || files().kind_of(parent_path(files().absolute_path(path))) != FileKind::Folder) {
        throw Failure(fmt::format("cannot save to {}: {}", path,
                                  kind == FileKind::Folder ? "it is a folder" : "its folder does not exist"));
    }
    writer().check_output(path, save_output());
}

Loaded load_save_file(Player& player, const std::string& path) {
    const std::optional<std::string> json = files().read(path, max_file_bytes).bytes;
    try {
        if (!json) {
            throw SaveError("this is too large to be a save");
        }
        return player.load(*json);
    } catch (const SaveError& error) {
        throw Failure(fmt::format("{}: {}", path, error.what()), "`plotc play --save FILE` writes a save");
    }
}

} // namespace

void SaveFiles::begin(Player& player, bool resumes) const {
    if (save) {
        check_save_target(*save);
    }
    if (!load) {
        return;
    }
    const Loaded loaded = load_save_file(player, *load);
    for (const Loss& loss : loaded.losses) {
        log_warning(fmt::format("{}: {}", *load, loss.message));
    }
    if (!resumes) {
        player.stop();
    } else if (loaded.restart) {
        log_warning("the run begins again at the top of its node, with the saved variables");
        player.start(*loaded.restart);
    }
}

void SaveFiles::end(const Player& player, Status status) const {
    if (save && status == Status::Clean) {
        write_output(*save, player.save(), save_output());
        log_info(fmt::format("saved to {0}; go on with --load {0}", *save));
    } else if (save) {
        log_warning(fmt::format("{} is not written, because the run did not end well", *save));
    }
}

} // namespace plotc::cli
