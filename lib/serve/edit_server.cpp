#include "serve/edit_server.hpp"

#include "cards/web_app.hpp"
#include "draw/label.hpp"
#include "lsp/canvas.hpp"
#include "lsp/uri.hpp"
#include "serve/guards.hpp"

#include <fmt/core.h>

namespace plotc::serve {
namespace {

class EditServer {
    using Clock = lsp::Scheduler::Clock;

  public:
    EditServer(const EditSettings& settings, FileWriter& writer)
        : settings_(settings), writer_(writer), app_(cards::web_app("write in a text editor")),
          listener_(settings.port, max_request_bytes, inbox_), guards_(listener_.port()) {
        editor_.folders[settings.folder] = lsp::uri_of_path(settings.folder);
        scheduler_.news();
    }

    [[noreturn]] void run() {
        settings_.on_ready(guards_.address());
        for (;;) {
            const bool has_started = scheduler_.start_job(false);
            const Clock::time_point now = Clock::now();
            const Clock::time_point due = std::min(scheduler_.next_due(), now + std::chrono::hours(1));
            turn(std::chrono::ceil<std::chrono::milliseconds>((has_started ? now : std::max(due, now)) - now));
        }
    }

  private:
    void turn(std::chrono::milliseconds patience) {
        std::ranges::for_each(inbox_.take(patience).errands, [](const std::function<void()>& errand) { errand(); });
        if (std::optional<HttpRequest> request = listener_.take()) {
            receive(std::move(*request));
        }
    }

    void respond(int status, std::string_view type, std::string body) {
        listener_.respond(
            {status,
             {{"Content-Type", fmt::format("{}; charset=utf-8", type)},
              {"Content-Security-Policy", "default-src 'none'; script-src 'self'; style-src 'self' 'unsafe-inline'; "
                                          "connect-src 'self'; font-src data:; img-src data:; frame-ancestors 'none'"},
              {"Cache-Control", "no-store"},
              {"Referrer-Policy", "same-origin"},
              {"X-Content-Type-Options", "nosniff"}},
             std::move(body)});
    }

    std::string page() const {
        return cards::page_head(file_name(settings_.folder)) +
               fmt::format(
                   "<link rel=\"stylesheet\" href=\"app.css\">\n<script defer src=\"app.js\"></script>\n</head>\n"
                   "<body data-first=\"{}\"></body>\n</html>\n",
                   settings_.first_file.empty() ? "" : escape_markup(editor_.uri_of(settings_.first_file, "")));
    }

    void receive(HttpRequest request) {
        const std::optional<std::string> name = guards_.admit(request);
        const bool is_get = request.method == "GET";
        if (!name) {
            respond(403, "text/plain", "Open the whole address that `plotc edit` printed.\n");
        } else if (*name == "rpc" && request.method == "POST") {
            call(std::move(request.body));
        } else if (*name == "version" && is_get) {
            respond(200, "text/plain", canvas_.version());
        } else if (name->empty() && is_get) {
            respond(200, "text/html", page());
        } else if ((*name == "app.js" || *name == "app.css") && is_get) {
            respond(200, *name == "app.js" ? "text/javascript" : "text/css",
                    *name == "app.js" ? app_.script : app_.style);
        } else {
            respond(404, "text/plain", "There is no such page.\n");
        }
    }

    void call(std::string body) {
        const auto answer = [this](std::string response) { respond(200, "application/json", std::move(response)); };
        std::string id = "null";
        try {
            const lsp::Json message = lsp::Json::parse(std::move(body));
            id = message["id"].as_id().value_or(id);
            if (!lsp::Canvas::answers(message["method"].text())) {
                throw lsp::ProtocolError(lsp::ErrorCode::MethodNotFound,
                                         fmt::format("plotc does not answer `{}`", message["method"].text()));
            }
            canvas_.take(id, message["method"].text(), message["params"], answer);
        } catch (const std::exception&) {
            answer(lsp::error_message(id, lsp::error_of_exception()));
        }
    }

    std::optional<Failure> save(const Revision& revision) {
        lsp::News& news = scheduler_.news();
        std::ranges::for_each(revision.sources, [&](const SourceFile& file) { news.suspects.insert(file.path); });
        const StoryChange& change = revision.change;
        news.suspects_all |= !change.new_files.empty() || !change.renames.empty() || !change.removals.empty();
        try {
            stage_revision(writer_, revision);
            settings_.commit();
            return std::nullopt;
        } catch (const Failure& failure) {
            writer_.discard();
            return failure;
        }
    }

    const EditSettings& settings_;
    FileWriter& writer_;
    const cards::WebApp app_;
    lsp::Editor editor_;
    lsp::LiveFiles files_;
    Inbox inbox_{Inbox::Client::HttpListener};
    HttpListener listener_;
    Guards guards_;
    lsp::Scheduler scheduler_{editor_,
                              files_,
                              inbox_,
                              {[this] { canvas_.note_round(); }, [] {}, [](std::string_view /*cause*/) {},
                               [this] {
                                   turn({});
                                   scheduler_.start_job(true);
                               }}};
    lsp::Canvas canvas_{scheduler_, inbox_, files_,
                        [this](const Revision& revision, const lsp::Canvas::Saved& saved) { saved(save(revision)); }};
};

} // namespace

void serve_editor(const EditSettings& settings, FileWriter& writer) { EditServer(settings, writer).run(); }

} // namespace plotc::serve
