// The projects that an editor has open, and which of them a change calls for compiling again.
//
// The findings are those of some runs of `plotc check`: one for each folder that has a plotc.toml, one for what is left
// of each of the editor's folders, and one for each open script that none of those takes in. A run keeps what its
// search for scripts found, so that a keystroke costs only the compile of the projects that have the file.
#pragma once

#include "lsp/editor.hpp"
#include "lsp/live_files.hpp"
#include "lsp/snapshot.hpp"

namespace plotc::lsp {

/// What has happened since the last round.
struct News {
    std::set<std::string> buffers;  ///< The real paths of those that were opened, edited, saved or closed.
    std::set<std::string> suspects; ///< What may have changed on the disk.
    bool suspects_all = false;
    bool has_other_folders = false;
    std::vector<std::pair<std::shared_ptr<const Checked>, std::shared_ptr<const Proved>>> verified;
};

/// It is for one thread at a time.
class Workspace {
  public:
    explicit Workspace(LiveFiles& files) : files_(files) {}

    void take_in(const Editor& editor, const News& news);
    /// Compiles what is out of date. If it is stopped at a checkpoint, the next call does the rest.
    Snapshot bring_up_to_date(const Editor& editor);

  private:
    struct Unit {
        Request request;
        ProjectState state;
        bool is_stale = true;
        std::optional<Obstacle> obstacle;
    };

    /// One run of `plotc check`.
    struct Run {
        std::shared_ptr<FolderView> view;
        std::string folder;
        bool is_split = false;
        std::map<std::string, Unit> units; ///< By their .yarnproject, or "".
        std::optional<Obstacle> obstacle;
    };

    struct Roots {
        std::set<std::string> configured; ///< The folders that have a plotc.toml.
        std::set<std::string> loose;      ///< The editor's folders that lie in none of those.
    };

    void lay_buffers(const Editor& editor, const std::set<std::string>& changed);
    void note_rewritten(const Editor& editor, const std::string& real_path);
    void search_again();
    void check_starts_again();
    Roots find_roots(const Editor& editor);
    void split(Run& run, const std::string& path, std::set<std::string> hidden);
    static void compile_unit(const Run& run, Unit& unit);
    void check(const Editor& editor, const std::string& path, const std::function<std::set<std::string>()>& hidden,
               Snapshot& snapshot, std::set<std::string>& done);

    LiveFiles& files_;
    std::uint64_t compiles_ = 0;
    std::optional<Roots> roots_;
    std::map<std::string, Run> runs_;   ///< By the path that is checked.
    std::set<std::string> undecodable_; ///< Open files that plotc could not read as they are saved.
    std::set<std::string> laid_;        ///< The real paths of the buffers.
};

} // namespace plotc::lsp
