// The requests that have been taken and not yet answered. All of this class is for the server's own thread.
#pragma once

#include "lsp/channel.hpp"
#include "lsp/methods.hpp"
#include "lsp/scheduler.hpp"

#include <list>

namespace plotc::lsp {

class Requests {
  public:
    Requests(const Editor& editor, Scheduler& scheduler, Inbox& inbox, Channel& channel)
        : editor_(editor), scheduler_(scheduler), inbox_(inbox), channel_(channel) {}

    /// `id` is JSON. `real_path` is that of the file that it is about, or empty.
    void take(std::string id, const Method& method, Json params, std::string real_path);
    void cancel(std::string_view id);
    /// Turns away those whose places the edit has moved.
    void note_edit(std::string_view real_path);
    /// Goes on with those that were waiting for the last round.
    void note_round();
    /// Takes the editor's answer to a request of the server's.
    void note_reply(std::string_view id, const Json& message);

    bool is_idle() const { return open_.empty(); }

  private:
    struct Open {
        std::string id;
        const Method* method = nullptr;
        Json params;
        std::string real_path;
        std::uint64_t revision = 0;
        bool is_started = false;
        std::atomic<bool> is_closed = false;
    };

    static Answer answer(const Open& request, const Editor& editor, const Snapshot& snapshot,
                         std::optional<ProtocolError>& error);
    void answer_now(const Open& request);
    void start(const std::shared_ptr<Open>& request);
    void reply(const std::string& id, const Answer& answer, const std::optional<ProtocolError>& error);
    void refuse_if(const std::function<bool(const Open&)>& test, const ProtocolError& error);

    const Editor& editor_;
    Scheduler& scheduler_;
    Inbox& inbox_;
    Channel& channel_;
    std::list<std::shared_ptr<Open>> open_;
    /// What to tell the writer once the editor has made an edit, by the id of the request for it.
    std::map<std::string, std::string, std::less<>> after_edits_;
    Worker worker_; ///< A rename compiles again, and a hover must not wait for that.
};

} // namespace plotc::lsp
