// Decides when to compile, to verify and to look at the disk, and has workers do it. All of this class is for the
// server's own thread.
#pragma once

#include "lsp/diagnostics.hpp"
#include "lsp/workspace.hpp"
#include "system/inbox.hpp"
#include "system/worker.hpp"

#include <atomic>

namespace plotc::lsp {

/// The outcome of one round of compiling.
struct Round {
    std::uint64_t revision = 0;
    Editor editor;              ///< As it was when the round began.
    bool has_seen_disk = false; ///< Its news was of files, and not only of buffers.
    bool has_proofs = false;    ///< Its news was that a search had ended.
    Snapshot snapshot;
    Report report;
};

class Scheduler {
  public:
    using Clock = std::chrono::steady_clock;

    struct Listener {
        std::function<void()> on_round;
        std::function<void()> on_search;
        std::function<void(std::string_view)> on_trouble;
        /// Deals with what has come in. With no threads, a job calls this as it goes.
        std::function<void()> turn;
    };

    Scheduler(const Editor& editor, LiveFiles& files, Inbox& inbox, Listener listener);
    Scheduler(const Scheduler&) = delete;
    Scheduler& operator=(const Scheduler&) = delete;
    ~Scheduler() { stop(); }

    /// To add to. It calls for a new round, even if nothing is added.
    News& news();
    /// Also ends the search, and the compile if that can wait.
    void note_edit(const std::string& real_path);
    /// Until the next edit, the projects that have this file are kept verified. Without one, all are.
    void want_verified(const std::optional<std::string>& real_path);
    void forget_searches();
    void stop();

    /// Counts the news. A round with this revision has taken in all of it.
    std::uint64_t revision() const { return revision_; }
    const std::shared_ptr<const Round>& last_round() const { return last_round_; }
    bool is_up_to_date() const { return last_round_->revision == revision_; }
    bool is_searching() const { return searched_ != nullptr; }

    /// Starts a job if one is due, and gives whether it did. A search may take a minute, so it is not started from
    /// inside another job.
    bool start_job(bool is_inside_job);
    Clock::time_point next_due() const {
        return is_polling_ || is_compiling_ || is_stopped_ ? Clock::time_point::max() : next_poll_;
    }

  private:
    void start_round();
    void finish_round(std::shared_ptr<const Round> round);
    bool start_search();
    void start_poll();
    /// Runs `work` on a worker, and gives whether it came to its end.
    bool attempt(const std::atomic<bool>& is_stopped, const std::function<void()>& work);

    const Editor& editor_;
    LiveFiles& files_;
    Inbox& inbox_;
    Listener listener_;
    Workspace workspace_; ///< The compiler's own.

    News news_;
    std::uint64_t revision_ = 0;
    std::shared_ptr<const Round> last_round_ = std::make_shared<const Round>();
    Clock::time_point behind_since_;
    Clock::time_point next_poll_ = Clock::time_point::max();
    Clock::time_point next_whole_poll_;
    Clock::time_point next_turn_;
    bool has_threads_ = false;
    bool is_compiling_ = false;
    bool is_polling_ = false;
    bool wants_all_verified_ = false;
    std::set<std::string> wanted_verified_;
    std::shared_ptr<const Checked> searched_;
    std::atomic<bool> stops_compile_ = false;
    std::atomic<bool> stops_search_ = false;
    std::atomic<bool> is_stopped_ = false;

    // These come last, so that their jobs have ended before anything else is destroyed.
    Worker compiler_;
    Worker searcher_;
    Worker housekeeper_;
};

} // namespace plotc::lsp
