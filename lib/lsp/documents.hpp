// Keeps an Editor in step with the notifications about its buffers and folders, and tells the scheduler of each.
#pragma once

#include "lsp/scheduler.hpp"

namespace plotc::lsp {

/// Whatever takes `params` may throw InvalidParams. A document is then left as it was.
class Documents {
  public:
    Documents(Editor& editor, LiveFiles& files, Scheduler& scheduler)
        : editor_(editor), disk_(files.disk()), scheduler_(scheduler) {}

    const Document& open(const Json& params);
    /// Each of these gives the document's real path.
    std::string change(const Json& params);
    std::string close(const Json& params);
    void save(const Json& params);

    void take_first_folders(const Json& initialize_params);
    void change_folders(const Json& params);
    void note_changed_files(const Json& params);

    /// Whether it is open or not. Empty if it is neither open nor a file.
    std::string real_path_of(const std::string& uri) const;

  private:
    std::optional<std::string> path_of(const std::string& uri) const;
    Document& document_in(const Json& params);
    void add_folder(const std::string& uri);

    Editor& editor_;
    const FileSystem& disk_;
    Scheduler& scheduler_;
    std::uint64_t buffers_without_files_ = 0;
};

} // namespace plotc::lsp
