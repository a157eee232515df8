// The visual editor's requests, which lib/web/src/protocol/methods.ts lists. `plotc lsp` and `plotc edit` share this,
// and differ only in how a change is made: by the editor in its buffers, or on the disk.
//
// Requests are answered strictly in turn, each from a compile that has every change before it. All of this class is for
// the server's own thread.
#pragma once

#include "edit/history.hpp"
#include "lsp/canvas_answers.hpp"
#include "lsp/scheduler.hpp"

#include <deque>

namespace plotc::lsp {

class Canvas {
  public:
    /// Takes a whole JSON-RPC response.
    using Respond = std::function<void(std::string)>;
    /// Is told, now or later, whether the change has been made, or else why not.
    using Saved = std::function<void(std::optional<Failure>)>;
    using Saver = std::function<void(const Revision&, Saved)>;

    Canvas(Scheduler& scheduler, Inbox& inbox, LiveFiles& files, Saver saver)
        : scheduler_(scheduler), inbox_(inbox), files_(files), saver_(std::move(saver)) {}

    static bool answers(std::string_view method);
    /// `id` is JSON.
    void take(std::string id, std::string method, Json params, Respond respond);
    /// Goes on with the request that was waiting for a compile.
    void note_round() { go_on(); }

    bool is_idle() const { return queue_.empty(); }
    bool has_been_asked() const { return has_been_asked_; }
    /// It differs whenever `plotc/story` might answer differently.
    std::string version() const;

  private:
    struct Request {
        std::string id;
        std::string method;
        Json params;
        Respond respond;
        std::optional<std::uint64_t>
            revision; ///< That its compile must have. It is set once the request's turn has come.
        bool has_seen_disk = false;
    };

    void go_on();
    void start(const std::shared_ptr<const Round>& round);
    void step_through_history(History::Direction direction, const Round& round);
    void save(const Revision& revision, std::string result, std::function<void()> note_in_history);
    void fail(const ProtocolError& error);
    void finish(std::string response);

    Scheduler& scheduler_;
    Inbox& inbox_;
    LiveFiles& files_;
    Saver saver_;
    std::deque<Request> queue_;
    bool is_working_ = false;
    bool has_been_asked_ = false;
    History history_;
    std::uint64_t steps_ = 0;
    Worker worker_;
};

} // namespace plotc::lsp
