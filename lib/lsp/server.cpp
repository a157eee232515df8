#include "lsp/server.hpp"

#include "lsp/canvas.hpp"
#include "lsp/documents.hpp"
#include "lsp/framing.hpp"
#include "lsp/requests.hpp"
#include "lsp/rule_pages.hpp"
#include "lsp/uri.hpp"
#include "lsp/workspace_edit.hpp"

#include <fmt/core.h>

namespace plotc::lsp {
namespace {

class Server {
    using Clock = Scheduler::Clock;

  public:
    Server(std::string_view version, FileWriter& writer) : version_(version), channel_(writer) {}

    bool run() {
        while (!is_over_) {
            // With no threads a job may have ended the session, or left news that nothing else would wake this for.
            const bool has_started = scheduler_.start_job(false);
            const Clock::time_point now = Clock::now();
            const Clock::time_point due = std::min({scheduler_.next_due(), repaint_at_, now + std::chrono::hours(1)});
            turn(std::chrono::ceil<std::chrono::milliseconds>((has_started ? now : std::max(due, now)) - now));
        }
        return stage_ == Stage::ShutDown;
    }

  private:
    enum class Stage : std::uint8_t { New, Running, ShuttingDown, ShutDown };

    /// Deals with all that has come, so that a burst of keystrokes costs one compile.
    void turn(std::chrono::milliseconds patience) {
        Inbox::Arrivals arrivals = inbox_.take(patience);
        framer_.add(arrivals.input);
        has_input_ended_ |= arrivals.has_ended;
        std::ranges::for_each(arrivals.errands, [](const std::function<void()>& errand) { errand(); });
        for (std::optional<Frame> frame; !is_over_ && may_read_on() && (frame = framer_.next());) {
            receive(std::move(*frame));
        }
        if (Clock::now() >= repaint_at_) {
            ask_for_repaint();
        }
        tell_canvas();
        channel_.flush();
        is_over_ |= channel_.is_broken() || (has_input_ended_ && (stage_ == Stage::ShutDown || is_settled()));
        if (is_over_) {
            scheduler_.stop();
        }
    }

    bool is_settled() const {
        return requests_.is_idle() && (canvas_.is_idle() || !awaited_edits_.empty()) && scheduler_.is_up_to_date();
    }

    /// All that was asked before a shutdown is answered before it, and all that follows waits.
    bool may_read_on() {
        if (stage_ == Stage::ShuttingDown && is_settled()) {
            stage_ = Stage::ShutDown;
            scheduler_.stop();
            repaint_at_ = Clock::time_point::max();
            channel_.send(result_message(shutdown_id_, "null"));
        }
        return stage_ != Stage::ShuttingDown;
    }

    void receive(Frame frame) {
        std::optional<std::string> id = "null"; // It is dropped once the message is known to want no answer.
        std::string method;
        try {
            if (frame.is == Frame::Is::Oversized) {
                throw ProtocolError(ErrorCode::InvalidRequest,
                                    fmt::format("this message is larger than {} MiB", max_message_bytes >> 20U));
            }
            if (frame.is == Frame::Is::Malformed) {
                throw ProtocolError(ErrorCode::ParseError, "this header gives no Content-Length");
            }
            const Json message = Json::parse(std::move(frame.body));
            id = message["id"].as_id().value_or("null");
            if (!message["method"].exists() && (message["result"].exists() || message["error"].exists())) {
                note_reply(*id, message);
                return;
            }
            if (!message["method"].is_text() || (message["id"].exists() && id == "null") ||
                !message["jsonrpc"].is_text() || message["jsonrpc"].text() != "2.0") {
                throw ProtocolError(ErrorCode::InvalidRequest, "this is no request or notification of JSON-RPC 2.0");
            }
            method = message["method"].text();
            if (message["id"].exists()) {
                take_request(*id, method, message["params"]);
            } else {
                id.reset();
                take_notification(method, message["params"]);
            }
        } catch (const std::exception&) {
            const ProtocolError error = error_of_exception();
            id ? channel_.send(error_message(*id, error))
               : channel_.log(MessageType::Error, fmt::format("{} is passed over: {}", method, error.what()));
        }
    }

    void take_request(const std::string& id, std::string_view name, const Json& params) {
        if (stage_ == Stage::New && name == "initialize") {
            initialize(params);
            channel_.send(result_message(id, introduction(editor_.can, version_)));
        } else if (stage_ == Stage::New) {
            throw ProtocolError(ErrorCode::ServerNotInitialized, "`initialize` must come first");
        } else if (stage_ != Stage::Running || name == "initialize") {
            throw ProtocolError(ErrorCode::InvalidRequest,
                                stage_ == Stage::Running ? "the server is running already" : "the server is shut down");
        } else if (name == "shutdown") {
            stage_ = Stage::ShuttingDown;
            shutdown_id_ = id;
            scheduler_.forget_searches();
        } else if (name == "workspace/executeCommand") {
            take_command(id, params);
        } else if (Canvas::answers(name)) {
            canvas_.take(id, std::string(name), params,
                         [this](const std::string& response) { channel_.send(response); });
        } else if (const Method* method = name == move_command ? nullptr : find_method(name)) {
            const bool has_file = name.starts_with("textDocument/") || !params["textDocument"].is_null();
            const std::string path = has_file ? documents_.real_path_of(params["textDocument"]["uri"].text()) : "";
            requests_.take(id, *method, params, path);
        } else {
            throw ProtocolError(ErrorCode::MethodNotFound, fmt::format("plotc does not answer `{}`", name));
        }
    }

    void ask_for_edit(const Revision& revision, const Canvas::Saved& saved) {
        try {
            if (!editor_.can.applies_edits) {
                throw Failure("this editor cannot be asked to change files");
            }
            const FolderView view(files_, "/");
            Places places(editor_, revision.sources, view);
            JsonWriter json;
            json.begin_object().key("edit").literal(workspace_edit(editor_, places, revision.sources, revision.change));
            awaited_edits_.emplace(channel_.ask("workspace/applyEdit", json.end().text()), saved);
        } catch (const Failure& failure) {
            saved(failure);
        }
    }

    void note_reply(const std::string& id, const Json& message) {
        const auto awaited = awaited_edits_.extract(id);
        if (awaited.empty()) {
            requests_.note_reply(id, message);
            return;
        }
        // The editor has made, renamed or deleted any files on the disk itself, and may be slow to say so.
        scheduler_.news().suspects.merge(files_.disk().find_suspects(is_story_file));
        awaited.mapped()(message["result"]["applied"].is_true()
                             ? std::nullopt
                             : std::optional(Failure("the editor did not make the change")));
    }

    void tell_canvas() {
        if (canvas_.has_been_asked() && std::exchange(canvas_version_, canvas_.version()) != canvas_.version()) {
            channel_.notify("plotc/changed", "{}");
        }
    }

    void take_command(const std::string& id, const Json& params) {
        const std::string& command = params["command"].text();
        const std::vector<Json> arguments = params["arguments"].items();
        if (command == verify_command) {
            scheduler_.want_verified(std::nullopt);
            channel_.send(result_message(id, "null"));
        } else if (command == move_command) {
            const Json what = arguments.empty() ? Json() : arguments.front();
            requests_.take(id, *find_method(command), what, documents_.real_path_of(what["uri"].text()));
        } else {
            throw ProtocolError(ErrorCode::InvalidParams, fmt::format("plotc has no command `{}`", command));
        }
    }

    void initialize(const Json& params) {
        documents_.take_first_folders(params);
        editor_.can = Capabilities::read(params);
        editor_.options.update(params["initializationOptions"]);
        if (const std::string folder = rule_pages_folder(version_);
            editor_.can.has_rule_links && editor_.options.rule_link.empty() && !folder.empty()) {
            editor_.options.rule_link = uri_of_path(folder) + "/{rule}.md";
            channel_.keep_rule_pages_in(folder);
        }
        stage_ = Stage::Running;
        scheduler_.news();
    }

    void take_notification(std::string_view name, const Json& params) {
        is_over_ = name == "exit";
        if (stage_ != Stage::Running) {
            return;
        }
        if (name == "textDocument/didChange") {
            requests_.note_edit(documents_.change(params));
        } else if (name == "textDocument/didOpen") {
            channel_.publish_again(documents_.open(params).uri);
        } else if (name == "textDocument/didClose") {
            requests_.note_edit(documents_.close(params));
        } else if (name == "textDocument/didSave") {
            documents_.save(params);
        } else if (name == "$/cancelRequest") {
            requests_.cancel(params["id"].as_id().value_or(""));
        } else if (name == "workspace/didChangeWatchedFiles") {
            documents_.note_changed_files(params);
        } else if (name == "workspace/didChangeWorkspaceFolders") {
            documents_.change_folders(params);
        } else if (name == "workspace/didChangeConfiguration") {
            editor_.options.update(params["settings"]["plotc"]);
            scheduler_.news();
        } else if (name == "initialized" && editor_.can.watches_files) {
            // Any file may matter, as a script can name assets of any kind.
            channel_.ask("client/registerCapability",
                         R"({"registrations": [{"id": "files", "method": "workspace/didChangeWatchedFiles", )"
                         R"("registerOptions": {"watchers": [{"globPattern": "**/*"}]}}]})");
        }
    }

    void tell_status(std::string_view state) {
        if (editor_.options.tells_status) {
            const Report& report = scheduler_.last_round()->report;
            JsonWriter json;
            json.begin_object().key("state").string(state).key("errors").number(report.errors);
            channel_.notify("plotc/status", json.key("warnings").number(report.warnings).end().text());
        }
    }

    void on_round() {
        const Round& round = *scheduler_.last_round();
        const bool has_published = channel_.publish(round.report);
        for (const std::string& remark : round.snapshot.remarks) {
            say_once(remark);
        }
        for (const Obstacle& obstacle : round.snapshot.obstacles) {
            if (!obstacle.causes) {
                say_once(obstacle.message);
            }
        }
        const bool has_compiled = std::exchange(compiles_, round.snapshot.compiles) != round.snapshot.compiles;
        if (has_compiled && (round.editor.documents.size() > 1 || round.has_seen_disk)) {
            repaint_at_ = Clock::now() + std::chrono::milliseconds(500);
        }
        const bool has_search_ended = !scheduler_.is_searching() && std::exchange(has_told_of_search_, false);
        if (has_published || has_compiled || has_search_ended || !has_told_of_round_) {
            has_told_of_round_ = true;
            tell_status(round.has_proofs && !has_compiled
                            ? "verified"
                            : (scheduler_.is_searching() && !has_compiled ? "verifying" : "checked"));
        }
        channel_.flush();
        requests_.note_round();
        canvas_.note_round();
    }

    void on_search() {
        has_told_of_search_ = true;
        tell_status("verifying");
        channel_.flush();
    }

    void say_once(const std::string& remark) {
        if (said_.insert(remark).second) {
            channel_.log(MessageType::Warning, remark);
        }
    }

    /// An editor asks for colours and hints only when a file's own text changes, but they depend on other files too.
    void ask_for_repaint() {
        repaint_at_ = Clock::time_point::max();
        if (editor_.can.refreshes_tokens) {
            channel_.ask("workspace/semanticTokens/refresh", "");
        }
        if (editor_.can.refreshes_hints) {
            channel_.ask("workspace/inlayHint/refresh", "");
        }
    }

    void turn_inside_job() {
        turn({});
        scheduler_.start_job(true);
    }

    std::string version_;
    Stage stage_ = Stage::New;
    std::string shutdown_id_;
    bool is_over_ = false;
    bool has_input_ended_ = false;
    bool has_told_of_round_ = false;
    bool has_told_of_search_ = false;
    std::uint64_t compiles_ = 0;
    Clock::time_point repaint_at_ = Clock::time_point::max();
    std::set<std::string> said_;
    std::string canvas_version_;
    std::map<std::string, Canvas::Saved> awaited_edits_; ///< By the id of the request for each.

    Editor editor_;
    LiveFiles files_;
    Inbox inbox_;
    Framer framer_;
    Channel channel_;
    Scheduler scheduler_{editor_,
                         files_,
                         inbox_,
                         {[this] { on_round(); }, [this] { on_search(); },
                          [this](std::string_view cause) { channel_.show(MessageType::Error, cause); },
                          [this] { turn_inside_job(); }}};
    Documents documents_{editor_, files_, scheduler_};
    Requests requests_{editor_, scheduler_, inbox_, channel_};
    Canvas canvas_{scheduler_, inbox_, files_,
                   [this](const Revision& revision, const Canvas::Saved& saved) { ask_for_edit(revision, saved); }};
};

} // namespace

bool serve(std::string_view version, FileWriter& writer) { return Server(version, writer).run(); }

} // namespace plotc::lsp
