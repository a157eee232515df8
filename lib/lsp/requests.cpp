#include "lsp/requests.hpp"

#include "system/checkpoint.hpp"

namespace plotc::lsp {

Answer Requests::answer(const Open& request, const Editor& editor, const Snapshot& snapshot,
                        std::optional<ProtocolError>& error) {
    const AtCheckpoints checkpoints([&] {
        if (request.is_closed) {
            throw JobStopped();
        }
    });
    try {
        const bool is_off = language_of(request.real_path) == Language::Yarn &&
                            editor.options.off_for_yarn.contains(request.method->feature);
        return is_off && !request.method->feature.empty()
                   ? Answer()
                   : request.method->answer({editor, snapshot, request.params, request.real_path});
    } catch (const JobStopped&) {
        return {}; // It has been answered already.
    } catch (const std::exception&) {
        error = error_of_exception();
        return {};
    }
}

void Requests::reply(const std::string& id, const Answer& answer, const std::optional<ProtocolError>& error) {
    if (!answer.edit.empty()) {
        JsonWriter json;
        after_edits_[channel_.ask("workspace/applyEdit",
                                  json.begin_object().key("edit").literal(answer.edit).end().text())] = answer.message;
    } else if (!answer.message.empty()) {
        channel_.show(MessageType::Warning, answer.message);
    }
    channel_.send(error ? error_message(id, *error) : result_message(id, answer.result));
}

void Requests::note_reply(std::string_view id, const Json& message) {
    const auto found = after_edits_.find(id);
    if (found == after_edits_.end()) {
        return;
    }
    if (const Json reason = message["result"]["failureReason"]; !message["result"]["applied"].is_true()) {
        channel_.show(MessageType::Error,
                      "the editor did not make the change" + (reason.is_text() ? ": " + reason.text() : ""));
    } else if (!found->second.empty()) {
        channel_.show(MessageType::Warning, found->second);
    }
    after_edits_.erase(found);
}

void Requests::answer_now(const Open& request) {
    std::optional<ProtocolError> error;
    const Answer given = answer(request, editor_, scheduler_.last_round()->snapshot, error);
    reply(request.id, given, error);
}

void Requests::start(const std::shared_ptr<Open>& request) {
    request->is_started = true;
    if (request->method->needs == Needs::LastCompile) {
        answer_now(*request);
        open_.remove(request);
        return;
    }
    worker_.post([this, request, round = scheduler_.last_round()] {
        std::optional<ProtocolError> error;
        Answer given = request->is_closed ? Answer() : answer(*request, round->editor, round->snapshot, error);
        inbox_.post([this, request, given = std::move(given), error] {
            if (!request->is_closed) {
                reply(request->id, given, error);
                open_.remove(request);
            }
        });
    });
}

void Requests::take(std::string id, const Method& method, Json params, std::string real_path) {
    if (method.needs == Needs::FreshDisk) {
        scheduler_.news().suspects_all = true;
    }
    const auto request = std::make_shared<Open>();
    request->id = std::move(id);
    request->method = &method;
    request->params = std::move(params);
    request->real_path = std::move(real_path);
    request->revision = scheduler_.revision();
    open_.push_back(request);
    // Even what never waits for a compile needs the first one that has its file.
    const bool has_enough =
        method.needs == Needs::LastCompile &&
        (request->real_path.empty() || scheduler_.last_round()->snapshot.find(request->real_path).project != nullptr);
    if (has_enough || scheduler_.is_up_to_date()) {
        start(request);
    }
}

void Requests::note_round() {
    for (const std::shared_ptr<Open>& request : std::vector(open_.begin(), open_.end())) {
        if (!request->is_started && request->revision <= scheduler_.last_round()->revision) {
            start(request);
        }
    }
}

void Requests::refuse_if(const std::function<bool(const Open&)>& test, const ProtocolError& error) {
    open_.remove_if([&](const std::shared_ptr<Open>& request) {
        if (test(*request)) {
            request->is_closed = true;
            channel_.send(error_message(request->id, error));
        }
        return request->is_closed.load();
    });
}

void Requests::cancel(std::string_view id) {
    refuse_if([&](const Open& request) { return request.id == id; },
              {ErrorCode::RequestCancelled, "the request was cancelled"});
}

void Requests::note_edit(std::string_view real_path) {
    refuse_if(
        [&](const Open& request) {
            return request.method->needs == Needs::FreshDisk || (!request.is_started && request.real_path == real_path);
        },
        {ErrorCode::ContentModified, "the text was changed before this could be answered"});
}

} // namespace plotc::lsp
