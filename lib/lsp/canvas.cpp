#include "lsp/canvas.hpp"

#include "system/checkpoint.hpp"

#include <fmt/core.h>

namespace plotc::lsp {

bool Canvas::answers(std::string_view method) {
    return find_canvas_method(method) != nullptr || method == "plotc/undo" || method == "plotc/redo" ||
           method == "plotc/verify";
}

std::string Canvas::version() const {
    const Snapshot& snapshot = scheduler_.last_round()->snapshot;
    const auto is_proved = [](const ProjectState& project) { return project.proved != nullptr; };
    std::string version =
        fmt::format("{} {} {} {} {}", snapshot.compiles, snapshot.projects.size(),
                    std::ranges::count_if(snapshot.projects, is_proved), scheduler_.is_searching(), steps_);
    std::ranges::for_each(snapshot.obstacles, [&](const Obstacle& obstacle) { version += obstacle.message; });
    return version;
}

void Canvas::take(std::string id, std::string method, Json params, Respond respond) {
    has_been_asked_ = true;
    queue_.push_back({std::move(id), std::move(method), std::move(params), std::move(respond)});
    go_on();
}

void Canvas::go_on() {
    if (is_working_ || queue_.empty()) {
        return;
    }
    Request& request = queue_.front();
    request.revision = request.revision.value_or(scheduler_.revision());
    if (scheduler_.last_round()->revision >= *request.revision) {
        is_working_ = true;
        start(scheduler_.last_round());
    }
}

void Canvas::start(const std::shared_ptr<const Round>& round) {
    const Request& request = queue_.front();
    const CanvasMethod method = find_canvas_method(request.method);
    if (request.method == "plotc/verify") {
        scheduler_.want_verified(std::nullopt);
        finish(result_message(request.id, "null"));
        return;
    }
    if (method == nullptr) {
        step_through_history(request.method == "plotc/undo" ? History::Direction::Undo : History::Direction::Redo,
                             *round);
        return;
    }
    const CanvasQuestion question{round->editor,
                                  round->snapshot,
                                  request.params,
                                  history_.label(History::Direction::Undo),
                                  history_.label(History::Direction::Redo),
                                  scheduler_.is_searching()};
    worker_.post([this, method, round, question] {
        const AtCheckpoints undisturbed(nullptr);
        try {
            inbox_.post([this, answer = std::make_shared<CanvasAnswer>(method(question))] {
                if (answer->revision.changes_nothing()) {
                    finish(result_message(queue_.front().id, answer->result));
                    return;
                }
                save(answer->revision, answer->result,
                     [this, answer] { history_.record(answer->label, answer->revision, answer->joins_last); });
            });
        } catch (const std::exception&) {
            inbox_.post([this, error = trouble_of_exception()] { fail(error); });
        }
    });
}

void Canvas::step_through_history(History::Direction direction, const Round& round) {
    // What another program has just written must be seen before the step is judged, since one that fails is dropped.
    if (!std::exchange(queue_.front().has_seen_disk, true)) {
        scheduler_.news().suspects.merge(files_.disk().find_suspects(is_story_file));
        queue_.front().revision = scheduler_.revision();
        is_working_ = false;
        return;
    }
    try {
        const FolderView view(files_, round.editor.folders.empty() ? "/" : round.editor.folders.begin()->first);
        const auto revision = std::make_shared<const Revision>(history_.prepare(direction, view));
        save(*revision, outcome_of_step(round.snapshot, *revision),
             [this, direction, revision] { history_.complete(direction, *revision); });
    } catch (const std::exception&) {
        ++steps_;
        fail(trouble_of_exception());
    }
}

void Canvas::save(const Revision& revision, std::string result, std::function<void()> note_in_history) {
    saver_(revision, [this, answer = std::move(result),
                      note = std::move(note_in_history)](const std::optional<Failure>& failure) {
        if (failure) {
            fail(trouble("not-saved", *failure));
            return;
        }
        note();
        ++steps_;
        scheduler_.forget_searches();
        finish(result_message(queue_.front().id, answer));
    });
}

void Canvas::fail(const ProtocolError& error) {
    // The last compile may be older than a file. With a fresh one the change is either made, or is shown to clash.
    if (Request& request = queue_.front();
        request.method == "plotc/edit" && !std::exchange(request.has_seen_disk, true)) {
        scheduler_.news().suspects_all = true;
        request.revision = scheduler_.revision();
        is_working_ = false;
        return;
    }
    finish(error_message(queue_.front().id, error));
}

void Canvas::finish(std::string response) {
    const Respond respond = std::move(queue_.front().respond);
    queue_.pop_front();
    is_working_ = false;
    respond(std::move(response));
    inbox_.post([this] { go_on(); });
}

} // namespace plotc::lsp
